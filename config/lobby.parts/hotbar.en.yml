
hotbar:
  players-hidden: '{letters}Other players are now hidden.'
  players-shown: '{letters}Other players are shown again.'
  wait: '{error_light}Wait %seconds% %seconds:second|seconds% before you switch again.'

selector:
  # What %status.<server>% says.
  up: '{success}Online'
  down: '{error}Offline'
  unknown: '{muted}Unknown'
  is-down: '{error_light}The server %name% is offline. Try again in a moment.'
  too-old: '{error_light}Your version of Minecraft cannot be sent to %name% from here. Add {accent}%address%{error_light} to your server list to join it.'
