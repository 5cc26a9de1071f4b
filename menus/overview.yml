# /crates: every crate that a player may open.
# In a row: %crate%, %crate_id%, %keys%, %collection%, and %status%, which says what is special about it just now.
title: '{primary}&lCrates'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  custom:
    trim: { slots: '0,8,9,17,18,26', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

items:
  close:
    slot: 22
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [close]

pagination:
  # The first four crates stand apart, and further ones fill the gaps.
  slots: '10,12,14,16,11,13,15'
  item_template:
    material: ENDER_CHEST
    glow: true
    name: '{primary}&l%crate%'
    lore:
      - '{highlight}%keys% %keys:key|keys%'
      - '%collection%'
      - '%status%'
      - ''
      - '{accent}Click to open'
    actions: ['crates:ask %crate_id%']
  # A crate that the player cannot open just now.
  empty_template:
    material: CHEST
    name: '{muted}&l%crate%'
    lore:
      - '{letters}%keys% %keys:key|keys%'
      - '%collection%'
      - '%status%'
      - ''
      - '{accent}Click to look inside'
    actions: ['crates:ask %crate_id%']
  navigation:
    previous: { slot: 21, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 23, material: ARROW, name: '{letters}Next page' }
