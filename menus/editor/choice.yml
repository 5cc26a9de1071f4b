# Asks what a loot line pays: an item that the admin carries, or a currency. %type% is item or money.
title: '{primary}&lWhat does it pay?'
size: 54

filler:
  global: { material: BLACK_STAINED_GLASS_PANE, hide-tooltip: true }
  pagination: { material: GRAY_STAINED_GLASS_PANE, hide-tooltip: true }

pagination:
  slots: '0-44'
  item_template:
    lore: '{muted}Click to choose. You keep yours.'
    actions: ['editor:choose %choice%']
  money_template:
    material: GOLD_NUGGET
    name: '{highlight}%currency%'
    actions: ['editor:choose %choice%']
  navigation:
    previous: { slot: 45, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 53, material: ARROW, name: '{letters}Next page' }

items:
  back:
    slot: 48
    material: ARROW
    name: '{letters}Back'
    actions: [back]
  type:
    slot: 50
    condition: '%type% == item'
    material: OAK_SIGN
    name: '{letters}Type the name of an item'
    actions: ['editor:type']
