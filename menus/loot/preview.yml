# What a loot chest can hold. In a row: %amount%, %tier%, and %chance%, the exact chance at one looting.
title: '{primary}&l%chest%&r &8odds'
size: 36

filler:
  global: { material: BLACK_STAINED_GLASS_PANE, hide-tooltip: true }
  pagination: { material: GRAY_STAINED_GLASS_PANE, hide-tooltip: true }
  custom:
    trim: { slots: '0,8,9,17,18,26,27,35', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

pagination:
  slots: '10-16,19-25'
  # The item itself is drawn, with this lore below its own.
  item_template:
    lore: &lore
      - '{accent}%tier%'
      - '{letters}Amount: {highlight}%amount%'
      - '{letters}Chance: {highlight}%chance%'
  money_template:
    material: GOLD_NUGGET
    name: '{highlight}%amount% %currency%'
    lore: *lore
  command_template:
    material: NETHER_STAR
    name: '{highlight}A surprise'
    lore: *lore
  navigation:
    previous: { slot: 30, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 32, material: ARROW, name: '{letters}Next page' }
