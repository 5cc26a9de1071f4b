# A menu that uses most of the format.
title: "{primary}Café %page%/%pages%"
size: 27
click_sounds: ["UI_BUTTON_CLICK|0.5|2"]
close_sounds: []
refresh:
  mode: ON_CLICK
  click_delay: 2

filler:
  global:
    material: GRAY_STAINED_GLASS_PANE
    name: "."
  pagination:
    material: PAPER
    name: "_"

groups:
  tools:
    slots: "0-8"

items:
  buy:
    slot: 22
    material: CHEST
    name: "B"
    glow: true
    condition: "%coins% >= 10"
    actions:
      - "left,shift-left: Shop:Buy %name% 'two words'"
      - "close"
    commands:
      - "console: /say %name% bought"
      - "[Console] keys give %name% 1"
  broke:
    slot: 22
    material: BARRIER
    name: "X"
  help:
    group: tools
    name: "H"
    actions: ["%action%"]
  admin:
    group: tools
    name: "A"
    condition: "%rank% == admin"

pagination:
  slots: "12,10-11"
  item_template:
    name: "%name%"
  sold-out_template:
    name: "-"
  navigation:
    previous:
      slot: 18
      material: ARROW
      name: "P"
    next:
      slot: 26
      material: ARROW
      name: "N"
