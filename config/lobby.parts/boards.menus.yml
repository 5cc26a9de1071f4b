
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
