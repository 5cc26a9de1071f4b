# Lo que dicen todas las cajas. El archivo propio de una caja en esta carpeta, como emotes.yml, tiene prioridad.
# Un mensaje vacío no se envía. %crate% es el nombre de la caja. "crate: {won: ..}" equivale a "crate-won".
prefix: '{primary}&lCajas&r {muted}» '

crate:
  # Una línea por rodillo, al detenerse: %reward%, %tier%, %refund%, %keys%.
  won: '%prefix%{letters}¡Has ganado %reward% {muted}(%tier%{muted}){letters}!'
  duplicate: '%prefix%{letters}Ya tenías %reward%{letters}: recuperas {highlight}%refund% %refund:llave|llaves%{letters}.'
  # %amount% es el coste, %keys% lo que tiene el jugador y %missing% lo que le falta.
  no-keys: '%prefix%{error_light}Eso cuesta %amount% %amount:llave|llaves% y tienes %keys%.'
  busy: '%prefix%{error_light}Espera a que terminen de caer tus rodillos.'
  empty: '%prefix%{error_light}Esta caja no tiene nada dentro.'
  disabled: '%prefix%{error_light}Esta caja está cerrada.'
  failed: '%prefix%{error_light}Ahora mismo no se puede abrir la caja. Conservas tus llaves.'
  wrong-key: '%prefix%{error_light}Esa llave abre %other%, no esta caja.'
  key-void: '%prefix%{error_light}Esa llave está anulada y no abre nada.'
  key-used-up: '%prefix%{error_light}Esa llave es una copia o fue revocada, y no abre nada.'
  too-many-keys: '%prefix%{error_light}En tu cuenta no cabrían las llaves que puede devolver esta apertura.'
  cooldown: '%prefix%{error_light}Podrás volver a abrir esta caja en %time:time%.'
  at-most: '%prefix%{error_light}Ahora mismo solo puedes abrir %amount%.'
  nothing-left: '%prefix%{error_light}En esta caja no queda nada para ti. Conservas tus llaves.'
  broadcast: '%prefix%{letters}¡{highlight}%player% {letters}ha ganado %reward% {muted}(%tier%{muted}) {letters}en %crate%!'
  milestone: '%prefix%{letters}¡Hito alcanzado! También recibes %reward%{letters}.'
  money: '%prefix%{letters}Has recibido {highlight}%money%{letters}.'
  message: '%message%'
  pity-progress: '%tier% {letters}garantizado en {highlight}%amount% %amount:apertura|aperturas% {muted}(%done%/%total%)'
  milestone-progress: '%reward% {letters}en {highlight}%amount% %amount:apertura|aperturas%'
  loot-line: '{muted}%chance% %%: {letters}%amount% %what%'
  loot-command: '{muted}%chance% %%: {letters}una sorpresa'
  loot-more: '{muted}y %amount% más'
  # Flota sobre cada bloque vinculado. Cada jugador ve sus propias cifras.
  label:
    - '{primary}&l%crate%'
    - '{highlight}%keys% %keys:llave|llaves%'
    - '{letters_black}Haz clic para abrir'
  # Cierra la descripción de un premio posterior a la versión del juego.
  stand-in: '{neutral}Se muestra un sustituto: este es más reciente que tu juego.'

# La llave como objeto, en el idioma del servidor.
key-item:
  name: '{primary}&lLlave de %crate%'
  lore: '{letters}Haz clic derecho en la caja para abrirla.'

no-permission: '%prefix%{error_light}No puedes abrir esta caja.'

# La tienda: %item% y %price%, y %balance% en las mismas monedas.
purchase:
  confirm:
    - '{letters}¿Comprar %item% {letters}por {highlight}%price%{letters}?'
    - '{letters_black}Tienes %balance%.'
  confirm-button: 'Comprar por %price%'
  cancel-button: 'Cancelar'
  success: '%prefix%{letters}Has comprado %item% {letters}por {highlight}%price%{letters}.'
  insufficient-funds: '%prefix%{error_light}Eso cuesta %price% y tienes %balance%.'
  already-owned: '%prefix%{letters}Ya tienes %item%{letters}.'
  unavailable: '%prefix%%item% {error_light}no está a la venta.'
  busy: '%prefix%{error_light}Tu última compra todavía se está guardando.'
  failed: '%prefix%{error_light}Ahora mismo la tienda no puede vender. Conservas tu dinero.'
  nothing: '%prefix%{letters}La tienda no tiene nada que venderte.'

# Para el jugador cuyas llaves cambian.
keys-received: '%prefix%{letters}Has recibido {highlight}%amount% %amount:llave|llaves% {letters}de %crate%.'
keys-taken: '%prefix%{letters}Has perdido {highlight}%amount% %amount:llave|llaves% {letters}de %crate%.'
given-key: '%prefix%{letters}Te han entregado {highlight}%amount% %amount:llave|llaves% {letters}de %crate%.'
rewards-claimed: '%prefix%{letters}Has recibido {highlight}%amount% {letters}%amount:recompensa pendiente|recompensas pendientes%.'

# Para el administrador. En las respuestas sobre llaves, %amount% es el total del jugador.
keys-given: '{success}%player% tiene ahora %amount% %amount:llave|llaves% de %crate%.'
keys-check: '{letters}%player% tiene {highlight}%amount% %amount:llave|llaves% {letters}de %crate% y %unlocked_count% %unlocked_count:desbloqueo|desbloqueos%.'
keys-held: '{success}%player% nunca ha entrado. Se guarda para cuando lo haga: %amount% %amount:llave|llaves% de %crate%.'
keys-held-for-name: '{letters}Guardado para el próximo que entre como %player%: {highlight}%amount% %amount:llave|llaves% {letters}de %crate% y %unlocked_count% %unlocked_count:desbloqueo|desbloqueos%.'
keys-not-enough: '{error_light}%player% solo tiene %amount% %amount:llave|llaves%, así que no se le ha quitado ninguna.'
keys-overflow: '{error_light}%player% tiene %amount% llaves y en una cuenta no caben tantas más.'
keys-given-all: '{success}Has dado %amount% %amount:llave|llaves% de %crate% a %players% %players:jugador|jugadores%.'
key-items-given: '{success}Has enviado a %player% %amount% %amount:llave|llaves% de %crate% para llevar en la mano.'
unlock-granted: '{success}%player% ha desbloqueado %reward%{success}.'
unlock-already: '{letters}%player% ya había desbloqueado %reward%{letters}.'
unlock-held: '{success}%player% nunca ha entrado. Se guarda para cuando lo haga: %reward%{success}.'
unlock-revoked: '{success}%player% ya no tiene %reward%{success}.'
unlock-missing: '{error_light}%player% no ha desbloqueado %reward%{error_light}.'
unlocks-cleared: '{success}%player% ha perdido %amount% %amount:desbloqueo|desbloqueos%.'
unknown-player: '{error_light}%player% nunca ha entrado en este servidor.'
unknown-crate: '{error_light}No existe la caja "%id%". Las cajas son: %crates%.'
unknown-reward: '{error_light}%crate% no tiene ninguna recompensa "%id%".'
unknown-reward-near: '{error_light}%crate% no tiene ninguna recompensa "%id%". ¿Querías decir "%suggestion%"?'

ref:
  repeated: '{letters}Esa referencia ya se aplicó, así que no ha cambiado nada.'
  conflict: '{error_light}Esa referencia se usó para otra entrega.'
  revoked: '{success}Has revocado %ref%: llaves de "%id%" retiradas, %taken%; ya gastadas, %spent%.'
  revoked-money: '{success}Has revocado %ref%: saldo de %currency% retirado, %taken%; ya gastado, %spent%.'
  revoked-items: '{success}%ref% revocada: se retiraron %taken% %item%; faltaban %spent%.'
  revoked-unlock: '{success}%ref% revocada: se retiró el desbloqueo "%name%".'
  revoked-unlock-gone: '{success}%ref% revocada: el desbloqueo "%name%" ya no estaba, o lo tiene por otra vía.'
  revoked-take: '{success}%ref% revocada: se devolvió %what%.'
  revoked-nothing: '{success}%ref% revocada; no había cambiado nada.'
  revoked-grant: '{success}Has revocado %ref%: se retira lo que añadió a "%name%".'
  revoked-grant-gone: '{success}Has revocado %ref%: lo que añadió a "%name%" ya había caducado o se había quitado.'
  revoked-already: '{letters}%ref% ya estaba revocada.'
  unknown: '{error_light}Ninguna entrega lleva la referencia %ref%.'

batch:
  live: '{letters}Lote %batch% de "%id%", entregado a %player%: emitidas, %issued%; usadas, %redeemed%.'
  void: '{muted}Lote %batch% de "%id%", entregado a %player%: emitidas, %issued%; usadas, %redeemed%; anulado.'
  none: '{letters}%player% nunca ha recibido llaves de %crate% como objeto.'
  voided: '{success}Has anulado el lote %batch%, con %amount% %amount:llave|llaves% sin usar.'
  reissued: '{success}El lote %batch% queda anulado. Su primer destinatario recibe %amount% %amount:llave|llaves% del lote %new%.'
  done: '{error_light}Eso ya se hizo con el lote %batch%.'
  unknown: '{error_light}No existe el lote "%batch%". /batch list muestra sus ids.'

reset:
  preview: '{warning}Esto quitaría %keys% %keys:llave|llaves% y %unlocks% %unlocks:desbloqueo|desbloqueos% de %accounts% %accounts:cuenta|cuentas%, con %wallets% %wallets:saldo|saldos% de dinero. Para seguir, ejecuta /reset confirm %code% antes de un minuto.'
  unconfirmed: '{error_light}Ese no es el código de un reinicio que hayas previsualizado en el último minuto. Empieza de nuevo.'
  no-backup: '{error_light}No se ha reiniciado nada, porque no se pudo hacer la copia de seguridad: %cause%'
  done: '{success}Has quitado %keys% %keys:llave|llaves% y %unlocks% %unlocks:desbloqueo|desbloqueos% de %accounts% %accounts:cuenta|cuentas%, con %wallets% %wallets:saldo|saldos% de dinero. La copia de seguridad es %file%'

crate-block:
  added: '{success}El bloque de %location% ya abre %crate%.'
  removed: '{success}El bloque de %location% ha dejado de abrir %crate%.'
  already: '{error_light}El bloque de %location% ya abre la caja "%id%".'
  missing: '{error_light}El bloque de %location% no abre %crate%.'
  none: '{error_light}Mira un bloque que esté a seis bloques o menos.'
crate-blocks:
  header: '{letters}Bloques de %crate%:'
  entry: '{muted}- {letters}%location%'
  empty: '{letters}Ningún bloque abre %crate%.'
  cleared: '{success}Has desvinculado %amount% %amount:bloque|bloques%.'
  full: '{error_light}Una caja admite como mucho %amount% bloques.'
  failed: '{error_light}%file% se queda como estaba: %cause%'

help:
  crate: 'Abre %crate%'
  crate-any: 'Abre una caja'
  crate-odds: 'Muestra los premios de una caja y tus probabilidades'
  crate-shop: 'Muestra lo que puedes comprar de una caja'
  crate-buy: 'Compra un premio de una caja'
  shop: 'Muestra lo que puedes comprar de %crate%'
  buy: 'Compra un premio de %crate%'
  keys-give: 'Añade llaves a una cuenta'
  keys-take: 'Quita llaves de una cuenta'
  keys-set: 'Fija las llaves de una cuenta'
  keys-check: 'Muestra las llaves de una cuenta'
  unlocks-grant: 'Desbloquea una recompensa sin gastar llave'
  unlocks-revoke: 'Retira un desbloqueo'
  unlocks-clear: 'Retira todos los desbloqueos'
  block-add: 'Vincula el bloque que estás mirando'
  block-remove: 'Desvincula el bloque que estás mirando'
  block-list: 'Muestra los bloques vinculados'
  block-clear: 'Desvincula todos los bloques'
  reload: 'Vuelve a leer todos los archivos del servidor'
  keys-giveall: 'Añade llaves a todos los conectados'
  item-key: 'Entrega llaves como objetos'
  revoke: 'Retira la entrega que llevaba una referencia'
  batch-list: 'Muestra los lotes entregados a un jugador'
  batch-info: 'Muestra cuánto se ha usado de un lote'
  batch-void: 'Anula las llaves de un lote'
  batch-reissue: 'Anula un lote y reenvía sus llaves sin usar'
  reset-player: 'Previsualiza el borrado de las llaves y los desbloqueos de un jugador'
  reset-season: 'Previsualiza el borrado de las llaves y los desbloqueos de todos'
  reset-unlocks: 'Previsualiza el borrado de los desbloqueos de todos'
  reset-confirm: 'Hace una copia y ejecuta el reinicio previsualizado'
