# The first screen of the crate: how many at once?
# Anywhere: %crate%, %player%, %keys%, %unlocked_count%, %catalogue_count%, %crate_id%, %progress%.
title: '{primary}&l%crate%'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true

items:
  keys:
    slot: 4
    material: TRIPWIRE_HOOK
    glow: true
    name: '{highlight}&l%keys% %keys:key|keys%'
    lore:
      - '{letters}Your collection: {info}%unlocked_count%{muted}/%catalogue_count%'
  odds:
    slot: 26
    material: SPYGLASS
    name: '{info}&lPrizes and odds'
    lore:
      - '{letters}See every prize with your exact chance.'
      - '%progress%'
    actions: ['crates:preview %crate_id%']
  close:
    slot: 22
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [close]

sections:
  # Seven cells, one for each column of the reels. A choice stands where its last reel will fall.
  amounts:
    slots: 10-16
    item_template:
      material: CHEST
      amount: '%amount%'
      name: '{success}&lOpen %amount%'
      lore:
        - '{letters}Costs {highlight}%amount% %amount:key|keys%'
        - ''
        - '{accent}Click to open'
      actions: ['crates:open %crate_id% %amount%']
    # A choice that the player cannot pay for.
    empty_template:
      material: GRAY_DYE
      amount: '%amount%'
      name: '{muted}&lOpen %amount%'
      lore:
        - '{error_light}You need %missing% more %missing:key|keys%'
      actions: ['crates:open %crate_id% %amount%']
    # A column without a choice.
    blank_template:
      material: BLACK_STAINED_GLASS_PANE
      hide-tooltip: true
