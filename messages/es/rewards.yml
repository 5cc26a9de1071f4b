# Lo que dicen el premio diario, los votos, la tienda de llaves y las clasificaciones. Un mensaje vacío no se envía. %time% va en segundos.
prefix: '{primary}&lPremios&r {muted}» '
failed: '%prefix%{error_light}No ha funcionado, y puedes volver a intentarlo: %cause%'

# Las partes de un premio.
part:
  keys: '%amount% %amount:llave|llaves% de %crate%'
  items: '%amount% × %item%'
  other: 'una sorpresa'

daily:
  reminder: '%prefix%{letters}Tu premio diario está listo. <click:run_command:/daily claim>{success}[Recógelo]</click> {muted}o mira /daily'
  claimed: '%prefix%{letters}Día {highlight}%streak%{letters}: recibes {highlight}%reward%{letters}. ¡Vuelve mañana!'
  welcome: '%prefix%{letters}Y un regalo de bienvenida: {highlight}%reward%{letters}.'
  waiting: '%prefix%{warning}Ya tienes el premio de hoy. El próximo estará listo en %time:time%.'
  off: '%prefix%{letters}Este servidor no tiene premio diario.'
  # Lo que se lee en %daily%.
  ready: '{success}¡Listo!'
  later: '{muted}En %time:time%'
  refused: '%prefix%{error_light}No se ha podido pagar tu premio diario, así que sigue siendo tuyo. Avisa a un admin.'

vote:
  header: '%prefix%{letters}Vota por este servidor y gana premios:'
  link: '  {muted}• <click:open_url:%url%>{letters}%site% {info}<u>%url%</u></click>'
  no-links: '%prefix%{letters}Este servidor aún no tiene enlaces para votar. Pregunta al equipo dónde votar, y mira <click:run_command:/daily>{info}/daily</click> {letters}mientras tanto.'
  streak: '{letters}Tu racha es de {highlight}%streak% {letters}%streak:día|días%. Vota %left% más y gana {highlight}%reward%{letters}.'
  party: '{letters}Fiesta de votos: {highlight}%votes%/%goal%{letters}. Quien vote para lograrla recibe {highlight}%reward%{letters}.'
  streak-paid: '%prefix%{letters}Has votado {highlight}%streak% {letters}%streak:día seguido|días seguidos%, y recibes {highlight}%reward%{letters}.'
  party-begins: '[sound:UI_TOAST_CHALLENGE_COMPLETE|0.5|1]%prefix%{accent}&l¡Fiesta de votos!&r {letters}Hay premio para quienes votaron para lograrla.'
  party-paid: '%prefix%{letters}Ayudaste a lograr una fiesta de votos, y recibes {highlight}%reward%{letters}.'

shop:
  bought: '[sound:ENTITY_EXPERIENCE_ORB_PICKUP|0.6|1.2]%prefix%{letters}Has comprado {highlight}%amount% %amount:llave|llaves% de %crate% {letters}por %price%.'
  not-enough: '%prefix%{error_light}Eso cuesta %price%, y tienes %balance%.'
  not-sold: '{error_light}No se venden llaves de "%crate%". Mira /keys shop.'
  too-many: '{error_light}Eso costaría más de lo que nadie puede tener.'
  empty: '{error_light}No hay llaves a la venta.'

# Siguen a "no tienes llaves".
hint:
  daily: '  {muted}• {letters}El día %day% de <click:run_command:/daily>{info}/daily</click> {letters}da estas llaves.'
  shop: '  {muted}• {letters}Compra una por %price% en <click:run_command:/keys shop>{info}/keys shop</click>{letters}.'
  vote: '  {muted}• {letters}Sigue votando con <click:run_command:/vote>{info}/vote</click> {letters}para ganarlas.'

top:
  header: '{primary}&l%board%&r{muted}, %period%'
  row: '{muted}%place%. {letters}%player% {highlight}%score:comma%'
  empty: '{letters}%board%, %period%: todavía nadie.'
  usage: '{error_light}Elige openings, collections o votes, y luego week, month o all.'
  openings: 'Aperturas'
  collections: 'Colecciones'
  votes: 'Votos'
  week: 'esta semana'
  month: 'este mes'
  all: 'desde siempre'

# En el markdown de Discord, en una línea, y en el idioma del servidor.
discord:
  win: ':tada: ¡**%player%** ha ganado **%reward%** en %crate%!'
  store: ':shopping_cart: **%player%** ha recibido %goods% de %store%.'
  shop: ':coin: **%player%** ha comprado %goods%.'
  more: '…y %amount% más.'
  fault: ':warning: Fallo en **%subject%**: %cause%'
  deliveries: ':warning: %amount% %amount:entrega espera|entregas esperan% a un administrador. Ejecuta `deliveries failed`.'
  storage: ':warning: El almacenamiento falló durante cerca de %time:time%, y ya funciona: %cause%'

help:
  daily: 'Ver tus premios diarios'
  daily-claim: 'Recoger el premio de hoy'
  vote: 'Ver dónde votar, y qué se gana'
  keys-shop: 'Ver las llaves a la venta'
  keys-buy: 'Comprar llaves'
  top: 'Ver quién ha abierto, coleccionado o votado más'
