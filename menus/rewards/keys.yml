# The keys that /keys shop sells. Anywhere: %balance%. In a row: %crate%, %crate_id%, %icon%, %keys% and %price%.
# With more than three crates on sale, give the list more slots, such as '10-16'.
title: '{primary}&lKey shop'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  pagination:
    material: GRAY_STAINED_GLASS_PANE
    hide-tooltip: true

items:
  trim:
    slots: '0,8,9,17,18,26'
    material: PURPLE_STAINED_GLASS_PANE
    hide-tooltip: true
  purse:
    slot: 4
    material: GOLD_INGOT
    name: '{highlight}&lYou have %balance%'
  close:
    slot: 22
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [back]

pagination:
  slots: '11,13,15'
  item_template:
    material: '%icon%'
    name: '{highlight}&l%crate% key'
    lore:
      - '{letters}Price: {highlight}%price%'
      - '{letters_black}You have %keys% %keys:key|keys%'
      - ''
      - '{accent}Left-click to buy one'
      - '{accent}Right-click to buy five'
    actions: ['left: rewards:buy %crate_id% 1', 'right: rewards:buy %crate_id% 5']
  # What the player cannot pay for.
  empty_template:
    material: '%icon%'
    name: '{letters}&l%crate% key'
    lore:
      - '{letters}Price: {highlight}%price%'
      - '{letters_black}You have %keys% %keys:key|keys%'
      - ''
      - '{error_light}You have only %balance%'
    actions: ['left: rewards:buy %crate_id% 1']
  navigation:
    previous: { slot: 21, material: ARROW, name: '{letters}Previous page' }
    next: { slot: 23, material: ARROW, name: '{letters}Next page' }
