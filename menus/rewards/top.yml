# The leaderboards of /top. Anywhere: %board%, %board_id%, %period%, %period_id%, %own_place% and %own_score%.
# In a row: %place%, %player% and %score%.
title: '{primary}&l%board%&r &8%period%'
size: 54

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  pagination:
    material: GRAY_STAINED_GLASS_PANE
    hide-tooltip: true

items:
  trim:
    slots: '0,8,9,17,18,26,27,35,36,44,45,53'
    material: PURPLE_STAINED_GLASS_PANE
    hide-tooltip: true
  openings-shown: { slot: 2, condition: '%board_id% == openings', material: CHEST, glow: true, name: '{success}&lOpenings' }
  openings: { slot: 2, material: CHEST, name: '{letters}Openings', actions: ['rewards:top openings %period_id%'] }
  collections-shown: { slot: 4, condition: '%board_id% == collections', material: BOOKSHELF, glow: true, name: '{success}&lCollections' }
  collections: { slot: 4, material: BOOKSHELF, name: '{letters}Collections', actions: ['rewards:top collections %period_id%'] }
  votes-shown: { slot: 6, condition: '%board_id% == votes', material: EMERALD, glow: true, name: '{success}&lVotes' }
  votes: { slot: 6, material: EMERALD, name: '{letters}Votes', actions: ['rewards:top votes %period_id%'] }
  week-shown: { slot: 47, condition: '%period_id% == week', material: CLOCK, glow: true, name: '{success}&lThis week' }
  week: { slot: 47, material: CLOCK, name: '{letters}This week', actions: ['rewards:top %board_id% week'] }
  month-shown: { slot: 49, condition: '%period_id% == month', material: MAP, glow: true, name: '{success}&lThis month' }
  month: { slot: 49, material: MAP, name: '{letters}This month', actions: ['rewards:top %board_id% month'] }
  all-shown: { slot: 51, condition: '%period_id% == all', material: NETHER_STAR, glow: true, name: '{success}&lAll time' }
  all: { slot: 51, material: NETHER_STAR, name: '{letters}All time', actions: ['rewards:top %board_id% all'] }
  ranked:
    slot: 40
    condition: '%own_place% > 0'
    material: NAME_TAG
    name: '{highlight}&lYou are #%own_place%'
    lore: '{letters}%board%: {highlight}%own_score:comma%'
  unranked:
    slot: 40
    material: NAME_TAG
    name: '{letters}You are not on this board yet'

# A podium for the first three, and a row for the rest.
pagination:
  slots: '13,21,23,28-34'
  first_template:
    material: GOLD_BLOCK
    amount: '%place%'
    name: '{highlight}&l#%place% %player%'
    lore: '{letters}%board%: {highlight}%score:comma%'
  second_template:
    material: IRON_BLOCK
    amount: '%place%'
    name: '{letters}&l#%place% %player%'
    lore: '{letters}%board%: {highlight}%score:comma%'
  third_template:
    material: COPPER_BLOCK
    amount: '%place%'
    name: '{warning}&l#%place% %player%'
    lore: '{letters}%board%: {highlight}%score:comma%'
  item_template:
    material: PLAYER_HEAD
    amount: '%place%'
    name: '{letters}&l#%place% %player%'
    lore: '{letters}%board%: {highlight}%score:comma%'
