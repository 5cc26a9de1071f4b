# Face-down cards, for every crate with "opening: CARDS". A copy among one crate's own menus is used for that crate alone.
# Anywhere: %crate%, %crate_id%, %player%, %keys%, %unlocked_count%, %catalogue_count%, %amount%.
# On a face: %reward_id%, %reward_name%, %reward_material%, %reward_description%, %reward_tier%, %refund%.
title: '{primary}&l%crate%'
size: 45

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

sections:
  # Seven places from left to right. The cards are spread evenly over them.
  cards:
    slots: '19-25'
    # A card that lies face down. %card% is its place.
    back_template:
      material: MAP
      glow: true
      name: '{highlight}&lA face-down card'
      lore:
        - '{accent}Click to turn it over'
      actions: ['crates:turn %card%']
    winner_template:
      material: '%reward_material%'
      hide-attributes: true
      glow: true
      name: '&l%reward_name%'
      lore:
        - '%reward_tier%'
        - '{letters_black}%reward_description%'
        - ''
        - '{success}You won this!'
    duplicate_template:
      material: '%reward_material%'
      hide-attributes: true
      name: '&l%reward_name%'
      lore:
        - '%reward_tier%'
        - '{letters_black}%reward_description%'
        - ''
        - '{warning}Duplicate: %refunded% back'
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true

  # The seven slots above the places, then the seven below. Those of a turned card take its tier's pane.
  edges:
    slots: '10-16,28-34'
    item_template:
      material: PURPLE_STAINED_GLASS_PANE
      hide-tooltip: true
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true

  again:
    slots: 40
    item_template:
      material: CHEST
      name: '{success}&lOpen more'
      actions: ['crates:ask %crate_id%']
    waiting_template:
      material: CLOCK
      name: '{accent}&lTurn them all'
      lore:
        - '{letters_black}Closing this window does the same.'
        - '{letters_black}Your prizes are safe.'
      actions: ['crates:skip']
