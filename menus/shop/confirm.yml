# Asks before a purchase, for every crate. %question%, %confirm% and %cancel% are under `purchase` in the messages.
# Also: %item%, %price%, %balance%, %crate%, and the placeholders of the reward, such as %reward_tier%.
title: '%confirm%'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  custom:
    trim: { slots: '0,8,9,17,18,26', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

items:
  confirm:
    slot: 11
    material: LIME_CONCRETE
    name: '{success}&l%confirm%'
    lore: '%question%'
    actions: ['left,right: shop:confirm']
  reward:
    slot: 13
    material: '%reward_material%'
    armor_trim: { pattern: '%icon_trim_pattern%', material: '%icon_trim_material%' }
    flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
    name: '%item%'
    lore:
      - '%reward_tier%'
      - '{letters_black}%reward_description%'
  cancel:
    slot: 15
    material: RED_CONCRETE
    name: '{error_light}&l%cancel%'
    actions: [back]
