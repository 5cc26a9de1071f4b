# What the server itself says. A message that you delete takes its shipped text; an empty one is not sent.
# The server puts "Error:" in front of a refused command.
prefix: '{primary}&lKeyfall&r {muted}» '

welcome: '%prefix%{letters}Welcome, {highlight}%player%{letters}! Click a crate to spend your keys.'
chat: '{secondary_light}%player%{muted}: &f%message%'
say: '{accent}[%player%] %message%'
too-fast: '{error_light}You are typing too fast. Wait a moment.'

tab:
  header: '<nl><gradient:{primary}:{accent}><bold>KEYFALL</bold></gradient><nl>'
  footer: '<nl>{letters_black}  Click a crate, or type /help  <nl>'

# The screen that a player leaves with.
kick:
  default: 'An operator kicked you.'
  reason: '%reason%'
  stopping: 'The server is stopping. Your keys and prizes are saved.'
  full: 'The server is full.'
  replaced: 'You logged in from another place.'
  entering: 'This account is already logging in. Try again in a moment.'
  storage: 'Your account cannot be loaded just now. Try again in a moment.'
  flood: 'Your client sent too many packets.'
  malformed: 'Your client sent a packet that the server cannot read.'
  position: 'Your client sent an impossible position.'
  text: 'Your client sent a line that is too long or holds illegal characters.'

# Refused commands.
unknown-command: '{error_light}There is no command "%command%". Try /%suggestion%.'
no-permission: '{error_light}You do not have permission to do that.'
usage: '{error_light}Write it like this:<nl>  {letters}%usage%'
players-only: '{error_light}Only a player can do that.'
bad-integer: '{error_light}"%value%" is not a whole number from %min% to %max%.'
bad-name: '{error_light}"%player%" is not a player name: it has 1 to 16 letters, digits or underscores.'
not-online: '{error_light}%player% is not online.'
unknown-player: '{error_light}%player% has never joined this server.'
too-far: '{error_light}Coordinates go no further than %max:comma% from the middle of the world.'
line-too-long: '{error_light}A command has %max% bytes at most.'
not-run: '{error_light}The server stopped before this command ran.'
storage-failed: '{error_light}Nothing was changed: %cause%'

# Replies to commands.
list: '{letters}There are %online% of a max of %max% players online: %players%'
teleported: '{success}Teleported %player% to %location%.'
kicked: '{success}Kicked %player%.'
opped: '{success}%player% is now an operator.'
deopped: '{success}%player% is no longer an operator.'
op-held: '{success}%player% has never joined, and will be an operator from their first login.'
op-already: '{letters}%player% is an operator already.'
op-never: '{letters}%player% was not an operator.'
stopping: '{letters}Stopping the server.'

help:
  header: '{primary}&lCommands'
  entry: '{letters}/%usage% {muted}- %about%'
  help: 'List the commands that you can use'
  list: 'Show who is online'
  say: 'Tell everyone something'
  tp: 'Teleport to coordinates'
  tp-target: 'Teleport to another player'
  kick: 'Disconnect a player'
  op: 'Give a player every permission'
  deop: 'Make an operator an ordinary player'
  stop: 'Save everything and stop the server'
