# What the trim crate says. Any other message of crates.yml can be overridden here too.
# An empty message is not sent.
prefix: '{primary}&lTrims&r {muted}» '

crate:
  won: '%prefix%{letters}You won the %reward% {muted}(%tier%{muted}){letters}!'
  duplicate: '%prefix%{letters}You already have the %reward%{letters}: {highlight}%refund% %refund:key|keys% {letters}back.'
  no-keys: '%prefix%{error_light}That costs %amount% %amount:key|keys%, and you have %keys%.'
  busy: '%prefix%{error_light}Your last opening is still falling.'
  empty: '%prefix%{error_light}There are no trims in the crate.'
  disabled: '%prefix%{error_light}The trim crate is closed.'

# How a prize is named and described, in the server's language. %name% comes from trims.yml.
crate-pattern-name: '%name% Pattern'
crate-pattern-description: 'The shape of a trim. Pair it with any material.'
crate-material-name: '%name% Material'
crate-material-description: 'The colour of a trim. Pair it with any pattern.'

# Words of the trim menu.
menu:
  full-set: 'Full set'
  helmet: 'Helmet'
  chestplate: 'Chestplate'
  leggings: 'Leggings'
  boots: 'Boots'
  empty: 'No trim'
  mixed: 'Mixed'
  # What a whole trim is called (%trim%), in the server's language.
  custom-name: '%material% %pattern%'
  disabled: '%prefix%{error_light}Trims are put on with trim items here, not from a menu.'

# Items, in the server's language.
trim-item:
  name: '{primary}&l%trim% Trim'
  lore: '{letters}Pick it up and click it onto a piece of armor.'
remover-item:
  name: '{primary}&lTrim Remover'
  lore: '{letters}Pick it up and click it onto trimmed armor.'
display-armor:
  name: '{primary}%trim%'
  lore: '{letters_black}Only a look. Change it with /armortrim.'
armor-lore: '{letters_black}Trim: {letters}%trim%'

# To the player.
applied: '%prefix%{letters}You put the {highlight}%trim% {letters}trim on that armor.'
applied-hidden: '%prefix%{letters}You put the {highlight}%trim% {letters}trim on that armor. It shows on you once you own its pattern and its material.'
removed: '%prefix%{letters}You took the {highlight}%trim% {letters}trim off.'
given: '%prefix%{letters}You were sent {highlight}%amount% %trim% {letters}trim %amount:item|items%.'
given-remover: '%prefix%{letters}You were sent {highlight}%amount% {letters}trim %amount:remover|removers%.'
not-armor: '%prefix%{error_light}That only works on a real helmet, chestplate, leggings or boots.'
already-trimmed: '%prefix%{error_light}That armor has a trim. Take it off with a remover first.'
no-trim: '%prefix%{error_light}That armor has no trim to take off.'
inventory-full: '%prefix%{error_light}Make room for the trim item first.'
items-disabled: '%prefix%{error_light}Trims are chosen in /armortrim here, so this item does nothing.'
feature-locked: '%prefix%{error_light}You may not use that.'
trim-locked: '%prefix%{error_light}You need both the pattern and the material of %trim%.'
trim-failed: '%prefix%{error_light}That cannot be saved just now, so nothing changed.'

# To the admin.
sent: '{success}Sent %amount% %trim% trim %amount:item|items% to %player%.'
sent-remover: '{success}Sent %amount% trim %amount:remover|removers% to %player%.'
sent-held: '{success}%player% has never joined. Held for their first login: %amount% %amount:item|items%.'
trim-set: '{success}%player% now wears %trim% (%piece%).'
cleared: '{success}%player% now wears no trim (%piece%).'
nothing-changed: '{letters}%player% had no trim there.'
refreshed: '{success}Redrew the armor of %amount% %amount:player|players%.'
menu-opened: '{success}Opened the trim menu for %player%.'
menu-not-opened: '{error_light}%player% cannot use the trim menu: the mode is "item", or they lack its permission.'
unknown-trim: '{error_light}There is no trim "%trim%". A trim is a pattern and a material of trims.yml, like tide/gold.'
unknown-trim-near: '{error_light}There is no trim "%trim%". Did you mean "%suggestion%"?'
unknown-piece: '{error_light}"%piece%" is not helmet, chestplate, leggings, boots or set.'
item-too-large: '{error_light}The name and lore of that item are more than an item can carry. Shorten them.'

# The fitting room.
wardrobe:
  title: '{secondary}&lFitting Room'
  hint: '{letters_black}Click to try on. Sneak to leave.'
  patterns: '{letters}Patterns'
  materials: '{letters}Materials'
  save: '&f&lSAVE'
  saved: '{muted}SAVED'
  buy: '&f&lBUY & SAVE'
  confirm: '&f&lCONFIRM'
  locked: '{error_light}LOCKED'
  total: '{letters}Total: {highlight}%price%'
  revert: '{letters}UNDO'
  leave: '{letters}LEAVE'
  # Under the title, for the button that is pointed at.
  about:
    owned: '%reward%  %tier%  {success}Yours'
    for-sale: '%reward%  %tier%  {highlight}%price%'
    locked: '%reward%  %tier%  {error_light}Locked'
    piece: '{letters}Choose for: {highlight}%piece%'
    strip: '{letters}Take the trim off'
    turn: '{letters}Turn the mannequin'
    armor: '{letters}Try it on other armor'
    crate: '{letters}Open the %crate%: {highlight}%keys% %keys:key|keys%'
  # In chat.
  stored: '%prefix%{success}Your trims are saved.'
  no-room: '%prefix%{letters}There is no space for the fitting room here, so this is the menu.'
  empty: '%prefix%{error_light}There are no trims to try on.'

help:
  trim-menu: 'Choose the trims you wear'
  trim-wardrobe: 'Try trims on in the fitting room'
  trim-give: 'Send a player trim items'
  trim-remover: 'Send a player trim removers'
  trim-set: 'Put a trim on a player, owned or not'
  trim-clear: 'Take the chosen trims off a player'
  trim-open: 'Open the trim menu for a player'
  trim-refresh: 'Draw armor again'

# A trim is a pattern and a material. These are for a winner who has only one of the two.
needs:
  pattern: '%prefix%{letters}To wear a trim you still need a {highlight}pattern{letters}. The same crate has them.'
  material: '%prefix%{letters}To wear a trim you still need a {highlight}material{letters}. The same crate has them.'
# %next_step% under a prize on the reels.
next-step:
  pattern: '{warning}Win a pattern too, and you can wear it'
  material: '{warning}Win a material too, and you can wear it'
  wear: '{accent}Click to wear it'
