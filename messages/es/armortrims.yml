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
