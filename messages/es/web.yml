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

help:
  token-create: 'Crea un token para la API HTTP (solo en la consola)'
  token-list: 'Muestra los tokens de la API HTTP (solo en la consola)'
  token-revoke: 'Revoca un token de la API HTTP (solo en la consola)'
