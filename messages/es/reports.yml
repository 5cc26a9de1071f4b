# Las respuestas de audit y sales.
audit:
  sound: '{success}Las cuentas cuadran: %accounts% %accounts:cuenta|cuentas%, %entries% %entries:asiento|asientos% en el libro.'
  legacy: '{muted}%keys% %keys:llave antigua usada|llaves antiguas usadas% en %crate%. Keyfall no las emitió, así que no puede saber si se copiaron.'
  unsound: '{error_light}Las cuentas no cuadran: %problems% %problems:problema|problemas%.<nl>%list%'
  more: 'Y %more% más, que lista "keyfall audit".'

sales:
  header: '{primary}&lLlaves por caja y día&r {muted}(%zone%)'
  day: '{muted}%day% {info}%crate% {letters}compradas %bought%, por votos %voted%, ganadas %won%, devueltas %refunded%, dadas %given%, revocadas %revoked%, retiradas %removed%, abiertas %opened%, sin gastar %unspent%'
  total: '{highlight}Total {info}%crate% {letters}compradas %bought%, por votos %voted%, ganadas %won%, devueltas %refunded%, dadas %given%, revocadas %revoked%, retiradas %removed%, abiertas %opened%, sin gastar %unspent%'
  older: '{muted}%lines% %lines:línea anterior cuenta|líneas anteriores cuentan% solo en los totales. "keyfall sales" las muestra todas.'
  none: '{letters}El libro no tiene ninguna llave.'

help:
  audit: 'Comprueba cada cuenta con el libro'
  sales: 'Cuenta las llaves compradas, por votos, ganadas, abiertas y sin gastar, desde un día'
