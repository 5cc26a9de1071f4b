# What /servers opens. `connect <name>` asks the proxy to move the player, so each name has to be one of
# the servers in the proxy's own settings. Another menu opens this one with the action keyfall:servers.
title: '{primary}&lChoose a server'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  custom:
    trim: { slots: '0,8,9,17,18,26', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

items:
  survival:
    slot: 11
    material: GRASS_BLOCK
    name: '{success}&lSurvival'
    lore: ['{accent}Click to join']
    actions: [connect survival, close]
  creative:
    slot: 13
    material: CRAFTING_TABLE
    name: '{info}&lCreative'
    lore: ['{accent}Click to join']
    actions: [connect creative, close]
  minigames:
    slot: 15
    material: BOW
    name: '{highlight}&lMinigames'
    lore: ['{accent}Click to join']
    actions: [connect minigames, close]
