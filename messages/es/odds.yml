# Las respuestas de odds y stats. %rate% es la proporción de una recompensa en muchas tiradas, con garantía si la caja la tiene.
odds:
  header: '{primary}&lProbabilidades de %crate%'
  reward: '{info}%reward% {muted}(%tier%) {letters}%chance%'
  with-pity: '{info}%reward% {muted}(%tier%) {letters}%chance%, y %rate% a la larga con la garantía'
  prizes: '{letters}Una apertura da %amount% premios. Estas cifras son de cada sorteo.'
  alternative: '{info}%alternative% {letters}sustituye a {info}%reward% {letters}cuando un jugador la tiene vetada o ha llegado a su límite.'
  varies: '{muted}Estas cifras no cuentan límites, recompensas vetadas ni duplicados, que en esta caja cambian las probabilidades de algunos jugadores.'
  none: '{error_light}En la caja "%id%" no se puede ganar nada, así que no tiene probabilidades.'

stats:
  header: '{primary}&l%draws% %draws:tirada|tiradas% de %crate%'
  header-player: '{primary}&l%draws% %draws:tirada|tiradas% de %player% en %crate%'
  reward: '{info}%reward% {letters}%count%, es decir %drawn% {muted}(se espera %rate%)'
  fit: '{letters}La chi cuadrado es %value%; unas tiradas justas dan cerca de %fair%.'
  tier: '{letters}Nivel {info}%tier%{letters}: %count%, frente a %expected% de media. Suerte %luck%.'
  retired: '{muted}No se cuentan: %draws% %draws:tirada|tiradas% de recompensas que la caja ya no tiene.'

help:
  odds: 'Muestra las probabilidades de una caja, y las proporciones a la larga con la garantía'
  stats: 'Compara las tiradas de una caja con sus probabilidades'
  stats-since: 'Lo mismo, desde un día'
  stats-player: 'Muestra la suerte de un jugador, desde un día'
