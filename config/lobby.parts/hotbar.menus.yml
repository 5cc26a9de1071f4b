
# config/lobby.yml: the hotbar and the commands
'{primary}&lServers &r{muted}(right-click)': '{primary}&lServidores &r{muted}(clic derecho)'
'{highlight}&lCrates &r{muted}(right-click)': '{highlight}&lCajas &r{muted}(clic derecho)'
'{info}&lCosmetics &r{muted}(right-click)': '{info}&lCosméticos &r{muted}(clic derecho)'
'{success}&lPlayers shown &r{muted}(right-click)': '{success}&lJugadores visibles &r{muted}(clic derecho)'
'{error}&lPlayers hidden &r{muted}(right-click)': '{error}&lJugadores ocultos &r{muted}(clic derecho)'
'Read the rules': 'Lee las reglas'
'Visit our store': 'Visita nuestra tienda'

# menus/cosmetics.yml
'{primary}&lCosmetics': '{primary}&lCosméticos'
'{highlight}&lYour emotes': '{highlight}&lTus emotes'
'{letters}Dance, wave and show off': '{letters}Baila, saluda y presume'
'{info}&lYour armor trims': '{info}&lTus adornos de armadura'
'{letters}Change how your armor looks': '{letters}Cambia el aspecto de tu armadura'
'{success}&lYour charms': '{success}&lTus amuletos'
'{letters}Your character and what it wears': '{letters}Tu personaje y lo que lleva'

# menus/rules.yml
'{primary}&lRules': '{primary}&lReglas'
'{success}&lBe kind': '{success}&lSé amable'
'{letters}No insults, threats or harassment': '{letters}Sin insultos, amenazas ni acoso'
'{info}&lKeep the chat clean': '{info}&lCuida el chat'
'{letters}No spam and no advertising': '{letters}Sin spam ni publicidad'
'{highlight}&lPlay fair': '{highlight}&lJuega limpio'
'{letters}No cheats, and report the bugs you find': '{letters}Sin trampas, y avisa de los fallos que encuentres'

# menus/servers.yml: each server's status
'{letters}Status: %status.survival%': '{letters}Estado: %status.survival%'
'{letters}Players: {highlight}%players.survival%': '{letters}Jugadores: {highlight}%players.survival%'
'{letters}Status: %status.creative%': '{letters}Estado: %status.creative%'
'{letters}Players: {highlight}%players.creative%': '{letters}Jugadores: {highlight}%players.creative%'
'{letters}Status: %status.minigames%': '{letters}Estado: %status.minigames%'
'{letters}Players: {highlight}%players.minigames%': '{letters}Jugadores: {highlight}%players.minigames%'
