# The loot table editor, for every plugin's tables.
# Anywhere: %title%, %lines%, %changed%, %copied%. In a row: %line%, %amount%, %weight%, %chance%, %tier%.
title: '{primary}&l%title%&r &8%page%/%pages%'
size: 54

filler:
  global: { material: BLACK_STAINED_GLASS_PANE, hide-tooltip: true }
  pagination: { material: GRAY_STAINED_GLASS_PANE, hide-tooltip: true }

pagination:
  slots: '0-35'
  # The line's own item is drawn, with this lore below its own.
  item_template:
    lore: &lore
      - '{accent}%tier%'
      - '{letters}Amount: {highlight}%amount%'
      - '{letters}Weight: {highlight}%weight%'
      - '{letters}Chance: {highlight}%chance%'
      - '{muted}Click to edit, shift and right-click to delete'
    actions: &actions ['left,right: editor:edit %line%', 'shift_right: editor:delete %line%']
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
  navigation:
    previous: { slot: 36, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 44, material: ARROW, name: '{letters}Next page' }

items:
  add-item:
    slot: 45
    condition: '%takes_items%'
    material: DIAMOND
    name: '{success}Add an item'
    actions: ['editor:add item']
  add-command:
    slot: 46
    condition: '%takes_commands%'
    material: COMMAND_BLOCK
    name: '{success}Add a command'
    actions: ['editor:add command']
  add-money:
    slot: 47
    condition: '%takes_money%'
    material: GOLD_INGOT
    name: '{success}Add money'
    actions: ['editor:add money']
  add-container:
    slot: 48
    condition: '%takes_items%'
    material: CHEST
    name: '{success}Add everything in a container'
    actions: ['editor:add container']
  copy:
    slot: 50
    material: BOOK
    name: '{letters}Copy this table'
    actions: ['editor:copy']
  paste:
    slot: 51
    condition: '%copied% > 0'
    material: WRITABLE_BOOK
    name: '{letters}Paste %copied% %copied:line|lines%'
    actions: ['editor:paste']
  discard:
    slot: 52
    material: BARRIER
    name: '{error_light}Discard changes and close'
    actions: ['editor:discard']
  save:
    slot: 53
    material: LIME_CONCRETE
    glow: '%changed%'
    name: '{success}&lSave'
    actions: ['editor:save']
