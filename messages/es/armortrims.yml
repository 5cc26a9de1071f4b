# Lo que dice la caja de adornos. Aquí también se puede cambiar cualquier otro mensaje de crates.yml.
# Un mensaje vacío no se envía.
prefix: '{primary}&lAdornos&r {muted}» '

crate:
  won: '%prefix%{letters}¡Has ganado %reward% {muted}(%tier%{muted}){letters}!'
  duplicate: '%prefix%{letters}Ya tenías %reward%{letters}: recuperas {highlight}%refund% %refund:llave|llaves%{letters}.'
  no-keys: '%prefix%{error_light}Eso cuesta %amount% %amount:llave|llaves% y tienes %keys%.'
  busy: '%prefix%{error_light}Espera a que terminen de caer tus rodillos.'
  empty: '%prefix%{error_light}No hay adornos en la caja.'
  disabled: '%prefix%{error_light}La caja de adornos está cerrada.'

# El nombre y la descripción de un premio, en el idioma del servidor. %name% viene de trims.yml.
crate-pattern-name: 'Patrón %name%'
crate-pattern-description: 'La forma de un adorno. Combínalo con cualquier material.'
crate-material-name: 'Material %name%'
crate-material-description: 'El color de un adorno. Combínalo con cualquier patrón.'

# Palabras del menú de adornos.
menu:
  full-set: 'Conjunto entero'
  helmet: 'Casco'
  chestplate: 'Peto'
  leggings: 'Grebas'
  boots: 'Botas'
  empty: 'Sin adorno'
  mixed: 'Varios'
  # El nombre de un adorno entero (%trim%), en el idioma del servidor.
  custom-name: '%pattern% de %material%'
  disabled: '%prefix%{error_light}Aquí los adornos se ponen con objetos, no desde un menú.'

# Objetos, en el idioma del servidor.
trim-item:
  name: '{primary}&lAdorno %trim%'
  lore: '{letters}Cógelo y haz clic con él sobre una pieza de armadura.'
remover-item:
  name: '{primary}&lQuitaadornos'
  lore: '{letters}Cógelo y haz clic con él sobre una armadura adornada.'
display-armor:
  name: '{primary}%trim%'
  lore: '{letters_black}Es solo un aspecto. Cámbialo con /armortrim.'
armor-lore: '{letters_black}Adorno: {letters}%trim%'

# Para el jugador.
applied: '%prefix%{letters}Has puesto el adorno {highlight}%trim% {letters}en esa armadura.'
applied-hidden: '%prefix%{letters}Has puesto el adorno {highlight}%trim% {letters}en esa armadura. Se te verá cuando tengas su patrón y su material.'
removed: '%prefix%{letters}Has quitado el adorno {highlight}%trim%{letters}.'
given: '%prefix%{letters}Te han enviado {highlight}%amount% {letters}%amount:adorno|adornos% {highlight}%trim%{letters}.'
given-remover: '%prefix%{letters}Te han enviado {highlight}%amount% {letters}quitaadornos.'
not-armor: '%prefix%{error_light}Eso solo sirve en un casco, un peto, unas grebas o unas botas de verdad.'
already-trimmed: '%prefix%{error_light}Esa armadura ya tiene un adorno. Quítalo antes con un quitaadornos.'
no-trim: '%prefix%{error_light}Esa armadura no tiene ningún adorno que quitar.'
inventory-full: '%prefix%{error_light}Haz sitio antes para el adorno.'
items-disabled: '%prefix%{error_light}Aquí los adornos se eligen en /armortrim, así que este objeto no hace nada.'
feature-locked: '%prefix%{error_light}No puedes usar eso.'
trim-locked: '%prefix%{error_light}Necesitas tanto el patrón como el material de %trim%.'
trim-failed: '%prefix%{error_light}Ahora mismo no se puede guardar, así que nada ha cambiado.'

# Para el administrador.
sent: '{success}Envío a %player%: %amount% %amount:adorno|adornos% %trim%.'
sent-remover: '{success}Envío a %player%: %amount% quitaadornos.'
sent-held: '{success}%player% nunca ha entrado. Se guarda para su primera conexión: %amount% %amount:objeto|objetos%.'
trim-set: '{success}%player% lleva ahora %trim% (%piece%).'
cleared: '{success}%player% ya no lleva adorno (%piece%).'
nothing-changed: '{letters}%player% no llevaba ningún adorno ahí.'
refreshed: '{success}Se ha vuelto a dibujar la armadura de %amount% %amount:jugador|jugadores%.'
menu-opened: '{success}Menú de adornos abierto para %player%.'
menu-not-opened: '{error_light}%player% no puede usar el menú de adornos: el modo es "item" o le falta el permiso.'
unknown-trim: '{error_light}No existe el adorno "%trim%". Un adorno es un patrón y un material de trims.yml, como tide/gold.'
unknown-trim-near: '{error_light}No existe el adorno "%trim%". ¿Querías decir "%suggestion%"?'
unknown-piece: '{error_light}"%piece%" no es helmet, chestplate, leggings, boots ni set.'
item-too-large: '{error_light}El nombre y la descripción de ese objeto no caben en un objeto. Acórtalos.'

# El vestidor.
wardrobe:
  title: '{secondary}&lVestidor'
  hint: '{letters_black}Haz clic para probar. Agáchate para salir.'
  patterns: '{letters}Patrones'
  materials: '{letters}Materiales'
  save: '&f&lGUARDAR'
  saved: '{muted}GUARDADO'
  buy: '&f&lCOMPRAR Y GUARDAR'
  confirm: '&f&lCONFIRMAR'
  locked: '{error_light}BLOQUEADO'
  total: '{letters}Total: {highlight}%price%'
  revert: '{letters}DESHACER'
  leave: '{letters}SALIR'
  # Bajo el título, para el botón al que se apunta.
  about:
    owned: '%reward%  %tier%  {success}Tuyo'
    for-sale: '%reward%  %tier%  {highlight}%price%'
    locked: '%reward%  %tier%  {error_light}Bloqueado'
    piece: '{letters}Elegir para: {highlight}%piece%'
    strip: '{letters}Quitar el adorno'
    turn: '{letters}Girar el maniquí'
    armor: '{letters}Probarlo en otra armadura'
    crate: '{letters}Abrir %crate%: {highlight}%keys% %keys:llave|llaves%'
  # En el chat.
  stored: '%prefix%{success}Tus adornos están guardados.'
  no-room: '%prefix%{letters}Aquí no cabe el vestidor, así que este es el menú.'
  empty: '%prefix%{error_light}No hay adornos que probar.'

help:
  trim-menu: 'Elige los adornos que llevas'
  trim-wardrobe: 'Pruébate adornos en el vestidor'
  trim-give: 'Envía adornos como objetos a un jugador'
  trim-remover: 'Envía quitaadornos a un jugador'
  trim-set: 'Pone un adorno a un jugador, lo tenga o no'
  trim-clear: 'Quita a un jugador los adornos que eligió'
  trim-open: 'Abre el menú de adornos a un jugador'
  trim-refresh: 'Vuelve a dibujar las armaduras'

# Un adorno es un patrón y un material. Esto es para quien gana y solo tiene uno de los dos.
needs:
  pattern: '%prefix%{letters}Para llevar un adorno aún te falta un {highlight}patrón{letters}. Salen en la misma caja.'
  material: '%prefix%{letters}Para llevar un adorno aún te falta un {highlight}material{letters}. Salen en la misma caja.'
# %next_step% bajo un premio de los rodillos.
next-step:
  pattern: '{warning}Gana también un patrón y podrás llevarlo'
  material: '{warning}Gana también un material y podrás llevarlo'
  wear: '{accent}Haz clic para ponértelo'
