
moving:
  at-spawn: '%prefix%{letters}Has vuelto al spawn.'
  sent-to-spawn: '{success}%player% está ahora en el spawn.'
  spawn-set: '{success}El spawn está ahora en %location%.'
  no-ground: 'El spawn necesita suelo debajo. Ponte sobre un bloque y vuelve a intentarlo.'
  spawn-unsaved: 'El spawn sigue donde estaba, porque no se pudo cambiar config/server.yml: %cause%'
  portal-closed: '%prefix%{error_light}Este portal no está abierto para ti.'
  fly-on: '%prefix%{letters}Ya puedes volar. Pulsa dos veces la tecla de salto para despegar.'
  fly-off: '%prefix%{letters}Vuelo desactivado.'
  fly-ended: '%prefix%{warning}Ya no puedes volar.'
  turned-off: 'Eso está desactivado en este lobby.'
  help:
    spawn: 'Vuelve al spawn'
    spawn-other: 'Envía a un jugador al spawn'
    setspawn: 'Pone el spawn donde estás'
    fly: 'Activa o desactiva el vuelo'
