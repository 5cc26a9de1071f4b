# What /character shows a player who has no character yet. The rows are the "content" of the character's schema.
# Anywhere: %framework%. In a row: %preset%, %name% and %inputs%.
title: '{primary}&lChoose your character'
size: 36

filler:
  global: { material: BLACK_STAINED_GLASS_PANE, hide-tooltip: true }
  custom:
    trim: { slots: '0,8,9,17,18,26,27,35', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

sections:
  # A row is drawn with the template that is named after its id, or else with item_template.
  presets:
    slots: '11,13,15'
    item_template:
      material: ARMOR_STAND
      name: &name '{highlight}&l%name%'
      lore: ['%inputs%', '', '{accent}Click to play as this character', '{muted}You can change it later.']
      actions: &choose ['charms:preset %preset%']
    runner_template:
      material: FEATHER
      name: *name
      lore: ['{info}Walks fastest', '%inputs%', '', '{accent}Click to play as this character', '{muted}You can change it later.']
      actions: *choose
    prospector_template:
      material: GOLDEN_PICKAXE
      hide-attributes: true
      name: *name
      lore: ['{info}Digs with Fortune', '%inputs%', '', '{accent}Click to play as this character', '{muted}You can change it later.']
      actions: *choose
    merchant_template:
      material: EMERALD
      name: *name
      lore: ['{info}Earns the most coins', '%inputs%', '', '{accent}Click to play as this character', '{muted}You can change it later.']
      actions: *choose
    navigation:
      previous: { slot: 9, material: ARROW, name: '{letters}Previous' }
      next: { slot: 17, material: ARROW, name: '{letters}Next' }

items:
  own:
    slot: 31
    material: WRITABLE_BOOK
    name: '{letters}&lMake your own'
    lore: ['{letters_black}Spend points on your talents, or roll for them.']
    actions: ['charms:edit']
