# What a player found in a loot chest. It is theirs already: the slots hold only pictures.
title: '{primary}&l%chest%'
size: 27

filler:
  global: { material: BROWN_STAINED_GLASS_PANE, hide-tooltip: true }
  pagination: { material: ORANGE_STAINED_GLASS_PANE, hide-tooltip: true }

pagination:
  slots: '10-16'
  # The item itself is drawn, with this lore below its own.
  item_template:
    lore: '{success}You got %amount%'
  money_template:
    material: GOLD_NUGGET
    name: '{highlight}%money%'
    lore: '{success}Added to your balance'
  command_template:
    material: NETHER_STAR
    name: '{highlight}A surprise'
  navigation:
    previous: { slot: 9, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 17, material: ARROW, name: '{letters}Next page' }
