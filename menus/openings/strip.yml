# A sideways strip, for every crate with "opening: STRIP". A copy among one crate's own menus is used for that crate alone.
# Anywhere: %crate%, %crate_id%, %player%, %keys%, %unlocked_count%, %catalogue_count%, %amount%.
# On a face: %reward_id%, %reward_name%, %reward_material%, %reward_description%, %reward_tier%, %refund%.
title: '{primary}&l%crate%'
size: 54

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true

items:
  keys:
    slot: 45
    material: TRIPWIRE_HOOK
    glow: true
    name: '{highlight}&l%keys% %keys:key|keys%'
  pointer:
    slot: 4
    material: HOPPER
    name: '{highlight}Prizes stop here'

sections:
  # Nine faces from left to right. The prize stops on the fifth.
  strip:
    slots: '18-26'
    # A face that passes, the one under the pointer, and those that stopped beside the prize.
    item_template:
      material: '%reward_material%'
      hide-attributes: true
      name: '%reward_name%'
      lore:
        - '%reward_tier%'
        - '{letters_black}%reward_description%'
    middle_template:
      material: '%reward_material%'
      hide-attributes: true
      name: '&l%reward_name%'
      lore:
        - '%reward_tier%'
        - '{letters_black}%reward_description%'
    near_template:
      material: '%reward_material%'
      hide-attributes: true
      name: '%reward_name%'
      lore:
        - '%reward_tier%'
        - '{letters_black}%reward_description%'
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

  # Rows of nine slots that show the tier of the face in their column.
  edges:
    slots: '9-17,27-35'

  # Seven places, over which the prizes are spread as they are won.
  prizes:
    slots: '46-52'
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
    waiting_template:
      material: GRAY_DYE
      name: '{muted}Still to come'
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true

  again:
    slots: 53
    item_template:
      material: CHEST
      name: '{success}&lOpen more'
      actions: ['crates:ask %crate_id%']
    waiting_template:
      material: CLOCK
      name: '{accent}&lSkip'
      lore:
        - '{letters_black}Closing this window does the same.'
        - '{letters_black}Your prizes are safe.'
      actions: ['crates:skip']
