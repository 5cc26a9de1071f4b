# The collection that /emote opens.
# Anywhere: %player%, %keys%, %owned_count%, %favourites_count%, %catalogue_count%, and the open tab's values.
# On a tab: %category_id%, %category_name%, %category_material%, %category_owned%, %category_total%,
# %category_status%.
# On an emote: %emote_id%, %emote_name%, %emote_material%, %emote_description%, %emote_kind%, %emote_tier%,
# %emote_tier_id%, %emote_tier_color%, %emote_favourite%, %price%.
title: '{primary}&lEmotes&r &8» %category_name%'
size: 54

filler:
  global:
    material: BLACK_STAINED_GLASS_PANE
    hide-tooltip: true
  pagination:
    material: GRAY_STAINED_GLASS_PANE
    hide-tooltip: true

items:
  summary:
    slot: 47
    material: WRITABLE_BOOK
    name: '{primary}&lYour collection'
    lore:
      - '{letters}Emotes: {info}%owned_count%{muted}/%catalogue_count%'
      - '{letters}Favourites: {highlight}%favourites_count%'
  crate:
    slot: 49
    material: ENDER_CHEST
    glow: true
    name: '{highlight}&lEMOTE CRATE'
    lore:
      - '{letters}You have {highlight}%keys% %keys:key|keys%'
      - ''
      - '{accent}Click to open'
    actions: ['emote:crate']
  close:
    slot: 51
    material: BARRIER
    name: '{error_light}&lClose'
    actions: [close]

sections:
  # Favourites, all emotes, and then each category of config/emotes/emotes.yml.
  categories:
    slots: 1-7
    navigation:
      previous: { slot: 0, material: SPECTRAL_ARROW, name: '{letters}Earlier tabs' }
      next: { slot: 8, material: SPECTRAL_ARROW, name: '{letters}More tabs' }
    item_template:
      material: '%category_material%'
      hide-attributes: true
      name: '{letters}%category_name%'
      lore:
        - '{info}%category_owned%{muted}/%category_total% yours'
        - '%category_status%'
      actions: ['emote:category %category_id%']
    open_template:
      material: '%category_material%'
      hide-attributes: true
      glow: true
      name: '{success}&l%category_name%'
      lore:
        - '{info}%category_owned%{muted}/%category_total% yours'
        - '%category_status%'
    favourites_template:
      material: '%category_material%'
      name: '{highlight}%category_name%'
      lore:
        - '{info}%category_total% {muted}starred'
        - '%category_status%'
      actions: ['emote:category %category_id%']
    favourites_open_template:
      material: '%category_material%'
      glow: true
      name: '{highlight}&l%category_name%'
      lore:
        - '{info}%category_total% {muted}starred'
        - '%category_status%'

  # The open tab's emotes. The player's own come first.
  grid:
    slots: 10-16,19-25,28-34,37-43
    navigation:
      previous: { slot: 45, material: ARROW, name: '{letters}Previous page', lore: ['{muted}%page%/%pages%'] }
      next: { slot: 53, material: ARROW, name: '{letters}Next page', lore: ['{muted}%page%/%pages%'] }
    item_template:
      material: '%emote_material%'
      hide-attributes: true
      name: '&l%emote_name%'
      lore:
        - '%emote_tier% {muted}· %emote_kind%'
        - '{letters_black}%emote_description%'
        - ''
        - '{accent}Click to play'
        - '{letters}Right-click to preview'
        - '%emote_favourite%'
      actions:
        - 'left: emote:play %emote_id%'
        - 'right: emote:preview %emote_id%'
        - 'shift_left,shift_right: emote:favourite %emote_id%'
    duet_template:
      material: '%emote_material%'
      hide-attributes: true
      name: '&l%emote_name%'
      lore:
        - '%emote_tier% {muted}· %emote_kind%'
        - '{letters_black}%emote_description%'
        - ''
        - '{accent}/emote play %emote_id% \<player>'
        - '{letters}Right-click to preview'
        - '%emote_favourite%'
      actions:
        - 'left: close'
        - 'left: emote:play %emote_id%'
        - 'right: emote:preview %emote_id%'
        - 'shift_left,shift_right: emote:favourite %emote_id%'
    locked_template:
      material: '%emote_tier_material%'
      hide-attributes: true
      name: '%emote_name%'
      lore:
        - '%emote_tier% {muted}· %emote_kind%'
        - '{letters_black}%emote_description%'
        - ''
        - '{error_light}Locked: win it from the crate'
        - '{letters}Click to preview'
        - '%emote_favourite%'
      actions:
        - 'left,right: emote:preview %emote_id%'
        - 'shift_left,shift_right: emote:favourite %emote_id%'
    # A locked emote that the shop sells.
    purchasable_template:
      material: '%emote_tier_material%'
      hide-attributes: true
      name: '%emote_name%'
      lore:
        - '%emote_tier% {muted}· %emote_kind%'
        - '{letters_black}%emote_description%'
        - ''
        - '{error_light}Locked: win it from the crate'
        - '{accent}Click to buy it for {highlight}%price%'
        - '{letters}Right-click to preview'
        - '%emote_favourite%'
      actions:
        - 'left: emote:buy %emote_id%'
        - 'right: emote:preview %emote_id%'
        - 'shift_left,shift_right: emote:favourite %emote_id%'
    # A tab with nothing on it.
    empty_template:
      material: STRUCTURE_VOID
      name: '{muted}Nothing here yet'
      lore:
        - '{letters_black}Shift-click an emote to star it.'
