
# The panel at the right of the screen, of up to 15 lines. A line is left out while one of its placeholders has no
# value, as when its plugin is turned off. Translate lines in messages/<language>/menus.yml.
sidebar:
  enabled: true
  title: '<gradient:{primary}:{accent}><bold>KEYFALL</bold></gradient>'
  lines:
    - ''
    - '{secondary}&l%player%'
    - '{primary}▍ {letters_black}Rank: {letters}%rank_color%%rank|Player%'
    - ''
    - '{primary}▍ {letters_black}Keys: {highlight}%keys%'
    - '{primary}▍ {letters_black}Balance: {highlight}%balance%'
    - '{primary}▍ {letters_black}Streak: {success}%streak% %streak:day|days%'
    - ''
    - '{primary}▍ {letters_black}Online: {info}%online%'

# The text above and below the list of players, of up to 20 lines each.
tab-list:
  enabled: true
  header:
    - ''
    - '<gradient:{primary}:{accent}><bold>KEYFALL</bold></gradient>'
    - '{letters_black}Online: {letters}%online%{muted}/%max_players%'
    - ''
  footer:
    - ''
    - '{letters_black}  Click a crate, or type {secondary}/help  '
    - ''

# A bar at the top of the screen, which shows its messages in turn.
boss-bar:
  enabled: true
  every: 12s
  # pink, blue, red, green, yellow, purple or white. A message can have a color, overlay and progress of its own.
  color: purple
  # progress is one piece. The others are notched_6, notched_10, notched_12 and notched_20.
  overlay: progress
  # From 0, an empty bar, to 1, a full one.
  progress: 1
  messages:
    - '{letters}Welcome, {highlight}%player%{letters}!'
    - text: '{letters}Click a crate to spend your keys'
      color: yellow
    - text: '{letters}Daily reward: {success}%daily%'
      color: green

# How everyone sees a player's name. Over a head, the name takes the nearest of the game's sixteen colours.
names:
  enabled: true
  tab-list: '%rank_prefix%%rank_color%%player%'
  name-tag: '%rank_prefix%%rank_color%%player%'
