# What a player has won by opening all their keys, the rarest first. All crates use this file.
# Anywhere: %crate%, %keys%, %openings%, %prizes%, %duplicates%. In a row: %count%, and the placeholders of the reward.
title: '{primary}&l%crate%&r &8prizes %page%/%pages%'
size: 54

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  pagination:
    material: GRAY_STAINED_GLASS_PANE
    hide-tooltip: true
  custom:
    trim: { slots: '0,8,9,17,18,26,27,35,36,44,45,53', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

items:
  about:
    slot: 4
    material: CHEST
    glow: true
    name: '{highlight}&l%openings% %openings:opening|openings%'
    lore:
      - '{letters}Prizes: {info}%prizes%'
      - '{letters}Duplicates: {info}%duplicates%'
      - '{letters}Keys left: {info}%keys%'
  close:
    slot: 49
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [close]

pagination:
  slots: '10-16,19-25,28-34,37-43'
  item_template:
    material: '%reward_material%'
    armor_trim: { pattern: '%icon_trim_pattern%', material: '%icon_trim_material%' }
    flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
    name: '%reward_name%'
    lore:
      - '%reward_tier%'
      - '{letters_black}%reward_description%'
      - ''
      - '{letters}Times won: {highlight}%count%'
  navigation:
    previous: { slot: 48, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 50, material: ARROW, name: '{letters}Next page' }
