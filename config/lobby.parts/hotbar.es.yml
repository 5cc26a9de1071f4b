
hotbar:
  players-hidden: '{letters}Los demás jugadores están ocultos.'
  players-shown: '{letters}Vuelves a ver a los demás jugadores.'
  wait: '{error_light}Espera %seconds% %seconds:segundo|segundos% antes de volver a cambiar.'

selector:
  # Lo que dice %status.<servidor>%.
  up: '{success}En línea'
  down: '{error}Apagado'
  unknown: '{muted}Desconocido'
  is-down: '{error_light}El servidor %name% está apagado. Inténtalo de nuevo en un momento.'
  too-old: '{error_light}Con tu versión de Minecraft no podemos enviarte a %name%. Añade {accent}%address%{error_light} a tu lista de servidores para entrar.'
