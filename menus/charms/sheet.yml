# The character sheet. Anywhere: %framework%, %player%, %inputs%, %worn%, %worn_max%.
title: '{primary}&l%player%&r &8%framework%'
size: 54

filler:
  global: { material: BLACK_STAINED_GLASS_PANE, hide-tooltip: true }
  custom:
    trim: { slots: '0,8,9,17,18,26,27,35,36,44,45,53', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

sections:
  # The derived fields, each drawn by the template of its own name if there is one.
  # In a row: %label%, %value%, and %sources%, which lists what its rule read.
  fields:
    slots: 12-14
    item_template:
      material: PAPER
      name: '{info}&l%label%: {highlight}%value%'
      lore: &sources ['{muted}Comes from', '%sources%']
    speed_template:
      material: SUGAR
      name: '{info}&lWalking speed: {highlight}%value%%%'
      lore: *sources
    fortune_template:
      material: DIAMOND
      name: '{info}&lFortune in the mine: {highlight}%value%'
      lore: *sources
    coins_template:
      material: GOLD_INGOT
      name: '{info}&lCoins in the mine: {highlight}%value%%%'
      lore: *sources
    # Instead of them all, while a rule is broken.
    problem_template:
      material: BARRIER
      name: '{error_light}&lNo bonuses for now'
      lore: ['%problem%']
    navigation:
      previous: { slot: 10, material: ARROW, name: '{letters}Previous' }
      next: { slot: 16, material: ARROW, name: '{letters}Next' }

  # The charm itself is drawn, with this lore below its own. A retired one has lost its preset.
  worn:
    slots: 21-23
    item_template:
      lore: ['', '{accent}Click to take it off']
      actions: &take-off ['charms:take_off %place%']
    retired_template:
      lore: ['', '{warning}It has lost its power.', '{accent}Click to take it off']
      actions: *take-off
    empty_template:
      material: LIGHT_GRAY_STAINED_GLASS_PANE
      name: '{muted}Room for a charm'
      lore: ['{letters}Click one of your charms below to wear it.']
    navigation:
      previous: { slot: 19, material: ARROW, name: '{letters}Previous' }
      next: { slot: 25, material: ARROW, name: '{letters}Next' }

  # The charms in the player's inventory.
  carried:
    slots: 37-43
    filler: { material: GRAY_STAINED_GLASS_PANE, hide-tooltip: true }
    item_template:
      lore: ['', '{accent}Click to wear it']
      actions: ['charms:wear %slot%']
    retired_template:
      lore: ['', '{warning}It has lost its power.']
    navigation:
      previous: { slot: 36, material: ARROW, name: '{letters}Previous' }
      next: { slot: 44, material: ARROW, name: '{letters}Next' }

items:
  character:
    slot: 4
    material: 'playerhead-%player%'
    name: '{primary}&l%player%'
    lore: ['%inputs%', '', '{accent}Click to edit']
    actions: ['charms:edit']
  crate:
    slot: 48
    material: CHEST
    name: '{highlight}&lWin charms'
    actions: ['charms:crate']
  close:
    slot: 50
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [close]
