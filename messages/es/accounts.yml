# Lo que lee un administrador al transferir o borrar una cuenta.
confirm: '{warning}Para continuar, ejecuta /account confirm %code% antes de un minuto.'
unconfirmed: '{error_light}Ese no es el código de una transferencia o un borrado que hayas previsto en el último minuto. Empieza de nuevo.'
operators-only: '{error_light}Esa cuenta es de un operador, así que solo un operador puede transferirla o borrarla.'
# Al jugador cuya cuenta se ha transferido o borrado.
kick: 'Un administrador ha movido o eliminado tu cuenta.'

transfer:
  preview: '{warning}Esto movería todo de %from% a %to%: %keys% %keys:llave|llaves%, %unlocks% %unlocks:desbloqueo|desbloqueos%, %wallets% %wallets:saldo|saldos% de dinero, %grants% %grants:rango o nodo|rangos y nodos%, %deliveries% %deliveries:entrega|entregas%, el inventario y el historial.'
  merge: '{letters}%to% también ha jugado, y conserva lo que tiene. Las dos cuentas pasan a ser una.'
  new: '{letters}Nadie ha entrado aún como %to%, así que comprueba ese UUID.'
  op: '{warning}%to% pasaría a ser operador.'
  ban: '{warning}%from% tiene prohibida la entrada. La tendrían las dos cuentas.'
  no-backup: '{error_light}No se movió nada, porque no se pudo hacer la copia de seguridad: %cause%'
  done: '{success}Se movió todo de %from% a %to%. La copia de seguridad es %file%'

erase:
  preview: '{warning}Esto borraría a %player% para siempre, y destruiría %keys% %keys:llave|llaves%, %unlocks% %unlocks:desbloqueo|desbloqueos%, %wallets% %wallets:saldo|saldos% de dinero, %grants% %grants:rango o nodo|rangos y nodos%, %deliveries% %deliveries:entrega|entregas% y el inventario. No se hace copia de seguridad.'
  ban: '{warning}Tiene prohibida la entrada. La prohibición también se borraría, y podría volver a entrar.'
  mentions: '{warning}También se le quitaría de %mentions% %mentions:texto|textos% de otros jugadores: notas, refs, comandos en espera, objetos o registros. Si su nombre es ahí una palabra corriente, añade keep-mentions al comando.'
  linked: '{letters}Una transferencia lo vincula con %linked%, que se conservaría. Bórralo también si es la misma persona.'
  done: '{success}Se borró a %player%.'
  not-wiped: '{warning}Sus filas ya no están, pero el archivo de la base de datos aún puede contener los bytes: %cause%. El servidor lo reintenta cada cinco minutos.'
  backups: '{warning}Estas copias de seguridad aún contienen sus datos:'
  backup: '{letters}%file%'
  no-backups: '{letters}Ninguna copia de seguridad de la carpeta de este servidor contiene sus datos.'
  backups-unknown: '{warning}No se pudieron listar las copias de seguridad, así que cualquiera puede contener sus datos: %cause%'
  postgres: '{muted}PostgreSQL conserva un tiempo las filas borradas en sus archivos, y los demás hubs tienen sus propias copias.'
  elsewhere: '{muted}No se buscó en los logs ni en las copias que guardes en otro lugar.'

refused:
  unknown: '{error_light}No hay ninguna cuenta de %player%.'
  ambiguous: '{error_light}Varias cuentas se han llamado %player%. Usa el UUID.'
  never-joined: '{error_light}Nadie ha entrado como %player%. Pídele que entre una vez, o usa su UUID.'
  unreachable: '{error_light}Ese UUID es de Mojang, y nadie puede entrar con él en un servidor en modo offline.'
  same: '{error_light}Son la misma cuenta.'
  running: '{error_light}Un servidor está ejecutando su comando, la entrega %id%. Reinténtalo en un momento, o cancela esa entrega.'
  too-much: '{error_light}Entre los dos tienen más de %what% de lo que cabe en una cuenta. Quita una parte antes.'
  too-many-grants: '{error_light}Entre los dos tienen más rangos y nodos de los que caben en una cuenta. Quita algunos antes.'
  opposite: '{error_light}Uno tiene «%what%», y al otro se le niega. Quita antes uno de los dos.'
  record: '{error_light}Los dos tienen el registro "%name%" de %plugin%, y no se pueden fusionar. Para conservar solo el del primer jugador, añade replace-records al comando.'

help:
  transfer: 'Muestra qué se movería de un jugador a otra cuenta'
  transfer-replace: 'Lo mismo, conservando los registros del primero si los dos tienen uno'
  erase: 'Muestra qué se borraría de un jugador en la base de datos'
  erase-keep: 'Lo mismo, dejando su nombre en los textos de otros jugadores'
  confirm: 'Ejecuta la transferencia o el borrado que has previsto'
