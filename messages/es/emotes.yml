# Lo que dice la caja de emotes. Aquí también se puede cambiar cualquier otro mensaje de crates.yml.
# Un mensaje vacío no se envía. %emote% y %reward% son lo mismo.
prefix: '{primary}&lEmotes&r {muted}» '

crate-won: '%prefix%{letters}¡Has ganado el emote %emote% {muted}(%tier%{muted}){letters}!'
crate-duplicate: '%prefix%{letters}Ya conocías %emote%{letters}: recuperas {highlight}%refund% %refund:llave|llaves%{letters}.'
crate-no-keys: '%prefix%{error_light}Eso cuesta %amount% %amount:llave|llaves% y tienes %keys%.'
crate-busy: '%prefix%{error_light}Espera a que terminen de caer tus rodillos.'
crate-empty: '%prefix%{error_light}No hay emotes en la caja.'
crate-disabled: '%prefix%{error_light}La caja de emotes está cerrada.'

# Los mensajes sobre un emote tienen %emote%, %id% y %tier%.
playing: '%prefix%{letters}Haciendo %emote%{letters}.'
cancelled: '%prefix%{letters}Emote detenido.'
# Sobre la barra de objetos mientras dura.
hint:
  playing: '%emote% {muted}· {letters}muévete, agáchate o haz clic para parar'
  preview: '{letters}Vista previa de %emote% {muted}· {letters}agáchate o haz clic para volver'

unknown-emote: '%prefix%{error_light}No existe el emote "%id%". /emote list muestra los tuyos.'
unknown-emote-near: '%prefix%{error_light}No existe el emote "%id%". ¿Querías decir "%suggestion%"?'
emote-empty: '%prefix%%emote% {error_light}aún no tiene movimientos. Avisa a un administrador.'
emote-locked: '%prefix%{error_light}Todavía no tienes %emote%{error_light}. <click:run_command:/emote preview %id%>{accent}[Ver]</click>'
already-playing: '%prefix%{error_light}%player% ya está haciendo un emote.'
not-playing: '%prefix%{error_light}No estás haciendo ningún emote.'
wrong-world: '%prefix%{error_light}Los emotes están desactivados en este mundo.'
on-cooldown: '%prefix%{error_light}%player% podrá hacer %emote% {error_light}en %time:time%.'

# En estos, %player% es la otra persona de la pareja.
needs-partner: '%prefix%%emote% {error_light}es cosa de dos: <click:suggest_command:"/emote play %id% ">{accent}/emote play %id% \<jugador></click>'
not-a-duet: '%prefix%%emote% {error_light}es para un solo jugador. Quita el nombre.'
partner:
  too-far: '%prefix%{error_light}%player% está demasiado lejos. Acércate.'
  busy: '%prefix%{error_light}%player% está haciendo otro emote.'
  cannot: '%prefix%{error_light}%player% no puede hacer %emote% {error_light}ahora. Hace falta que lo tengan los dos.'
invite:
  sent: '%prefix%{letters}Has invitado a {highlight}%player% {letters}a %emote%{letters}.'
  received: '%prefix%{highlight}%player% {letters}te invita a %emote%{letters}. <click:run_command:/emote accept %player%>{success}[Aceptar]</click> <click:run_command:/emote decline %player%>{error_light}[Rechazar]</click>'
  pending: '%prefix%{error_light}%player% ya tiene tu invitación.'
  expired: '%prefix%{letters}La invitación a %emote% {letters}con {highlight}%player% {letters}ha caducado.'
  declined: '%prefix%{highlight}%player% {letters}ha rechazado tu invitación.'
  refused: '%prefix%{letters}Has rechazado la invitación de {highlight}%player%{letters}.'
  none: '%prefix%{error_light}No tienes esa invitación.'
  self: '%prefix%{error_light}No puedes invitarte a ti.'

list:
  header: '%prefix%{letters}Tienes {highlight}%amount% {letters}de %catalogue_count% emotes:'
  entry: '<click:run_command:/emote play %id%>{muted}- %emote% {muted}(%id%)</click>'
  empty: '%prefix%{letters}Aún no tienes emotes. Gana uno con <click:run_command:/emote crate>{accent}/emote crate</click>{letters}.'
favourite:
  added: '%prefix%%emote% {letters}ya está en tus favoritos.'
  removed: '%prefix%%emote% {letters}ya no está en tus favoritos.'
favourites:
  cleared: '%prefix%{letters}%amount% %amount:favorito borrado|favoritos borrados%.'
  empty: '%prefix%{error_light}No hay favoritos que borrar.'
  full: '%prefix%{error_light}Tienes %amount% favoritos, que es el máximo. Quita uno primero.'
  failed: '%prefix%{error_light}Ahora no se pueden guardar los favoritos, así que nada ha cambiado.'

# Palabras para los placeholders de menus/emotes/emotes.yml.
menu:
  favourites: 'Favoritos'
  all: 'Todos'
  tab-open: '{success}Estás aquí'
  tab-closed: '{accent}Clic para abrir'
  favourite-on: '{highlight}★ Favorito {muted}(mayús + clic para quitarlo)'
  favourite-off: '{muted}☆ Mayús + clic para añadirlo a favoritos'
  kind-solo: 'Individual'
  kind-duet: 'Dúo'

admin:
  playing: '%prefix%{highlight}%player% {letters}está haciendo %emote%{letters}.'
  previewing: '%prefix%{highlight}%player% {letters}está viendo la vista previa de %emote%{letters}.'
  cancelled: '%prefix%{letters}Emote de {highlight}%player% {letters}detenido.'
  cancelled-all: '%prefix%{letters}%amount% %amount:emote detenido|emotes detenidos%.'
  not-playing: '%prefix%{error_light}%player% no está haciendo ningún emote.'
  menu-opened: '%prefix%{letters}Abierta la colección de {highlight}%player%{letters}.'

help:
  collection: 'Ver tus emotes'
  play: 'Hacer un emote, o invitar a alguien a un dúo'
  cancel: 'Detener tu emote'
  accept: 'Aceptar una invitación a un dúo'
  decline: 'Rechazar una invitación a un dúo'
  preview: 'Ver cualquier emote sin que nadie más lo vea'
  list: 'Listar los emotes que tienes'
  favourite: 'Añadir un emote a favoritos, o quitarlo'
  favourites: 'Ver tus emotes favoritos'
  favourites-clear: 'Borrar tus emotes favoritos'
  force: 'Hacer que un jugador haga un emote, aunque no lo tenga'
  cancel-others: 'Detener el emote de un jugador, o todos'
  preview-other: 'Mostrar a un jugador la vista previa de un emote'
  menu-open: 'Abrir la colección de emotes a un jugador'
  favourites-clear-other: 'Borrar los emotes favoritos de un jugador'
