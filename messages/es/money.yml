# Lo que dice el servidor sobre el dinero. %amount% y %balance% llevan su moneda, como la escribe config/economy.yml.
balance:
  own: '%prefix%{letters}Tienes {highlight}%balance%{letters}.'
  other: '{letters}%player% tiene {highlight}%balance%{letters}.'

money:
  # Para el jugador cuyo saldo cambia.
  received: '%prefix%{letters}Has recibido {highlight}%amount%{letters}.'
  taken: '%prefix%{letters}Has perdido {highlight}%amount%{letters}.'
  # Para el administrador.
  changed: '{success}%player% tiene ahora %balance%.'
  held: '{success}%player% nunca ha entrado. Se guarda para su primera conexión: %balance%.'
  not-enough: '{error_light}%player% solo tiene %balance%, así que no se le quitó nada.'
  overflow: '{error_light}%player% tiene %balance%, y en una cuenta no cabe tanto más.'
  bad-amount: '{error_light}"%value%" no es una cantidad de %min% a %max%. Escríbela como 500, 12.50 o 25k.'
  unknown-currency: '{error_light}No existe la moneda "%currency%". Las monedas son: %currencies%.'
  unknown-currency-near: '{error_light}No existe la moneda "%currency%". ¿Querías decir "%suggestion%"?'
  ref-repeated: '{letters}Esa referencia ya se aplicó, así que nada ha cambiado.'
  ref-conflict: '{error_light}Esa referencia se usó para otro comando.'

help:
  balance: 'Muestra tu dinero'
  balance-of: 'Muestra el dinero de un jugador'
  eco-give: 'Añade dinero a una cuenta'
  eco-take: 'Quita dinero de una cuenta'
  eco-set: 'Fija el dinero de una cuenta'
