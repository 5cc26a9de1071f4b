# What the daily reward, votes, the key shop and the leaderboards say. An empty message is not sent. %time% is in seconds.
prefix: '{primary}&lRewards&r {muted}» '
failed: '%prefix%{error_light}That did not work, and you can try again: %cause%'

# The parts of a reward.
part:
  keys: '%amount% %crate% %amount:key|keys%'
  items: '%amount% × %item%'
  other: 'a surprise'

daily:
  reminder: '%prefix%{letters}Your daily reward is ready. <click:run_command:/daily claim>{success}[Claim it]</click> {muted}or see /daily'
  claimed: '%prefix%{letters}Day {highlight}%streak%{letters}: you get {highlight}%reward%{letters}. Come back tomorrow!'
  welcome: '%prefix%{letters}And a welcome gift: {highlight}%reward%{letters}.'
  waiting: '%prefix%{warning}You have had today''s reward. The next is ready in %time:time%.'
  off: '%prefix%{letters}This server has no daily reward.'
  # What %daily% reads as.
  ready: '{success}Ready!'
  later: '{muted}In %time:time%'
  refused: '%prefix%{error_light}Your daily reward could not be paid, so it is still yours to claim. Tell an admin.'

vote:
  header: '%prefix%{letters}Vote for this server, and be rewarded:'
  link: '  {muted}• <click:open_url:%url%>{letters}%site% {info}<u>%url%</u></click>'
  no-links: '%prefix%{letters}This server has no vote links yet. Ask the staff where you can vote, and see <click:run_command:/daily>{info}/daily</click> {letters}meanwhile.'
  streak: '{letters}Your streak is {highlight}%streak% {letters}%streak:day|days%. Vote on %left% more for {highlight}%reward%{letters}.'
  party: '{letters}Vote party: {highlight}%votes%/%goal%{letters}. Everyone who votes towards it gets {highlight}%reward%{letters}.'
  streak-paid: '%prefix%{letters}You have voted {highlight}%streak% {letters}%streak:day|days% in a row, and get {highlight}%reward%{letters}.'
  party-begins: '[sound:UI_TOAST_CHALLENGE_COMPLETE|0.5|1]%prefix%{accent}&lVote party!&r {letters}Everyone who voted towards it is rewarded.'
  party-paid: '%prefix%{letters}You helped to throw a vote party, and get {highlight}%reward%{letters}.'

shop:
  bought: '[sound:ENTITY_EXPERIENCE_ORB_PICKUP|0.6|1.2]%prefix%{letters}You bought {highlight}%amount% %crate% %amount:key|keys% {letters}for %price%.'
  not-enough: '%prefix%{error_light}That costs %price%, and you have %balance%.'
  not-sold: '{error_light}No "%crate%" keys are for sale. See /keys shop.'
  too-many: '{error_light}That would cost more than anyone can have.'
  empty: '{error_light}No keys are for sale.'

# These follow "you have no keys".
hint:
  daily: '  {muted}• {letters}Day %day% of <click:run_command:/daily>{info}/daily</click> {letters}pays these keys.'
  shop: '  {muted}• {letters}Buy one for %price% in <click:run_command:/keys shop>{info}/keys shop</click>{letters}.'
  vote: '  {muted}• {letters}Keep voting with <click:run_command:/vote>{info}/vote</click> {letters}to earn them.'

top:
  header: '{primary}&l%board%&r{muted}, %period%'
  row: '{muted}%place%. {letters}%player% {highlight}%score:comma%'
  empty: '{letters}%board%, %period%: nobody yet.'
  usage: '{error_light}Choose openings, collections or votes, and then week, month or all.'
  openings: 'Openings'
  collections: 'Collections'
  votes: 'Votes'
  week: 'this week'
  month: 'this month'
  all: 'all time'

# In Discord's markdown, on one line, and in the server's own language.
discord:
  win: ':tada: **%player%** won **%reward%** in the %crate%!'
  store: ':shopping_cart: **%player%** got %goods% from %store%.'
  shop: ':coin: **%player%** bought %goods%.'
  more: '…and %amount% more.'
  fault: ':warning: **%subject%** failed: %cause%'
  deliveries: ':warning: %amount% %amount:delivery waits|deliveries wait% for an admin. Run `deliveries failed`.'
  storage: ':warning: Storage failed for about %time:time%, and works again: %cause%'

help:
  daily: 'See your daily rewards'
  daily-claim: 'Claim today''s reward'
  vote: 'See where to vote, and what it earns'
  keys-shop: 'See the keys that are for sale'
  keys-buy: 'Buy keys'
  top: 'See who has opened, collected or voted the most'
