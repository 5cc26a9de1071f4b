# What the emote crate says. Any other message of crates.yml can be overridden here too.
# An empty message is not sent. %emote% and %reward% are the same.
prefix: '{primary}&lEmotes&r {muted}» '

crate-won: '%prefix%{letters}You won the emote %emote% {muted}(%tier%{muted}){letters}!'
crate-duplicate: '%prefix%{letters}You already know %emote%{letters}: {highlight}%refund% %refund:key|keys% {letters}back.'
crate-no-keys: '%prefix%{error_light}That costs %amount% %amount:key|keys%, and you have %keys%.'
crate-busy: '%prefix%{error_light}Your last opening is still falling.'
crate-empty: '%prefix%{error_light}There are no emotes in the crate.'
crate-disabled: '%prefix%{error_light}The emote crate is closed.'
