# One line of a loot table. %type% is item, money or command.
title: '{primary}&l%title%'
size: 27

filler:
  global: { material: BLACK_STAINED_GLASS_PANE, hide-tooltip: true }

pagination:
  slots: 10
  item_template:
    lore: &lore ['{letters}Chance: {highlight}%chance%', '{muted}Click to change']
    actions: &actions ['editor:set what']
  money_template:
    material: GOLD_NUGGET
    name: '{highlight}%currency%'
    lore: *lore
    actions: *actions
  command_template:
    material: COMMAND_BLOCK
    name: '{letters}/%command%'
    lore: *lore
    actions: *actions

items:
  amount:
    slot: 12
    condition: '%type% != command'
    material: HOPPER
    name: '{letters}Amount: {highlight}%amount%'
    lore: '{muted}Click to change'
    actions: ['editor:set amount']
  weight:
    slot: 13
    material: ANVIL
    name: '{letters}Weight: {highlight}%weight%'
    lore: '{muted}Click to change'
    actions: ['editor:set weight']
  tier:
    slot: 14
    material: NAME_TAG
    name: '{letters}Tier: {highlight}%tier%'
    lore: '{muted}A label, which changes no odds'
    actions: ['editor:set tier']
  delete:
    slot: 16
    material: LAVA_BUCKET
    name: '{error_light}Delete this line'
    actions: ['editor:delete']
  back:
    slot: 22
    material: ARROW
    name: '{letters}Back to the table'
    actions: [back]
