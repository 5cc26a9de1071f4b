# What the emote crate says. Any other message of crates.yml can be overridden here too.
# An empty message is not sent. %emote% and %reward% are the same.
prefix: '{primary}&lEmotes&r {muted}» '

crate-won: '%prefix%{letters}You won the emote %emote% {muted}(%tier%{muted}){letters}!'
crate-duplicate: '%prefix%{letters}You already know %emote%{letters}: {highlight}%refund% %refund:key|keys% {letters}back.'
crate-no-keys: '%prefix%{error_light}That costs %amount% %amount:key|keys%, and you have %keys%.'
crate-busy: '%prefix%{error_light}Your last opening is still falling.'
crate-empty: '%prefix%{error_light}There are no emotes in the crate.'
crate-disabled: '%prefix%{error_light}The emote crate is closed.'

# Messages about an emote have %emote%, %id% and %tier%.
playing: '%prefix%{letters}Playing %emote%{letters}.'
cancelled: '%prefix%{letters}Emote stopped.'
# Above the hotbar while it plays.
hint:
  playing: '%emote% {muted}· {letters}move, sneak or click to stop'
  preview: '{letters}Preview of %emote% {muted}· {letters}sneak or click to go back'

unknown-emote: '%prefix%{error_light}There is no emote "%id%". /emote list shows yours.'
unknown-emote-near: '%prefix%{error_light}There is no emote "%id%". Did you mean "%suggestion%"?'
emote-empty: '%prefix%%emote% {error_light}has no moves yet. Please tell an admin.'
emote-locked: '%prefix%{error_light}You do not have %emote% {error_light}yet. <click:run_command:/emote preview %id%>{accent}[Preview]</click>'
already-playing: '%prefix%{error_light}%player% is already playing an emote.'
not-playing: '%prefix%{error_light}You are not playing an emote.'
wrong-world: '%prefix%{error_light}Emotes are turned off in this world.'
on-cooldown: '%prefix%{error_light}%player% can play %emote% {error_light}in %time:time%.'

# In these, %player% is the other one of the two.
needs-partner: '%prefix%%emote% {error_light}takes two: <click:suggest_command:"/emote play %id% ">{accent}/emote play %id% \<player></click>'
not-a-duet: '%prefix%%emote% {error_light}is for one player. Leave the name out.'
partner:
  too-far: '%prefix%{error_light}%player% is too far away. Stand next to each other.'
  busy: '%prefix%{error_light}%player% is playing another emote.'
  cannot: '%prefix%{error_light}%player% cannot play %emote% {error_light}now. You both need to have it.'
invite:
  sent: '%prefix%{letters}You invited {highlight}%player% {letters}to %emote%{letters}.'
  received: '%prefix%{highlight}%player% {letters}invites you to %emote%{letters}. <click:run_command:/emote accept %player%>{success}[Accept]</click> <click:run_command:/emote decline %player%>{error_light}[Decline]</click>'
  pending: '%prefix%{error_light}%player% has your invitation already.'
  expired: '%prefix%{letters}The invitation to %emote% {letters}with {highlight}%player% {letters}has expired.'
  declined: '%prefix%{highlight}%player% {letters}declined your invitation.'
  refused: '%prefix%{letters}You declined the invitation from {highlight}%player%{letters}.'
  none: '%prefix%{error_light}You have no such invitation.'
  self: '%prefix%{error_light}You cannot invite yourself.'

list:
  header: '%prefix%{letters}You have {highlight}%amount% {letters}of %catalogue_count% emotes:'
  entry: '<click:run_command:/emote play %id%>{muted}- %emote% {muted}(%id%)</click>'
  empty: '%prefix%{letters}You have no emotes yet. Win one with <click:run_command:/emote crate>{accent}/emote crate</click>{letters}.'
favourite:
  added: '%prefix%%emote% {letters}is now a favourite.'
  removed: '%prefix%%emote% {letters}is no longer a favourite.'
favourites:
  cleared: '%prefix%{letters}Cleared %amount% %amount:favourite|favourites%.'
  empty: '%prefix%{error_light}There are no favourites to clear.'
  full: '%prefix%{error_light}You have %amount% favourites, which is the most. Remove one first.'
  failed: '%prefix%{error_light}Favourites cannot be saved right now, so nothing changed.'

# Words for the placeholders of menus/emotes/emotes.yml.
menu:
  favourites: 'Favourites'
  all: 'All'
  tab-open: '{success}You are here'
  tab-closed: '{accent}Click to open'
  favourite-on: '{highlight}★ Favourite {muted}(shift-click to remove)'
  favourite-off: '{muted}☆ Shift-click to add to favourites'
  kind-solo: 'Solo'
  kind-duet: 'Duet'

admin:
  playing: '%prefix%{highlight}%player% {letters}is playing %emote%{letters}.'
  previewing: '%prefix%{highlight}%player% {letters}is watching a preview of %emote%{letters}.'
  cancelled: '%prefix%{letters}Stopped the emote of {highlight}%player%{letters}.'
  cancelled-all: '%prefix%{letters}Stopped %amount% %amount:emote|emotes%.'
  not-playing: '%prefix%{error_light}%player% is not playing an emote.'
  menu-opened: '%prefix%{letters}Opened the collection of {highlight}%player%{letters}.'

help:
  collection: 'Browse your emotes'
  play: 'Play an emote, or invite a partner to a duet'
  cancel: 'Stop your emote'
  accept: 'Accept an invitation to a duet'
  decline: 'Decline an invitation to a duet'
  preview: 'Watch any emote, for your eyes only'
  list: 'List the emotes you have'
  favourite: 'Star an emote, or take its star away'
  favourites: 'Browse your favourite emotes'
  favourites-clear: 'Clear your favourite emotes'
  force: 'Make a player play an emote, even one they lack'
  cancel-others: 'Stop the emote of a player, or every emote'
  preview-other: 'Show a player the preview of an emote'
  menu-open: 'Open the emote collection for a player'
  favourites-clear-other: 'Clear the favourite emotes of a player'
