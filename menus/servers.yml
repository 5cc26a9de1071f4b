# What /servers opens. Behind a proxy, each name after `connect` has to be one of the servers in the proxy's own
# settings. List the names under `servers` in config/lobby.yml too, for their status and their players.
# Another menu opens this one with the action keyfall:servers.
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
    lore:
      - '{letters}Status: %status.survival%'
      - '{letters}Players: {highlight}%players.survival%'
      - ''
      - '{accent}Click to join'
    actions: [connect survival, close]
  creative:
    slot: 13
    material: CRAFTING_TABLE
    name: '{info}&lCreative'
    lore:
      - '{letters}Status: %status.creative%'
      - '{letters}Players: {highlight}%players.creative%'
      - ''
      - '{accent}Click to join'
    actions: [connect creative, close]
  minigames:
    slot: 15
    material: BOW
    name: '{highlight}&lMinigames'
    lore:
      - '{letters}Status: %status.minigames%'
      - '{letters}Players: {highlight}%players.minigames%'
      - ''
      - '{accent}Click to join'
    actions: [connect minigames, close]
