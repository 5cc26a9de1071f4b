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
