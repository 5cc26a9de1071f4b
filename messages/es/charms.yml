# Lo que dicen la caja de amuletos y /character. Aquí también se puede cambiar cualquier mensaje de crates.yml.
# Un mensaje vacío no se envía.
prefix: '{primary}&lAmuletos&r {muted}» '

# Crear y editar un personaje.
created: '%prefix%{letters}Tu personaje está listo. Ponte amuletos para mejorarlo.'
edited: '%prefix%{letters}Tu personaje se ha guardado.'
unspent: '%prefix%{warning}Tienes %unspent% %unspent:punto|puntos% sin gastar. Úsalos con {highlight}/character edit{warning}.'
roll-too-late: '%prefix%{error_light}Las puntuaciones solo se tiran al crear el personaje.'
scores-over-budget: '%prefix%{error_light}No tienes puntos suficientes. Baja antes otra puntuación de %pool%.'
scores-not-rolled: '%prefix%{error_light}Tira antes tus puntuaciones de %pool%, o elige otro método.'
scores-invalid: '%prefix%{error_light}Tus puntuaciones de %pool% no valen con este método. Elígelo de nuevo o vuelve a tirar. {muted}(%code%)'
input-type: '%prefix%{letters}Para rellenar %input%, escribe {highlight}/character set %id% {letters}y tu texto.'
input-missing: '%prefix%{error_light}Rellena antes %input%.'
input-unknown: '%prefix%{error_light}Un personaje no tiene nada llamado %input%.'
input-is-score: '%prefix%{error_light}%input% es una puntuación. Cámbiala en el menú.'
input-range: '%prefix%{error_light}%input% debe ser un número de %min% a %max%.'
input-option: '%prefix%{error_light}%input% debe ser una de estas opciones: %options%.'
input-text: '%prefix%{error_light}%input% debe ser una sola línea corta.'

# Ponerse y quitarse amuletos.
worn: '%prefix%{letters}Te has puesto {highlight}%charm%{letters}.'
taken-off: '%prefix%{letters}Te has quitado {highlight}%charm%{letters}.'
no-character: '%prefix%{error_light}Crea antes tu personaje con /character.'
wear-same-name: '%prefix%{error_light}Ya llevas %name%, y llevar dos no serviría de nada.'
wear-cap: '%prefix%{error_light}%kind%: solo puedes llevar %max% a la vez. Quítate uno para ponerte %charm%.'
wear-full: '%prefix%{error_light}Solo puedes llevar %max% %max:amuleto|amuletos%. Quítate uno para ponerte %charm%.'
wear-retired: '%prefix%{error_light}Ese amuleto ha perdido su poder y no se puede llevar.'

# Cuando lo impide otra cosa.
locked: '%prefix%{error_light}Aquí no puedes tener un personaje.'
stale: '%prefix%{error_light}Tu personaje cambió mientras tanto y no se hizo nada. Inténtalo de nuevo.'
not-saved: '%prefix%{error_light}No se pudo guardar y nada ha cambiado: %cause%'
unreadable: '%prefix%{error_light}No se puede leer tu personaje. Avisa a un administrador: %cause%'
rule-failed: '%prefix%{error_light}La regla %rule% falla. Avisa a un administrador.'

# Palabras de los menús.
method-standard-array-name: 'Lista estándar'
method-standard-array-about: 'Reparte %values% como quieras.'
method-point-buy-name: 'Compra de puntos'
method-point-buy-about: 'Compra puntuaciones de %min% a %max% con %budget% puntos.'
method-budget-name: 'Total compartido'
method-budget-about: 'Puntuaciones de %min% a %max% que suman %budget% como mucho.'
method-manual-name: 'Elección libre'
method-manual-about: 'Cualquier puntuación de %min% a %max%.'
method-roll-name: 'Dados'
method-roll-about: 'El servidor tira puntuaciones de %min% a %max% y tú las repartes.'
form-create: 'Crear personaje'
form-save: 'Guardar'
roll-line: '{highlight}%total% {muted}con los dados {letters}%dice% {muted}&m%dropped%'
sheet-field: '{letters}%label%: {highlight}%value%'
sheet-charm: '{muted}  %label% {success}%value%'
sheet-start: '{letters}Fijado al crear el personaje'
sheet-limit: '{warning}En su límite; sería %value%'

# Para el administrador.
sent: '{success}Enviado a %player%: %amount% %charm%.'
sent-held: '{success}Guardado para %player%, que nunca ha entrado: %amount% %charm%.'
unknown-charm: '{error_light}La caja no tiene el amuleto %charm%.'
unknown-charm-near: '{error_light}La caja no tiene el amuleto %charm%. ¿Querías decir %suggestion%?'

help-character: 'Tu personaje y sus amuletos'
help-character-edit: 'Cambia tus puntuaciones'
help-character-set: 'Rellena un texto de tu personaje'
help-charm-give: 'Envía amuletos a un jugador'
