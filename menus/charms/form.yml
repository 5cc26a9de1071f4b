# Where a character is made and edited. Its rows come from config/charms/schemas.
# Anywhere: %framework%, %is_new%, %unspent%, and %save% for the words on the last button.
# In the rows of a pool: %pool_label%, %method_name%, %method_about%, and
# %remaining%, %spent% and %budget% where the method has a budget.
title: '{primary}&l%framework%'
size: 54

filler:
  global: { material: BLACK_STAINED_GLASS_PANE, hide-tooltip: true }
  custom:
    trim: { slots: '0,8,9,17,18,26,27,35,36,44,45,53', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

sections:
  # The methods of each pool that has several.
  methods:
    slots: 11-15
    item_template:
      material: BOOK
      name: '{letters}&l%method_name%'
      lore: ['{muted}%pool_label%', '{letters}%method_about%', '', '{accent}Click to choose']
      actions: ['charms:set %input% %method%']
    chosen_template:
      material: ENCHANTED_BOOK
      name: '{success}&l%method_name%'
      lore: ['{muted}%pool_label%', '{letters}%method_about%', '', '{success}Chosen']
    navigation:
      previous: { slot: 9, material: ARROW, name: '{letters}Previous' }
      next: { slot: 17, material: ARROW, name: '{letters}Next' }

  # One for each pool. %rolls% lists what the server rolled.
  pools:
    slots: 22
    item_template:
      material: PAPER
      name: '{highlight}&l%pool_label%'
      lore: ['{letters}%method_about%', '%rolls%']
    budget_template:
      material: EXPERIENCE_BOTTLE
      name: '{highlight}&l%remaining% of %budget% points left'
      lore: ['{muted}%pool_label%', '{letters}%method_about%']
    roll_template:
      material: TARGET
      glow: true
      name: '{success}&lRoll scores'
      lore: ['{muted}%pool_label%', '{letters}%method_about%']
      actions: ['charms:roll %pool%']
    reroll_template:
      material: TARGET
      name: '{warning}&lReroll all'
      lore: ['{muted}%pool_label%', '%rolls%', '', '{accent}Click to give these up and roll again']
      actions: ['charms:roll %pool%']
    navigation:
      previous: { slot: 21, material: ARROW, name: '{letters}Previous' }
      next: { slot: 23, material: ARROW, name: '{letters}Next' }

  # In a row: %label%, %value%, and for a number %min% and %max%.
  inputs:
    slots: '30-32,39-41'
    item_template:
      material: LAPIS_LAZULI
      amount: '%amount%'
      name: &name '{info}&l%label%: {highlight}%value%'
      lore: ['{letters}From %min% to %max%', '', '{accent}Left-click to raise, right-click to lower']
      actions: &steps
        - 'left: charms:step %input% 1'
        - 'right: charms:step %input% -1'
        - 'shift_left: charms:step %input% 10'
        - 'shift_right: charms:step %input% -10'
    # A score that is paid for from a budget.
    bought_template:
      material: LAPIS_LAZULI
      amount: '%amount%'
      name: *name
      lore:
        - '{letters}From %min% to %max%'
        - '{letters}Cost of the next point: {highlight}%cost%'
        - '{letters}Points left: {highlight}%remaining%'
        - ''
        - '{accent}Left-click to raise, right-click to lower'
      actions: *steps
    # A score that is one of a set of totals.
    assigned_template:
      material: AMETHYST_SHARD
      amount: '%amount%'
      name: *name
      lore: ['{accent}Left-click to swap for a higher total', '{accent}Right-click to swap for a lower one']
      actions: *steps
    choice_template:
      material: COMPASS
      name: *name
      lore: ['{accent}Click for the next option']
      actions: *steps
    text_template:
      material: NAME_TAG
      name: *name
      lore: ['{accent}Click to change']
      actions: *steps
    navigation:
      previous: { slot: 37, material: ARROW, name: '{letters}Previous' }
      next: { slot: 43, material: ARROW, name: '{letters}Next' }

items:
  about:
    slot: 4
    material: WRITABLE_BOOK
    name: '{primary}&lYour talents'
    lore:
      - '{info}Agility {letters}makes you walk faster.'
      - '{info}Wit {letters}earns more coins in the mine.'
      - '{info}Luck {letters}earns a little more, and Fortune from 14.'
  cancel:
    slot: 48
    material: BARRIER
    name: '{error_light}&lCancel'
    actions: ['charms:cancel']
  # The first of these three whose condition passes is shown.
  unspent:
    slot: 50
    condition: '%unspent% > 0'
    material: YELLOW_CONCRETE
    name: '{warning}&l%save%'
    lore: ['{warning}You have %unspent% unspent %unspent:point|points%.', '{letters}Raise a score to spend them.']
    actions: ['charms:save']
  create:
    slot: 50
    condition: '%is_new%'
    material: LIME_CONCRETE
    name: '{success}&lCreate character'
    lore: ['{letters}You can edit it later, but not roll again.']
    actions: ['charms:save']
  save:
    slot: 50
    material: LIME_CONCRETE
    name: '{success}&lSave'
    actions: ['charms:save']
