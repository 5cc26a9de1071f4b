# What /rules opens. Write your own rules here. The command is under `commands` in config/lobby.yml.
title: '{primary}&lRules'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  custom:
    trim: { slots: '0,8,9,17,18,26', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

groups:
  rules: { slots: '10-16' }

items:
  respect:
    group: rules
    material: POPPY
    name: '{success}&lBe kind'
    lore: ['{letters}No insults, threats or harassment']
  chat:
    group: rules
    material: WRITABLE_BOOK
    name: '{info}&lKeep the chat clean'
    lore: ['{letters}No spam and no advertising']
  cheats:
    group: rules
    material: SHIELD
    name: '{highlight}&lPlay fair'
    lore: ['{letters}No cheats, and report the bugs you find']
