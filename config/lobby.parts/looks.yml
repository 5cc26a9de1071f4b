
# Shows server-icon.png, from the server folder, in the multiplayer list. It is a PNG image of 64 by 64 pixels.
server-icon:
  enabled: true

# A resource pack that players are asked to download when they join, so that custom models show.
resource-pack:
  enabled: false
  # A direct link to the zip file.
  url: ''
  # What `sha1sum pack.zip` prints. Change it whenever the file changes.
  sha1: ''
  # Whether a player who declines is disconnected.
  required: false
  prompt: '{letters}This pack shows the keys and prizes of this server.'
