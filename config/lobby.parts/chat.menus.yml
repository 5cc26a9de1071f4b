
# config/lobby.yml: los rangos, las entradas y los anuncios
'Moderator': 'Moderador'
'Member': 'Miembro'
'{muted}[{success}+{muted}] {highlight}%player% {letters}is here for the first time. Welcome!': '{muted}[{success}+{muted}] {highlight}%player% {letters}entra por primera vez. ¡Te damos la bienvenida!'
'{accent}Tip {muted}» {letters}Click a crate to see its prizes and spend your keys.': '{accent}Consejo {muted}» {letters}Haz clic en una caja para ver sus premios y gastar tus llaves.'
'{accent}Tip {muted}» {letters}Ready to play? Choose a server with <click:run_command:/servers>{highlight}/servers</click>{letters}.': '{accent}Consejo {muted}» {letters}¿Quieres jugar? Elige un servidor con <click:run_command:/servers>{highlight}/servers</click>{letters}.'
'{accent}Tip {muted}» {letters}Write to a friend in private with {highlight}/msg{letters}.': '{accent}Consejo {muted}» {letters}Escribe a alguien en privado con {highlight}/msg{letters}.'
