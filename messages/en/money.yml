# What the server says about money. %amount% and %balance% come with their currency, as config/economy.yml writes it.
balance:
  own: '%prefix%{letters}You have {highlight}%balance%{letters}.'
  other: '{letters}%player% has {highlight}%balance%{letters}.'

money:
  # To the player whose balance changed.
  received: '%prefix%{letters}You received {highlight}%amount%{letters}.'
  taken: '%prefix%{letters}You lost {highlight}%amount%{letters}.'
  # To the admin.
  changed: '{success}%player% now has %balance%.'
  held: '{success}%player% has never joined. Held for their first login: %balance%.'
  not-enough: '{error_light}%player% has only %balance%, so nothing was taken.'
  overflow: '{error_light}%player% has %balance%, and an account cannot hold that much more.'
  bad-amount: '{error_light}"%value%" is not an amount from %min% to %max%. Write it like 500, 12.50 or 25k.'
  unknown-currency: '{error_light}There is no currency "%currency%". The currencies are: %currencies%.'
  unknown-currency-near: '{error_light}There is no currency "%currency%". Did you mean "%suggestion%"?'
  ref-repeated: '{letters}That ref was applied before, so nothing changed.'
  ref-conflict: '{error_light}That ref was used for a different command.'

help:
  balance: 'Show your money'
  balance-of: 'Show the money of a player'
  eco-give: 'Add money to an account'
  eco-take: 'Take money from an account'
  eco-set: 'Set the money of an account'
