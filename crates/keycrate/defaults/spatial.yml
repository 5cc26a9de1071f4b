# How this crate looks with "opening: SPATIAL". A key that you delete takes the value shown here.
# Lengths are blocks on a plane ahead of the player, and "up" counts from the height of their eyes.
# Texts take the crate's placeholders, and %current% and %total%. An empty text is not shown.

# How far ahead the plane stands (2 to 6). Walls pull it in, and everything shrinks to match.
distance: 3.2

header:
  up: 1.7
  title: '{secondary}&l%crate%'
  # Shown when several crates open in turn.
  counter: '{letters}Crate %current% of %total%'
  hint: '{letters_black}Sneak to skip'

reel:
  up: 0.3
  # How many faces are in view (3 to 11). An even number is rounded up.
  slots: 7
  spacing: 0.56
  # The size of the middle face.
  icon: 0.44
  # How long the reel runs (1 to 12), and how many faces it passes (8 to 80).
  seconds: 4.6
  faces: 32
  # How long it rests on the prize before the lid opens (0 to 5).
  pause-seconds: 0.6
  # The block behind the faces, and the colour of the two pointers.
  band: BLACK_CONCRETE
  marker: '{highlight}'
  tick-sound: 'BLOCK_NOTE_BLOCK_HAT|0.4|1.6'

crate:
  up: -1.5
  width: 0.9
  height: 0.5
  body: POLISHED_BLACKSTONE
  lid: POLISHED_BLACKSTONE_BRICKS
  trim: GOLD_BLOCK
  open-sound: 'BLOCK_ENDER_CHEST_OPEN|0.5|1.2'

# These texts also take %name%, %rarity% and %refund%.
reveal:
  up: 0.42
  name: '&l%name%'
  rarity: '%rarity%'
  won: '{success}New!'
  duplicate: '{letters}Duplicate: {highlight}%refunded% {letters}back'
  # How long a prize stays before the next crate (0.5 to 30).
  hold-seconds: 3.5
  burst: true
  # One for each tier, by priority. Further tiers take the last.
  sounds:
    - ENTITY_EXPERIENCE_ORB_PICKUP
    - BLOCK_NOTE_BLOCK_CHIME
    - BLOCK_NOTE_BLOCK_BELL
    - BLOCK_AMETHYST_BLOCK_CHIME

# A prize's icon above the open crate. Armor is shown on a mannequin instead, at the player's size.
preview:
  scale: 0.85
  # How fast it sways, in degrees a second.
  turn-speed: 14

buttons:
  up: -0.75
  # From the middle to each button.
  spread: 1.45
  width: 1.3
  block: BLACK_CONCRETE
  again: '{highlight}OPEN ANOTHER'
  next: '{letters}NEXT'
  done: '{letters}DONE'
  # How long the last prize waits for a button before the scene goes (0.5 to 60).
  seconds: 6
