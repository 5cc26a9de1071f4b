# Lo que dice la consola sobre los tokens de la API HTTP.
token:
  created: '{success}El token %name% permite: %scopes%. Cópialo ahora, porque no se puede volver a mostrar: %token%'
  exists: '{error_light}Ya hay un token llamado %name%. Revócalo o elige otro nombre.'
  revoked: '{success}Se ha revocado el token %name%.'
  unknown: '{error_light}Ningún token vigente se llama %name%. "token list" los muestra todos.'
  none: '{letters}No hay tokens. "token create NOMBRE read" crea uno.'
  entry: '{letters}%name%: %scopes% (creado el %created%)'
  entry-revoked: '{letters}%name%: %scopes% (creado el %created%, revocado el %revoked%)'
  bad-name: '{error_light}El nombre de un token tiene de 1 a 32 letras, cifras, - o _.'
  bad-scope: '{error_light}Los ámbitos son read, give, take y admin.'
  console-only: '{error_light}Los tokens solo se gestionan en la consola, para que ninguno acabe en el chat o en un registro.'

dashboard:
  link: 'Abre este enlace antes de cinco minutos. Solo funciona una vez: %link%'
  link-to-click: '{letters}Abre este enlace antes de cinco minutos. Solo funciona una vez, así que no lo compartas: <click:open_url:%link%>{info}%link%'
  people-only: '{error_light}Solo un jugador o la consola reciben un enlace, para que ninguno acabe en un registro.'
  failed: '{error_light}No se puede abrir el panel: %cause%'
  no-ports: '{error_light}Este servidor no ha abierto ningún puerto.'

help:
  dashboard: 'Da un enlace al panel'
  token-create: 'Crea un token para la API HTTP (solo en la consola)'
  token-list: 'Muestra los tokens de la API HTTP (solo en la consola)'
  token-revoke: 'Revoca un token de la API HTTP (solo en la consola)'
