# Lo que dice el propio servidor. Un mensaje borrado recupera su texto original; uno vacío no se envía.
# El servidor antepone "Error:" a todo comando rechazado.
prefix: '{primary}&lKeyfall&r {muted}» '

welcome: '%prefix%{letters}¡Hola, {highlight}%player%{letters}! Haz clic en una caja para usar tus llaves.'
chat: '{secondary_light}%player%{muted}: &f%message%'
say: '{accent}[%player%] %message%'
too-fast: '{error_light}Escribes demasiado rápido. Espera un momento.'

tab:
  header: '<nl><gradient:{primary}:{accent}><bold>KEYFALL</bold></gradient><nl>'
  footer: '<nl>{letters_black}  Haz clic en una caja o escribe /help  <nl>'

# La pantalla con la que sale un jugador.
kick:
  default: 'Un operador te ha expulsado.'
  reason: '%reason%'
  stopping: 'El servidor se está apagando. Tus llaves y tus premios están guardados.'
  full: 'El servidor está lleno.'
  replaced: 'Has entrado desde otro lugar.'
  entering: 'Esta cuenta ya está entrando. Vuelve a intentarlo en un momento.'
  storage: 'Ahora mismo no se puede cargar tu cuenta. Vuelve a intentarlo en un momento.'
  flood: 'Tu cliente ha enviado demasiados paquetes.'
  malformed: 'Tu cliente ha enviado un paquete que el servidor no puede leer.'
  position: 'Tu cliente ha enviado una posición imposible.'
  text: 'Tu cliente ha enviado una línea demasiado larga o con caracteres no permitidos.'

# Comandos rechazados.
unknown-command: '{error_light}No existe el comando "%command%". Prueba con /%suggestion%.'
no-permission: '{error_light}No tienes permiso para hacer eso.'
usage: '{error_light}Escríbelo así:<nl>  {letters}%usage%'
players-only: '{error_light}Eso solo puede hacerlo un jugador.'
bad-integer: '{error_light}"%value%" no es un número entero entre %min% y %max%.'
bad-name: '{error_light}"%player%" no es un nombre de jugador: lleva de 1 a 16 letras, cifras o guiones bajos.'
not-online: '{error_light}%player% no está en línea.'
unknown-player: '{error_light}%player% nunca ha entrado en este servidor.'
too-far: '{error_light}Las coordenadas no pueden alejarse más de %max% del centro del mundo.'
line-too-long: '{error_light}Un comando ocupa como mucho %max% bytes.'
not-run: '{error_light}El servidor se apagó antes de ejecutar este comando.'
storage-failed: '{error_light}No se ha cambiado nada: %cause%'

# Respuestas a los comandos.
list: '{letters}Hay %online% de un máximo de %max% jugadores en línea: %players%'
teleported: '{success}%player% está ahora en %location%.'
kicked: '{success}Has expulsado a %player%.'
opped: '{success}%player% ya es operador.'
deopped: '{success}%player% ha dejado de ser operador.'
op-held: '{success}%player% nunca ha entrado; será operador en cuanto lo haga.'
op-already: '{letters}%player% ya era operador.'
op-never: '{letters}%player% no era operador.'
stopping: '{letters}Apagando el servidor.'

help:
  header: '{primary}&lComandos'
  entry: '{letters}/%usage% {muted}- %about%'
  help: 'Muestra los comandos que puedes usar'
  list: 'Muestra quién está en línea'
  say: 'Dice algo a todos'
  tp: 'Teletransporta a unas coordenadas'
  tp-target: 'Teletransporta junto a otro jugador'
  kick: 'Desconecta a un jugador'
  op: 'Da todos los permisos a un jugador'
  deop: 'Quita el rango de operador'
  stop: 'Guarda todo y apaga el servidor'
