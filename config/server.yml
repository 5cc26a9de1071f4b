# The server's own settings. A key that you delete takes the value shown here.
# Run `keyfall check` after an edit: it names the line of anything that is wrong.

# The address and port that players connect to. 0.0.0.0 is every address of this machine.
bind: 0.0.0.0:25565

# online:  players prove who they are to the session server below.
# offline: anyone can join under any name, and spend that name's keys. For private networks only.
# The two give a player different UUIDs, so the database refuses a switch once it holds accounts.
auth: online
session-server: https://sessionserver.mojang.com

max-players: 1000

# The farthest a client may see, in chunks (2 to 32).
view-distance: 8

# The two lines under the server's name in the multiplayer list.
motd:
  - '<gradient:{primary}:{accent}><bold>KEYFALL</bold></gradient>'
  - '{letters}Spend a key. Watch the reels fall.'

# The folder under messages/ for the console, and for players whose own language has none.
language: en

# Names this server in the ledger.
server-id: hub

storage:
  url: sqlite:data/keyfall.db

# Verified copies of the database, made while the server runs, in backups/ beside it.
backups:
  # Such as 6h or 1d. 0 makes none.
  every: 24h
  # How many scheduled copies stay. Those made by hand, or before a reset or an upgrade, are never deleted.
  keep: 7

text:
  # Writes the letters of messages and menus as small capitals.
  small-caps: false
  # Changes or adds the colours that {primary}, {muted} and the other tokens stand for.
  # For example:  primary: '#8a51c4'
  colors: {}
