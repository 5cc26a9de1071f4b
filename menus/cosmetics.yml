# What the hotbar's Cosmetics tool opens. A button is left out unless a plugin has the action that it `needs`.
title: '{primary}&lCosmetics'
size: 27

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  custom:
    trim: { slots: '0,8,9,17,18,26', material: PURPLE_STAINED_GLASS_PANE, hide-tooltip: true }

groups:
  kinds: { slots: '10-16' }

items:
  emotes:
    group: kinds
    material: ARMOR_STAND
    name: '{highlight}&lYour emotes'
    lore: ['{letters}Dance, wave and show off']
    actions: [emote:open]
    needs: [emote:open]
  trims:
    group: kinds
    material: DIAMOND_CHESTPLATE
    hide-attributes: true
    name: '{info}&lYour armor trims'
    lore: ['{letters}Change how your armor looks']
    actions: [armortrim:open]
    needs: [armortrim:open]
  charms:
    group: kinds
    material: RABBIT_FOOT
    name: '{success}&lYour charms'
    lore: ['{letters}Your character and what it wears']
    actions: [charms:character]
    needs: [charms:character]
