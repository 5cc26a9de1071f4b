# The replies of audit and sales.
audit:
  sound: '{success}The books add up: %accounts% %accounts:account|accounts%, %entries% ledger %entries:line|lines%.'
  legacy: '{muted}%keys% legacy %keys:key|keys% used on %crate%. Keyfall did not issue those, so it cannot tell if they were copied.'
  unsound: '{error_light}The books do not add up: %problems% %problems:problem|problems%.<nl>%list%'
  more: 'And %more% more, which "keyfall audit" lists.'

sales:
  header: '{primary}&lKeys by crate and day&r {muted}(%zone%)'
  day: '{muted}%day% {info}%crate% {letters}bought %bought%, voted %voted%, won %won%, refunded %refunded%, given %given%, revoked %revoked%, removed %removed%, opened %opened%, unspent %unspent%'
  total: '{highlight}Total {info}%crate% {letters}bought %bought%, voted %voted%, won %won%, refunded %refunded%, given %given%, revoked %revoked%, removed %removed%, opened %opened%, unspent %unspent%'
  older: '{muted}%lines% older %lines:line is|lines are% only in the totals. "keyfall sales" shows them all.'
  none: '{letters}The ledger has no keys.'

help:
  audit: 'Check every account against the ledger'
  sales: 'Count keys bought, voted, won, opened and unspent, from a day on'
