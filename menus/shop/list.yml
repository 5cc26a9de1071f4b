# What a player can buy from a crate, as /<command> shop shows it. Every crate uses this file.
# Anywhere: %crate%, %crate_id%, %keys%. In a row: %price%, %balance%, and the placeholders of the reward.
title: '{primary}&l%crate%&r &8shop %page%/%pages%'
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
  close:
    slot: 49
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [back]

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
      - '{letters}Price: {highlight}%price%'
      - '{accent}Click to buy'
    actions: ['shop:buy %crate_id% %reward_id%']
  # What the player cannot pay for.
  empty_template:
    material: '%reward_material%'
    armor_trim: { pattern: '%icon_trim_pattern%', material: '%icon_trim_material%' }
    flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
    name: '%reward_name%'
    lore:
      - '%reward_tier%'
      - '{letters_black}%reward_description%'
      - ''
      - '{letters}Price: {highlight}%price%'
      - '{error_light}You have %balance%'
    actions: ['shop:buy %crate_id% %reward_id%']
  navigation:
    previous: { slot: 48, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 50, material: ARROW, name: '{letters}Next page' }
