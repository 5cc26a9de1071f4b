# Los menús en español. Cada entrada es una línea de un archivo de menus/ (un title, un name o una línea de lore),
# escrita tal cual está allí, y su traducción. Una línea que no figura aquí se muestra como está en su menú.
# Puedes cambiar las traducciones y añadir las de tus propias líneas.

# menus/armortrims/crate.yml
'{highlight}&l%keys% %keys:key|keys%': '{highlight}&l%keys% %keys:llave|llaves%'
'{letters}Your patterns and materials: {info}%unlocked_count%{muted}/%catalogue_count%': '{letters}Tus patrones y materiales: {info}%unlocked_count%{muted}/%catalogue_count%'
'{info}&lPrizes and odds': '{info}&lPremios y probabilidades'
'{letters}See every prize with your exact chance.': '{letters}Mira cada premio con tu probabilidad exacta.'
'{error_light}&lClose': '{error_light}&lCerrar'
'{success}&lOpen %amount%': '{success}&lAbrir %amount%'
'{letters}Costs {highlight}%cost%': '{letters}Cuesta {highlight}%cost%'
'{accent}Click to open': '{accent}Haz clic para abrir'
'{muted}&lOpen %amount%': '{muted}&lAbrir %amount%'
'{error_light}You still need %lacking%': '{error_light}Aún necesitas %lacking%'
'{success}&lOpen all': '{success}&lAbrir todo'
'{letters}Opens every key at once, without reels.': '{letters}Usa todas tus llaves de una vez, sin rodillos.'
'{letters}It stops when nothing new can be won.': '{letters}Se detiene si no queda nada nuevo por ganar.'
'{info}&lPut %key_items% key %key_items:item|items% on your account': '{info}&lGuardar %key_items% %key_items:llave|llaves% en tu cuenta'

# menus/armortrims/crate_open.yml
'{highlight}Prizes land on this row': '{highlight}Los premios caen en esta fila'
'{success}Unlocked!': '{success}¡Desbloqueado!'
'{warning}Duplicate: %refunded% back': '{warning}Repetido: recuperas %refunded%'
'{success}&lOpen more': '{success}&lAbrir más'
'{muted}The reels are falling': '{muted}Los rodillos están cayendo'
'{letters_black}You may close this window.': '{letters_black}Puedes cerrar esta ventana.'
'{letters_black}Your prizes are safe.': '{letters_black}Tus premios están a salvo.'
'{accent}Click to skip': '{accent}Haz clic para saltar la animación'
'{accent}Click to wear it': '{accent}Haz clic para ponértelo'

# menus/armortrims/trims.yml
'{primary}&lArmor Trims&r &8» %target_name%': '{primary}&lAdornos&r &8» %target_name%'
'{error_light}&lTake every trim off': '{error_light}&lQuitar todos los adornos'
'{letters}&lBack to the patterns': '{letters}&lVolver a los patrones'
'{letters_black}Now choosing a material for %pattern_name%': '{letters_black}Eligiendo un material para %pattern_name%'
'{secondary}&lFitting room': '{secondary}&lProbador'
'{letters}Try any trim on a mannequin of yourself.': '{letters}Prueba cualquier adorno en tu propio maniquí.'
'{highlight}&lTRIM CRATE': '{highlight}&lCAJA DE ADORNOS'
'{letters}Your collection: {info}%unlocked_count%{muted}/%catalogue_count%': '{letters}Tu colección: {info}%unlocked_count%{muted}/%catalogue_count%'
'{letters}You have {highlight}%keys% %keys:key|keys%': '{letters}Tienes {highlight}%keys% %keys:llave|llaves%'
'{accent}Left-click to trim it': '{accent}Clic izquierdo para adornarla'
'{letters_black}Right-click to strip it': '{letters_black}Clic derecho para quitarle el adorno'
'{success}Choose its trim below': '{success}Elige su adorno abajo'
'{letters}Previous page': '{letters}Página anterior'
'{letters}Next page': '{letters}Página siguiente'
'{accent}Click to choose a material': '{accent}Haz clic para elegir un material'
'{success}Worn as %entry_worn_name%': '{success}Lo llevas como %entry_worn_name%'
'{error_light}Locked: win it in the %crate%': '{error_light}Bloqueado: gánalo en %crate%'
'{letters}Price: {highlight}%price%': '{letters}Precio: {highlight}%price%'
'{accent}Click to buy, or win it in the %crate%': '{accent}Haz clic para comprarlo, o gánalo en %crate%'
'{accent}Click to wear it with %pattern_name%': '{accent}Haz clic para llevarlo con %pattern_name%'
'{accent}Click to take it off': '{accent}Haz clic para quitártelo'

# menus/charms/form.yml
'{accent}Click to choose': '{accent}Haz clic para elegir'
'{success}Chosen': '{success}Elegido'
'{letters}Previous': '{letters}Anterior'
'{letters}Next': '{letters}Siguiente'
'{highlight}&l%remaining% of %budget% points left': '{highlight}&lTe quedan %remaining% de %budget% puntos'
'{success}&lRoll scores': '{success}&lTirar puntuaciones'
'{warning}&lReroll all': '{warning}&lVolver a tirar todo'
'{accent}Click to give these up and roll again': '{accent}Haz clic para descartarlas y tirar de nuevo'
'{letters}From %min% to %max%': '{letters}De %min% a %max%'
'{accent}Left-click to raise, right-click to lower': '{accent}Clic izquierdo para subir, derecho para bajar'
'{letters}Cost of the next point: {highlight}%cost%': '{letters}Coste del siguiente punto: {highlight}%cost%'
'{letters}Points left: {highlight}%remaining%': '{letters}Puntos restantes: {highlight}%remaining%'
'{accent}Left-click to swap for a higher total': '{accent}Clic izquierdo para cambiarlo por un total mayor'
'{accent}Right-click to swap for a lower one': '{accent}Clic derecho para cambiarlo por uno menor'
'{accent}Click for the next option': '{accent}Haz clic para pasar a la siguiente opción'
'{accent}Click to change': '{accent}Haz clic para cambiarlo'
'{primary}&lYour talents': '{primary}&lTus talentos'
'{info}Agility {letters}makes you walk faster.': '{info}Agilidad: {letters}caminas más rápido.'
'{info}Wit {letters}earns more coins in the mine.': '{info}Ingenio: {letters}ganas más monedas en la mina.'
'{info}Luck {letters}earns a little more, and Fortune from 14.': '{info}Suerte: {letters}ganas algo más, y Fortuna desde 14.'
'{error_light}&lCancel': '{error_light}&lCancelar'
'{warning}You have %unspent% unspent %unspent:point|points%.': '{warning}Tienes %unspent% %unspent:punto|puntos% sin gastar.'
'{letters}Raise a score to spend them.': '{letters}Sube una puntuación para gastarlos.'
'{success}&lCreate character': '{success}&lCrear personaje'
'{letters}You can edit it later, but not roll again.': '{letters}Podrás editarlo, pero no volver a tirar.'
'{success}&lSave': '{success}&lGuardar'

# menus/charms/sheet.yml
'{muted}Comes from': '{muted}Viene de'
'{info}&lWalking speed: {highlight}%value%%%': '{info}&lVelocidad al caminar: {highlight}%value%%%'
'{info}&lFortune in the mine: {highlight}%value%': '{info}&lFortuna en la mina: {highlight}%value%'
'{info}&lCoins in the mine: {highlight}%value%%%': '{info}&lMonedas en la mina: {highlight}%value%%%'
'{error_light}&lNo bonuses for now': '{error_light}&lSin bonificaciones por ahora'
'{warning}It has lost its power.': '{warning}Ha perdido su poder.'
'{muted}Room for a charm': '{muted}Hueco para un amuleto'
'{letters}Click one of your charms below to wear it.': '{letters}Haz clic abajo en un amuleto para ponértelo.'
'{accent}Click to edit': '{accent}Haz clic para editar'
'{highlight}&lWin charms': '{highlight}&lGanar amuletos'

# menus/charms/start.yml
'{primary}&lChoose your character': '{primary}&lElige tu personaje'
'{accent}Click to play as this character': '{accent}Haz clic para jugar con este personaje'
'{muted}You can change it later.': '{muted}Podrás cambiarlo más tarde.'
'{info}Walks fastest': '{info}Camina más rápido que nadie'
'{info}Digs with Fortune': '{info}Pica con Fortuna'
'{info}Earns the most coins': '{info}Gana más monedas que nadie'
'{letters}&lMake your own': '{letters}&lCrea el tuyo'
'{letters_black}Spend points on your talents, or roll for them.': '{letters_black}Reparte puntos entre tus talentos, o tira los dados.'

# menus/container.yml
'On display': 'En exposición'

# menus/editor/choice.yml
'{primary}&lWhat does it pay?': '{primary}&l¿Qué paga?'
'{muted}Click to choose. You keep yours.': '{muted}Haz clic para elegirlo. Conservas el tuyo.'
'{letters}Back': '{letters}Volver'
'{letters}Type the name of an item': '{letters}Escribe el nombre de un objeto'

# menus/editor/line.yml
'{letters}Chance: {highlight}%chance%': '{letters}Probabilidad: {highlight}%chance%'
'{muted}Click to change': '{muted}Haz clic para cambiarlo'
'{letters}Amount: {highlight}%amount%': '{letters}Cantidad: {highlight}%amount%'
'{letters}Weight: {highlight}%weight%': '{letters}Peso: {highlight}%weight%'
'{letters}Tier: {highlight}%tier%': '{letters}Rareza: {highlight}%tier%'
'{muted}A label, which changes no odds': '{muted}Una etiqueta, que no cambia las probabilidades'
'{error_light}Delete this line': '{error_light}Borrar esta línea'
'{letters}Back to the table': '{letters}Volver a la tabla'

# menus/editor/table.yml
'{muted}Click to edit, shift and right-click to delete': '{muted}Clic para editar; mayús y clic derecho para borrar'
'{success}Add an item': '{success}Añadir un objeto'
'{success}Add a command': '{success}Añadir un comando'
'{success}Add money': '{success}Añadir dinero'
'{success}Add everything in a container': '{success}Añadir todo lo de un contenedor'
'{letters}Copy this table': '{letters}Copiar esta tabla'
'{letters}Paste %copied% %copied:line|lines%': '{letters}Pegar %copied% %copied:línea|líneas%'
'{error_light}Discard changes and close': '{error_light}Descartar los cambios y cerrar'

# menus/emotes/crate.yml
'{letters}Your emotes: {info}%unlocked_count%{muted}/%catalogue_count%': '{letters}Tus emotes: {info}%unlocked_count%{muted}/%catalogue_count%'

# menus/emotes/crate_open.yml
'{accent}Click to play it': '{accent}Haz clic para hacerlo'

# menus/emotes/emotes.yml
'{primary}&lEmotes&r &8» %category_name%': '{primary}&lEmotes&r &8» %category_name%'
'{primary}&lYour collection': '{primary}&lTu colección'
'{letters}Emotes: {info}%owned_count%{muted}/%catalogue_count%': '{letters}Emotes: {info}%owned_count%{muted}/%catalogue_count%'
'{letters}Favourites: {highlight}%favourites_count%': '{letters}Favoritos: {highlight}%favourites_count%'
'{highlight}&lEMOTE CRATE': '{highlight}&lCAJA DE EMOTES'
'{letters}Earlier tabs': '{letters}Pestañas anteriores'
'{letters}More tabs': '{letters}Más pestañas'
'{info}%category_owned%{muted}/%category_total% yours': '{info}%category_owned%{muted}/%category_total% tuyos'
'{info}%category_total% {muted}starred': '{info}%category_total% {muted}en favoritos'
'{accent}Click to play': '{accent}Haz clic para hacerlo'
'{letters}Right-click to preview': '{letters}Clic derecho para verlo'
'{accent}/emote play %emote_id% \<player>': '{accent}/emote play %emote_id% \<jugador>'
'{error_light}Locked: win it from the crate': '{error_light}Bloqueado: gánalo en la caja'
'{letters}Click to preview': '{letters}Haz clic para verlo'
'{accent}Click to buy it for {highlight}%price%': '{accent}Haz clic para comprarlo por {highlight}%price%'
'{muted}Nothing here yet': '{muted}Aún no hay nada aquí'
'{letters_black}Shift-click an emote to star it.': '{letters_black}Mayús y clic en un emote para hacerlo favorito.'

# menus/loot/found.yml
'{success}You got %amount%': '{success}Has conseguido %amount%'
'{success}Added to your balance': '{success}Añadido a tu saldo'
'{highlight}A surprise': '{highlight}Una sorpresa'

# menus/loot/preview.yml
'{primary}&l%chest%&r &8odds': '{primary}&l%chest%&r &8premios'

# menus/offer.yml
'{primary}&l%crate%&r &8choose one': '{primary}&l%crate%&r &8elige uno'
'{highlight}&lYour prize is one of these': '{highlight}&lTu premio es uno de estos'
'{letters}It is paid for, and waits until you choose.': '{letters}Ya está pagado, y espera a que elijas.'
'{accent}Click to keep it': '{accent}Haz clic para quedártelo'
'{muted}This prize is gone': '{muted}Este premio ya no está'
'{accent}Click to draw another for nothing': '{accent}Haz clic para sortear otro gratis'
'{info}&lDraw again': '{info}&lVolver a sortear'
'{letters}Rerolls left: {highlight}%rerolls%': '{letters}Sorteos restantes: {highlight}%rerolls%'

# menus/openings/cards.yml
'{highlight}&lA face-down card': '{highlight}&lUna carta boca abajo'
'{accent}Click to turn it over': '{accent}Haz clic para darle la vuelta'
'{accent}&lTurn them all': '{accent}&lDarles la vuelta a todas'
'{letters_black}Closing this window does the same.': '{letters_black}Cerrar esta ventana hace lo mismo.'

# menus/openings/strip.yml
'{highlight}Prizes stop here': '{highlight}Los premios se detienen aquí'
'{muted}Still to come': '{muted}Aún por salir'
'{accent}&lSkip': '{accent}&lSaltar la animación'

# menus/overview.yml
'{primary}&lCrates': '{primary}&lCajas'
'{highlight}%keys% %keys:key|keys%': '{highlight}%keys% %keys:llave|llaves%'
'{letters}%keys% %keys:key|keys%': '{letters}%keys% %keys:llave|llaves%'
'{accent}Click to look inside': '{accent}Haz clic para ver qué contiene'

# menus/preview.yml
'{primary}&l%crate%&r &8odds %page%/%pages%': '{primary}&l%crate%&r &8premios %page%/%pages%'
'{highlight}&lYour next opening': '{highlight}&lTu próxima apertura'
'{letters}These are the odds that it is drawn by.': '{letters}Se sortea con estas probabilidades.'
'{error_light}&lBack': '{error_light}&lVolver'
'{letters}Chance: {highlight}%chance% %%': '{letters}Probabilidad: {highlight}%chance% %%'
'{muted}Not in your next draw': '{muted}No entra en tu próximo sorteo'

# menus/rewards/daily.yml
'{primary}&lDaily reward': '{primary}&lPremio diario'
'{highlight}&lStreak: %streak% %streak:day|days%': '{highlight}&lRacha: %streak% %streak:día|días%'
'{success}Today''s reward is ready': '{success}El premio de hoy está listo'
'{letters_black}A missed day starts it again.': '{letters_black}Si faltas un día, vuelve a empezar.'
'{letters}Next reward in %time:time%': '{letters}Próximo premio en %time:time%'
'{success}&lDay %day%': '{success}&lDía %day%'
'{accent}Click to claim': '{accent}Haz clic para recogerlo'
'{muted}&lDay %day%': '{muted}&lDía %day%'
'{success}Claimed': '{success}Recogido'
'{letters}&lDay %day%': '{letters}&lDía %day%'
'{letters_black}Come back every day to reach it': '{letters_black}Vuelve cada día para conseguirlo'
'{letters}Earlier days': '{letters}Días anteriores'
'{letters}Later days': '{letters}Días siguientes'

# menus/rewards/keys.yml
'{primary}&lKey shop': '{primary}&lTienda de llaves'
'{highlight}&lYou have %balance%': '{highlight}&lTienes %balance%'
'{highlight}&l%crate% key': '{highlight}&lLlave de %crate%'
'{letters_black}You have %keys% %keys:key|keys%': '{letters_black}Tienes %keys% %keys:llave|llaves%'
'{accent}Left-click to buy one': '{accent}Clic izquierdo para comprar una'
'{accent}Right-click to buy five': '{accent}Clic derecho para comprar cinco'
'{letters}&l%crate% key': '{letters}&lLlave de %crate%'
'{error_light}You have only %balance%': '{error_light}Solo tienes %balance%'

# menus/rewards/top.yml
'{success}&lOpenings': '{success}&lAperturas'
'{letters}Openings': '{letters}Aperturas'
'{success}&lCollections': '{success}&lColecciones'
'{letters}Collections': '{letters}Colecciones'
'{success}&lVotes': '{success}&lVotos'
'{letters}Votes': '{letters}Votos'
'{success}&lThis week': '{success}&lEsta semana'
'{letters}This week': '{letters}Esta semana'
'{success}&lThis month': '{success}&lEste mes'
'{letters}This month': '{letters}Este mes'
'{success}&lAll time': '{success}&lDesde siempre'
'{letters}All time': '{letters}Desde siempre'
'{highlight}&lYou are #%own_place%': '{highlight}&lEstás en el puesto %own_place%'
'{letters}You are not on this board yet': '{letters}Aún no estás en esta clasificación'

# menus/servers.yml
'{primary}&lChoose a server': '{primary}&lElige un servidor'
'{success}&lSurvival': '{success}&lSupervivencia'
'{accent}Click to join': '{accent}Haz clic para entrar'
'{info}&lCreative': '{info}&lCreativo'
'{highlight}&lMinigames': '{highlight}&lMinijuegos'

# menus/shop/list.yml
'{primary}&l%crate%&r &8shop %page%/%pages%': '{primary}&l%crate%&r &8tienda %page%/%pages%'
'{accent}Click to buy': '{accent}Haz clic para comprar'
'{error_light}You have %balance%': '{error_light}Tienes %balance%'

# menus/summary.yml
'{primary}&l%crate%&r &8prizes %page%/%pages%': '{primary}&l%crate%&r &8resumen %page%/%pages%'
'{highlight}&l%openings% %openings:opening|openings%': '{highlight}&l%openings% %openings:apertura|aperturas%'
'{letters}Prizes: {info}%prizes%': '{letters}Premios: {info}%prizes%'
'{letters}Duplicates: {info}%duplicates%': '{letters}Repetidos: {info}%duplicates%'
'{letters}Keys left: {info}%keys%': '{letters}Llaves restantes: {info}%keys%'
'{letters}Times won: {highlight}%count%': '{letters}Veces que ha salido: {highlight}%count%'

# menus/crates/crate_open.yml
'{success}You won this!': '{success}¡Lo has ganado!'

# Los nombres de config/charms/schemas/adventurer.json
'Adventurer': 'Aventurero'
'Talents': 'Talentos'
'Agility': 'Agilidad'
'Luck': 'Suerte'
'Wit': 'Ingenio'
'Swiftness': 'Rapidez'
'Fortune': 'Fortuna'
'Wealth': 'Riqueza'
'Runner': 'Corredor'
'Prospector': 'Buscador'
'Merchant': 'Mercader'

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

# config/lobby.yml: sidebar, tab-list y boss-bar
'{primary}▍ {letters_black}Rank: {letters}%rank_color%%rank|Player%': '{primary}▍ {letters_black}Rango: {letters}%rank_color%%rank|Jugador%'
'{primary}▍ {letters_black}Keys: {highlight}%keys%': '{primary}▍ {letters_black}Llaves: {highlight}%keys%'
'{primary}▍ {letters_black}Balance: {highlight}%balance%': '{primary}▍ {letters_black}Saldo: {highlight}%balance%'
'{primary}▍ {letters_black}Streak: {success}%streak% %streak:day|days%': '{primary}▍ {letters_black}Racha: {success}%streak% %streak:día|días%'
'{primary}▍ {letters_black}Online: {info}%online%': '{primary}▍ {letters_black}En línea: {info}%online%'
'{letters_black}Online: {letters}%online%{muted}/%max_players%': '{letters_black}En línea: {letters}%online%{muted}/%max_players%'
'{letters_black}  Click a crate, or type {secondary}/help  ': '{letters_black}  Haz clic en una caja o escribe {secondary}/help  '
'{letters}Welcome, {highlight}%player%{letters}!': '{letters}¡Hola, {highlight}%player%{letters}!'
'{letters}Click a crate to spend your keys': '{letters}Haz clic en una caja para usar tus llaves'
'{letters}Daily reward: {success}%daily%': '{letters}Premio diario: {success}%daily%'

# Hologramas y NPC de config/lobby.yml
'{primary}&lWelcome, %player%!': '{primary}&l¡Hola, %player%!'
'{letters}Click a crate to open it': '{letters}Haz clic en una caja para abrirla'
'{letters}Walk into the portal': '{letters}Entra en el portal'
'{highlight}↓ The mine is behind you ↓': '{highlight}↓ La mina está detrás de ti ↓'
'{highlight}&lThe Mine': '{highlight}&lLa Mina'
'{letters}Dig for coins': '{letters}Pica y gana monedas'
'{primary}&lMost crates opened': '{primary}&lMás cajas abiertas'
'{primary}&lServers': '{primary}&lServidores'
'{letters}Click to choose': '{letters}Clic para elegir'
'{highlight}&lDaily reward': '{highlight}&lPremio diario'
'{primary}&lCreative': '{primary}&lCreativo'
'{primary}&lMinigames': '{primary}&lMinijuegos'
'{letters}Click to join': '{letters}Clic para entrar'

# config/lobby.yml: los rangos, las entradas y los anuncios
'Moderator': 'Moderador'
'Member': 'Miembro'
'{muted}[{success}+{muted}] {highlight}%player% {letters}is here for the first time. Welcome!': '{muted}[{success}+{muted}] {highlight}%player% {letters}entra por primera vez. ¡Te damos la bienvenida!'
'{accent}Tip {muted}» {letters}Click a crate to see its prizes and spend your keys.': '{accent}Consejo {muted}» {letters}Haz clic en una caja para ver sus premios y gastar tus llaves.'
'{accent}Tip {muted}» {letters}Ready to play? Choose a server with <click:run_command:/servers>{highlight}/servers</click>{letters}.': '{accent}Consejo {muted}» {letters}¿Quieres jugar? Elige un servidor con <click:run_command:/servers>{highlight}/servers</click>{letters}.'
'{accent}Tip {muted}» {letters}Write to a friend in private with {highlight}/msg{letters}.': '{accent}Consejo {muted}» {letters}Escribe a alguien en privado con {highlight}/msg{letters}.'

# config/lobby.yml: resource-pack
'{letters}This pack shows the keys and prizes of this server.': '{letters}Este paquete muestra las llaves y los premios de este servidor.'
