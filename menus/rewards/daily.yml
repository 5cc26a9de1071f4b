# The days of a streak, as /daily shows them. Anywhere: %streak%, %ready%, and %time% until the next claim.
# In a row: %day% and %reward%.
title: '{primary}&lDaily reward'
size: 45

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  pagination:
    material: GRAY_STAINED_GLASS_PANE
    hide-tooltip: true

items:
  trim:
    slots: '0,1,7,8,9,17,27,35,36,37,43,44'
    material: PURPLE_STAINED_GLASS_PANE
    hide-tooltip: true
  ready:
    slot: 4
    condition: '%ready% == true'
    material: BLAZE_POWDER
    name: '{highlight}&lStreak: %streak% %streak:day|days%'
    lore: ['{success}Today''s reward is ready', '{letters_black}A missed day starts it again.']
    actions: ['rewards:claim']
  waiting:
    slot: 4
    material: CLOCK
    name: '{highlight}&lStreak: %streak% %streak:day|days%'
    lore: ['{letters}Next reward in %time:time%', '{letters_black}A missed day starts it again.']
  close:
    slot: 40
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [back]

pagination:
  slots: '19-25'
  ready_template:
    material: ENDER_CHEST
    glow: true
    amount: '%day%'
    name: '{success}&lDay %day%'
    lore: ['{highlight}%reward%', '', '{accent}Click to claim']
    actions: ['rewards:claim']
  claimed_template:
    material: LIME_DYE
    amount: '%day%'
    name: '{muted}&lDay %day%'
    lore: ['{letters_black}%reward%', '', '{success}Claimed']
  later_template:
    material: CHEST
    amount: '%day%'
    name: '{letters}&lDay %day%'
    lore: ['{highlight}%reward%', '', '{letters_black}Come back every day to reach it']
  navigation:
    previous: { slot: 39, material: ARROW, name: '{letters}Earlier days' }
    next: { slot: 41, material: ARROW, name: '{letters}Later days' }
