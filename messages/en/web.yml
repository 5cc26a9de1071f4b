# What the console says about the tokens of the HTTP API.
token:
  created: '{success}The token %name% may: %scopes%. Copy it now, since it cannot be shown again: %token%'
  exists: '{error_light}There is a token called %name% already. Revoke it, or choose another name.'
  revoked: '{success}Revoked the token %name%.'
  unknown: '{error_light}No live token is called %name%. "token list" shows them all.'
  none: '{letters}There are no tokens. "token create NAME read" makes one.'
  entry: '{letters}%name%: %scopes% (made %created%)'
  entry-revoked: '{letters}%name%: %scopes% (made %created%, revoked %revoked%)'
  bad-name: '{error_light}The name of a token is 1 to 32 letters, digits, - or _.'
  bad-scope: '{error_light}The scopes are read, give, take and admin.'
  console-only: '{error_light}Tokens are managed only at the console, so that none ends up in chat or in a log.'

help:
  token-create: 'Make a token for the HTTP API (console only)'
  token-list: 'List the tokens of the HTTP API (console only)'
  token-revoke: 'Revoke a token of the HTTP API (console only)'
