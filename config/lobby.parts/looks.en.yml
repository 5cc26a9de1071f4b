
pack:
  declined: 'This server needs its resource pack.<nl>In the multiplayer list, choose Edit and set Server Resource Packs to Enabled.'
  failed: '%prefix%{warning}The resource pack did not load, so some items may look plain. Join again to retry.'
