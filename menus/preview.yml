# Every reward of a crate with its chance, for the player who looks. All crates use this file.
# Anywhere: %crate%, %crate_id%, %keys%, %progress%. In a row: %chance%, and the placeholders of the reward.
title: '{primary}&l%crate%&r &8odds %page%/%pages%'
size: 54

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  pagination:
    material: GRAY_STAINED_GLASS_PANE
    hide-tooltip: true
  custom:
    trim: { slots: '0,8,9,17,18,26,27,35,36,44,45,53', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

items:
  about:
    slot: 4
    material: SPYGLASS
    name: '{highlight}&lYour next opening'
    lore:
      - '{letters}These are the odds that it is drawn by.'
      - '%progress%'
  back:
    slot: 49
    material: BARRIER
    name: '{error_light}&lBack'
    actions: [back]

pagination:
  slots: '10-16,19-25,28-34,37-43'
  item_template:
    material: '%reward_material%'
    armor_trim: { pattern: '%icon_trim_pattern%', material: '%icon_trim_material%' }
    flags: [HIDE_ATTRIBUTES, HIDE_ARMOR_TRIM]
    name: '%reward_name%'
    lore:
      - '%reward_tier%'
      - '{letters_black}%reward_description%'
      - ''
      - '{letters}Chance: {highlight}%chance% %%'
  # What this player cannot draw now, because of a limit, a permission, pity or skipped duplicates.
  empty_template:
    material: GRAY_DYE
    name: '%reward_name%'
    lore:
      - '%reward_tier%'
      - '{letters_black}%reward_description%'
      - ''
      - '{muted}Not in your next draw'
  navigation:
    previous: { slot: 48, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 50, material: ARROW, name: '{letters}Next page' }
