# What the charm crate and /character say. Any other message of crates.yml can be overridden here too.
# An empty message is not sent.
prefix: '{primary}&lCharms&r {muted}» '

# Making and editing a character.
created: '%prefix%{letters}Your character is ready. Wear charms to improve it.'
edited: '%prefix%{letters}Your character is saved.'
unspent: '%prefix%{warning}You have %unspent% unspent %unspent:point|points%. Spend them with {highlight}/character edit{warning}.'
roll-too-late: '%prefix%{error_light}Scores are only rolled for a new character.'
scores-over-budget: '%prefix%{error_light}You do not have enough points for that. Lower another score of %pool% first.'
scores-not-rolled: '%prefix%{error_light}Roll your scores for %pool% first, or choose another method.'
scores-invalid: '%prefix%{error_light}Your scores for %pool% do not suit this method. Choose it again, or reroll. {muted}(%code%)'
input-type: '%prefix%{letters}To fill in %input%, type {highlight}/character set %id% {letters}and your text.'
input-missing: '%prefix%{error_light}Fill in %input% first.'
input-unknown: '%prefix%{error_light}A character has nothing called %input%.'
input-is-score: '%prefix%{error_light}%input% is a score. Change it in the menu.'
input-range: '%prefix%{error_light}%input% must be a number from %min% to %max%.'
input-option: '%prefix%{error_light}%input% must be one of %options%.'
input-text: '%prefix%{error_light}%input% must be one short line.'

# Wearing.
worn: '%prefix%{letters}You put on the {highlight}%charm%{letters}.'
taken-off: '%prefix%{letters}You took off the {highlight}%charm%{letters}.'
no-character: '%prefix%{error_light}Create your character first, with /character.'
wear-same-name: '%prefix%{error_light}You are wearing a %name% already, and a second would do nothing.'
wear-cap: '%prefix%{error_light}%kind%: you can wear only %max% at a time. Take one off to wear the %charm%.'
wear-full: '%prefix%{error_light}You can wear only %max% %max:charm|charms%. Take one off to wear the %charm%.'
wear-retired: '%prefix%{error_light}That charm has lost its power, and cannot be worn.'

# When something else is in the way.
locked: '%prefix%{error_light}You cannot have a character here.'
stale: '%prefix%{error_light}Your character changed meanwhile, so nothing was done. Try again.'
not-saved: '%prefix%{error_light}That could not be saved, so nothing changed: %cause%'
unreadable: '%prefix%{error_light}Your character cannot be read. Tell an admin: %cause%'
rule-failed: '%prefix%{error_light}The rule %rule% is broken. Tell an admin.'

# Words of the menus.
method-standard-array-name: 'Standard array'
method-standard-array-about: 'Assign %values% as you like.'
method-point-buy-name: 'Point buy'
method-point-buy-about: 'Buy scores from %min% to %max% with %budget% points.'
method-budget-name: 'Shared total'
method-budget-about: 'Scores from %min% to %max% that add up to %budget% at most.'
method-manual-name: 'Free choice'
method-manual-about: 'Any scores from %min% to %max%.'
method-roll-name: 'Dice'
method-roll-about: 'The server rolls scores from %min% to %max%, and you assign them.'
form-create: 'Create character'
form-save: 'Save'
roll-line: '{highlight}%total% {muted}from the dice {letters}%dice% {muted}&m%dropped%'
sheet-field: '{letters}%label%: {highlight}%value%'
sheet-charm: '{muted}  %label% {success}%value%'
sheet-start: '{letters}Set when the character was made'
sheet-limit: '{warning}At its limit; it would be %value%'

# To the admin.
sent: '{success}Sent %amount% %charm% to %player%.'
sent-held: '{success}Held %amount% %charm% for %player%, who has never joined.'
unknown-charm: '{error_light}The crate has no charm %charm%.'
unknown-charm-near: '{error_light}The crate has no charm %charm%. Did you mean %suggestion%?'

help-character: 'Your character and its charms'
help-character-edit: 'Change your scores'
help-character-set: 'Fill in a text of your character'
help-charm-give: 'Send a player charms'
