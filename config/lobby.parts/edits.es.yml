
# Poner y romper bloques en modo creativo.
edits:
  denied: '{error_light}Necesitas el permiso %node% para construir aquí.'
  protected: '{error_light}Ese bloque es de una caja, un cofre de botín o una mina. Antes, desvincúlalo o mueve la mina.'
  outside: '{error_light}Eso queda fuera del borde del lobby.'
  not-plain: '{error_light}Solo se puede poner un bloque normal. Este objeto tiene nombre u otros datos.'
  full: '{error_light}El lobby ha llegado a su límite de %max% bloques editados. Haz los cambios grandes en el propio mundo.'
  unsaved: '{warning}Ahora mismo no se pueden guardar los cambios. El registro dice por qué.'
  count: '{letters}Hay %count% %count:bloque editado|bloques editados%, de un máximo de %max%. Se guardan en %file%.'
  undone: '{success}Has deshecho %count% %count:clic|clics%.'
  nothing-to-undo: 'No hay ningún clic que deshacer. Para los cambios anteriores al último arranque, usa edits reset.'
  confirm: 'Esto restaura %count% %count:bloque|bloques% para siempre. Para seguir, escribe: edits reset confirm'
  reset: '{success}Has restaurado %count% %count:bloque|bloques%.'
  kept: '{warning}%count% %count:bloque se queda|bloques se quedan%, en uso por una caja, un cofre de botín o una mina.'
  'off': 'La edición está desactivada en config/lobby.yml.'
  help:
    count: 'Dice cuántos bloques se han editado'
    undo: 'Deshace lo último que se puso o se rompió'
    reset: 'Restaura todos los bloques editados'
