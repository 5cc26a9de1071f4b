# The trim menu: what to trim along the top, and below it the patterns, then the materials of one pattern.
# Anywhere: %target%, %target_name%, %tab% (patterns or materials), %pattern%, %pattern_name%, %crate%, %keys%,
# %unlocked_count%, %catalogue_count%.
title: '{primary}&lArmor Trims&r &8» %target_name%'
size: 54

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  pagination:
    material: GRAY_STAINED_GLASS_PANE
    hide-tooltip: true

items:
  strip:
    slot: 45
    material: GRINDSTONE
    name: '{error_light}&lTake every trim off'
    actions: ['armortrim:clear set']
  patterns:
    slot: 49
    condition: '%tab% == materials'
    material: SMITHING_TABLE
    name: '{letters}&lBack to the patterns'
    lore: '{letters_black}Now choosing a material for %pattern_name%'
    actions: ['armortrim:patterns']
  close:
    slot: 49
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [close]
  wardrobe:
    slot: 52
    material: ARMOR_STAND
    name: '{secondary}&lFitting room'
    lore: ['{letters}Try any trim on a mannequin of yourself.']
    actions: ['armortrim:wardrobe']
  crate:
    slot: 53
    material: ENDER_CHEST
    name: '{highlight}&lTRIM CRATE'
    lore:
      - '{letters}Your collection: {info}%unlocked_count%{muted}/%catalogue_count%'
      - '{letters}You have {highlight}%keys% %keys:key|keys%'
      - ''
      - '{accent}Click to open'
    actions: ['armortrim:crate']

sections:
  # The full set, then the four pieces. Each has %target%, %target_name%, %piece%, %piece_material%, %trim_name%,
  # %trim_pattern%, %trim_material%, and %engraved% of %pieces%.
  targets:
    slots: 2-6
    item_template:
      material: '%piece_material%'
      armor_trim: { pattern: '%trim_pattern%', material: '%trim_material%' }
      flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
      name: '{letters}&l%target_name%'
      lore: ['{info}%trim_name%', '', '{accent}Left-click to trim it', '{letters_black}Right-click to strip it']
      actions: ['left: armortrim:focus %target%', 'right: armortrim:clear %target%']
    focused_template:
      material: '%piece_material%'
      armor_trim: { pattern: '%trim_pattern%', material: '%trim_material%' }
      flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
      glow: true
      name: '{success}&l%target_name%'
      lore: ['{info}%trim_name%', '', '{success}Choose its trim below', '{letters_black}Right-click to strip it']
      actions: ['right: armortrim:clear %target%']
    set_template:
      material: ARMOR_STAND
      name: '{letters}&l%target_name%'
      lore:
        - '{info}%trim_name% {muted}(%engraved%/%pieces%)'
        - ''
        - '{accent}Left-click to trim it'
        - '{letters_black}Right-click to strip it'
      actions: ['left: armortrim:focus %target%', 'right: armortrim:clear %target%']
    focused_set_template:
      material: ARMOR_STAND
      glow: true
      name: '{success}&l%target_name%'
      lore:
        - '{info}%trim_name% {muted}(%engraved%/%pieces%)'
        - ''
        - '{success}Choose its trim below'
        - '{letters_black}Right-click to strip it'
      actions: ['right: armortrim:clear %target%']

  # Each row has %entry_id%, %entry_name%, %entry_icon%, %entry_worn%, %entry_worn_name%, %entry_buy%, %price%,
  # %preview_material%, %trim_pattern%, %trim_material%, %material_name%, and %reward_name% and its kin.
  # Without a purchasable template, what is for sale is drawn as locked.
  grid:
    slots: '10-16,19-25,28-34,37-43'
    navigation:
      previous: { slot: 48, material: ARROW, name: '{letters}Previous page' }
      next: { slot: 50, material: ARROW, name: '{letters}Next page' }

    pattern_template:
      material: '%preview_material%'
      armor_trim: { pattern: '%trim_pattern%', material: '%trim_material%' }
      flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
      name: '%reward_name%'
      lore: ['%reward_tier%', '{letters_black}%reward_description%', '', '{accent}Click to choose a material']
      actions: ['armortrim:pattern %entry_id%']
    pattern_selected_template:
      material: '%preview_material%'
      armor_trim: { pattern: '%trim_pattern%', material: '%trim_material%' }
      flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
      glow: true
      name: '&l%reward_name%'
      lore: ['%reward_tier%', '{success}Worn as %entry_worn_name%', '', '{accent}Click to choose a material']
      actions: ['armortrim:pattern %entry_id%']
    pattern_locked_template:
      material: GRAY_DYE
      name: '%reward_name%'
      lore: ['%reward_tier%', '{letters_black}%reward_description%', '', '{error_light}Locked: win it in the %crate%']
    pattern_purchasable_template:
      material: '%entry_icon%'
      flags: [HIDE_ADDITIONAL_TOOLTIP]
      name: '%reward_name%'
      lore:
        - '%reward_tier%'
        - '{letters_black}%reward_description%'
        - ''
        - '{letters}Price: {highlight}%price%'
        - '{accent}Click to buy, or win it in the %crate%'
      actions: ['armortrim:buy %entry_buy%']

    material_template:
      material: '%preview_material%'
      armor_trim: { pattern: '%trim_pattern%', material: '%trim_material%' }
      flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
      name: '%reward_name%'
      lore: ['%reward_tier%', '{letters_black}%reward_description%', '', '{accent}Click to wear it with %pattern_name%']
      actions: ['armortrim:wear %pattern%/%entry_id%']
    material_selected_template:
      material: '%preview_material%'
      armor_trim: { pattern: '%trim_pattern%', material: '%trim_material%' }
      flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
      glow: true
      name: '&l%reward_name%'
      lore: ['%reward_tier%', '{success}Worn as %entry_worn_name%', '', '{accent}Click to take it off']
      actions: ['armortrim:wear %pattern%/%entry_id%']
    material_locked_template:
      material: GRAY_DYE
      name: '%reward_name%'
      lore: ['%reward_tier%', '{letters_black}%reward_description%', '', '{error_light}Locked: win it in the %crate%']
    material_purchasable_template:
      material: '%entry_icon%'
      name: '%reward_name%'
      lore:
        - '%reward_tier%'
        - '{letters_black}%reward_description%'
        - ''
        - '{letters}Price: {highlight}%price%'
        - '{accent}Click to buy, or win it in the %crate%'
      actions: ['armortrim:buy %entry_buy%']
