# Lo que dice la caja de emotes. Aquí también se puede cambiar cualquier otro mensaje de crates.yml.
# Un mensaje vacío no se envía. %emote% y %reward% son lo mismo.
prefix: '{primary}&lEmotes&r {muted}» '

crate-won: '%prefix%{letters}¡Has ganado el emote %emote% {muted}(%tier%{muted}){letters}!'
crate-duplicate: '%prefix%{letters}Ya conocías %emote%{letters}: recuperas {highlight}%refund% %refund:llave|llaves%{letters}.'
crate-no-keys: '%prefix%{error_light}Eso cuesta %amount% %amount:llave|llaves% y tienes %keys%.'
crate-busy: '%prefix%{error_light}Espera a que terminen de caer tus rodillos.'
crate-empty: '%prefix%{error_light}No hay emotes en la caja.'
crate-disabled: '%prefix%{error_light}La caja de emotes está cerrada.'
