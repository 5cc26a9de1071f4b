# The first screen of the crate: how many at once?
# Anywhere: %crate%, %player%, %keys%, %unlocked_count%, %catalogue_count%, %crate_id%, %progress%,
# %key_items%, %collection%, %status%. In a choice: %amount%, %cost%, %lacking%, %missing%.
title: '{primary}&l%crate%'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true

items:
  keys:
    slot: 4
    material: TRIPWIRE_HOOK
    glow: true
    name: '{highlight}&l%keys% %keys:key|keys%'
    lore:
      - '{letters}Your patterns and materials: {info}%unlocked_count%{muted}/%catalogue_count%'
      - '%status%'
  odds:
    slot: 26
    material: SPYGLASS
    name: '{info}&lPrizes and odds'
    lore:
      - '{letters}See every prize with your exact chance.'
      - '%progress%'
    actions: ['crates:preview %crate_id%']
  close:
    slot: 22
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [close]

sections:
  # Seven cells, one for each column of the reels. A choice stands where its last reel will fall.
  amounts:
    slots: 10-16
    item_template:
      material: CHEST
      amount: '%amount%'
      name: '{success}&lOpen %amount%'
      lore:
        - '{letters}Costs {highlight}%cost%'
        - ''
        - '{accent}Click to open'
      actions: ['armortrim:crate_open %amount%']
    # A choice that the player cannot pay for.
    empty_template:
      material: GRAY_DYE
      amount: '%amount%'
      name: '{muted}&lOpen %amount%'
      lore:
        - '{error_light}You still need %lacking%'
      actions: ['armortrim:crate_open %amount%']
    # A column without a choice.
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true
  # For a player with keys for two openings or more.
  all:
    slots: 18
    item_template:
      material: CHEST_MINECART
      glow: true
      name: '{success}&lOpen all'
      lore:
        - '{letters}Opens every key at once, without reels.'
        - '{letters}It stops when nothing new can be won.'
      actions: ['crates:open_all %crate_id%']
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true
  # For a player who carries key items.
  deposit:
    slots: 0
    item_template:
      material: HOPPER
      name: '{info}&lPut %key_items% key %key_items:item|items% on your account'
      actions: ['crates:deposit %crate_id%']
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true
