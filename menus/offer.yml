# The rewards of which a player keeps one, in a crate with `choices` or `rerolls`. All crates use this file.
# Anywhere: %crate%, %crate_id%, %keys%. In a choice: %choice%, and the placeholders of the reward.
title: '{primary}&l%crate%&r &8choose one'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  custom:
    trim: { slots: '0,8,9,17,18,26', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

items:
  about:
    slot: 4
    material: NETHER_STAR
    name: '{highlight}&lYour prize is one of these'
    lore:
      - '{letters}It is paid for, and waits until you choose.'

sections:
  choices:
    slots: 10-16
    item_template:
      material: '%reward_material%'
      armor_trim: { pattern: '%icon_trim_pattern%', material: '%icon_trim_material%' }
      flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
      name: '%reward_name%'
      lore:
        - '%reward_tier%'
        - '{letters_black}%reward_description%'
        - ''
        - '{accent}Click to keep it'
      actions: ['crates:keep %choice%']
    # A reward that has left the crate since.
    empty_template:
      material: GRAY_DYE
      name: '{muted}This prize is gone'
      lore:
        - '{accent}Click to draw another for nothing'
      actions: ['crates:keep %choice%']
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true
  reroll:
    slots: 22
    item_template:
      material: ENDER_EYE
      amount: '%rerolls%'
      name: '{info}&lDraw again'
      lore:
        - '{letters}Price: {highlight}%price%'
        - '{letters}Rerolls left: {highlight}%rerolls%'
      actions: ['crates:reroll']
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true
