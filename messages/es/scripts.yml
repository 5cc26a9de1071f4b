# Lo que Keyfall dice sobre los scripts de plugins/. Lo que dice un script está en su propio archivo.
stopped: '{error_light}El script %script% se ha detenido, así que esto no hace nada por ahora. Avisa a un administrador.'
unfinished: '{error_light}El script %script% no ha terminado este comando, y puede que solo haya hecho una parte.'
none: '{letters}No hay scripts. Pon un archivo .ts en plugins/ y escribe reload.'
row:
  running: '{success}%script%{letters}: en marcha. %time% ms para %events% %events:evento|eventos%, %transactions% %transactions:transacción|transacciones%, %memory% KiB, %waiting% en espera'
  stopped: '{error_light}%script%{letters}: detenido tras %time% ms y %events% %events:evento|eventos%. %cause%'
help: 'Muestra los scripts, con su estado y su coste'
# Cómo se muestran la respuesta de un script a la consola y su línea en /help.
said: '%text%'
