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

dashboard:
  link: 'Open this link within five minutes. It works once: %link%'
  link-to-click: '{letters}Open this link within five minutes. It works once, so do not share it: <click:open_url:%link%>{info}%link%'
  people-only: '{error_light}Only a player or the console gets a link, so that none ends up in a log.'
  failed: '{error_light}The dashboard cannot open: %cause%'
  no-ports: '{error_light}This server has opened no ports.'

help:
  dashboard: 'Get a link to the dashboard'
  token-create: 'Make a token for the HTTP API (console only)'
  token-list: 'List the tokens of the HTTP API (console only)'
  token-revoke: 'Revoke a token of the HTTP API (console only)'
