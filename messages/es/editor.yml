# Lo que el editor de tablas de botín dice a un administrador.
prefix: '{primary}&lEditor&r {muted}» '

ask:
  item: '%prefix%{letters}Escribe un objeto en el chat, como DIAMOND o SPLASH:HEALING, o escribe cancelar.'
  command: '%prefix%{letters}Escribe el comando en el chat sin la barra, o escribe cancelar. %%player%% es quien gana.'
  amount: '%prefix%{letters}Escribe el mínimo y el máximo en el chat, como 1 5, o escribe cancelar.'
  weight: '%prefix%{letters}Escribe el peso en el chat, como 25 o 0.5, o escribe cancelar.'
  tier: '%prefix%{letters}Escribe la rareza en el chat, o - para ninguna, o escribe cancelar.'
  container: '%prefix%{letters}Haz clic izquierdo en un contenedor, o escribe cancelar.'

refused: '%prefix%{error_light}Esa línea no se puede usar: %cause%'
no-contents: '%prefix%{error_light}Ese bloque no contiene objetos.'
added: '%prefix%{success}%amount% %amount:línea añadida|líneas añadidas%.'
added-some: '%prefix%{warning}%amount% %amount:línea añadida|líneas añadidas%; esta tabla no admite %skipped%.'
copied: '%prefix%{success}%amount% %amount:línea copiada|líneas copiadas%. Pega en cualquier editor.'
resumed: '%prefix%{letters}Tus cambios sin guardar siguen aquí.'
set-aside: '%prefix%{warning}No habías guardado %title%, así que esa es ahora la tabla que puedes pegar.'
saved: '%prefix%{success}Se guardó %title% con %amount% %amount:línea|líneas%.'
not-allowed: '%prefix%{error_light}Ya no tienes permiso para guardar esta tabla.'
file-changed: '%prefix%{error_light}No se guardó nada, porque esta tabla ha cambiado en %file%. Usa /reload y ábrela de nuevo.'
file-failed: '%prefix%{error_light}No se guardó nada en %file%: %cause%'
