# The emote crate. A setting that you delete takes the value shown here.
# Tiers are different: one that you delete is gone, and each one that stays needs its chance.
# `keyfall odds emotes` prints the odds that this file gives.

crate:
  # What menus and messages call this crate (%crate%).
  name: 'Emote Crate'
  # When false, the crate says so instead of opening.
  enabled: true
  # Keys that a player gets once, at their first login.
  start-keys: 1
  # Keys returned for a reward that was unlocked already. 1 makes a duplicate a free spin.
  duplicate-refund: 1
  # UNLOCK, ITEM or BOTH. A reward that has no item of its own is always unlocked.
  reward: UNLOCK
  # The blocks that open this crate, as server,world,x,y,z,yaw,pitch.
  # Look at a block and run /emotesadmin crate block add.
  blocks:
    - '-,world,3.0,66.0,4.0,0.0,0.0'
  # Particles around each of its blocks: RING, SPIRAL, HALO, FOUNTAIN or NONE. The radius is 0.25 to 4 blocks.
  idle: { shape: SPIRAL, particle: END_ROD, radius: 0.9 }
  # Whether a chest, shulker box or barrel is seen to open while somebody opens the crate at it.
  lid: true
  # How many a player may open at once (1 to 7).
  max-at-once: 4
  # INVENTORY plays reels in a menu, CARDS deals face-down cards, and STRIP slides a row sideways.
  # SPATIAL plays in the world, styled by menus/emotes/spatial/crate.yml.
  opening: INVENTORY
  # How many faces the first reel passes before it stops (1 to 200).
  spin-frames: 34
  # The time between one reel stopping and the next. 0 stops them together.
  stagger-seconds: 2.0
  # How long a card waits to be clicked before it turns by itself (0 to 60).
  card-seconds: 5
  # Whether panes in the tiers' colours stand beside the faces.
  tier-panes: true
  # Tags by which older plugins' keys open this crate too, as tag or tag=text. These keys are not counted.
  legacy-keys: ['exyliaemotes:crate_key', 'exyliaemotes:item=key']

  # Winning from one of these tiers is announced to everyone. [] announces nothing.
  broadcast-tiers: [legendary]

  # refund draws duplicates and pays duplicate-refund. skip leaves out what the player has unlocked.
  duplicates: refund
  # The least time between one player's openings, such as 1h. With one, they open one at a time.
  cooldown: 0
  # A tier that never stays away for long. For example: {tier: legendary, within: 40}
  pity: {}
  # Extra rewards for openings. For example: [{at: 10, reward: <id>}, {every: 50, reward: <id>}]
  milestones: []

  # Each effect may have a title, action-bar, boss-bar, sound, particle and firework.
  on-spin:
    sound: { name: BLOCK_NOTE_BLOCK_HAT, volume: 1.0, pitch: 1.6, category: PLAYERS }
  on-win:
    sound: { name: ENTITY_PLAYER_LEVELUP, volume: 1.0, pitch: 1.2, category: PLAYERS }
  on-duplicate:
    sound: { name: BLOCK_NOTE_BLOCK_BASS, volume: 1.0, pitch: 0.8, category: PLAYERS }

behaviour:
  # When false, everyone may play every emote.
  require-permission: true
  # When true, /emote leaves out the emotes that a player does not have.
  hide-without-permission: false
  # From the start of one emote to the start of the next. An emote may also have a cooldown of its own.
  cooldown: 3s
  # An emote ends when its player drifts further than move-tolerance blocks. When false, they may drift 8.
  cancel-on-move: true
  move-tolerance: 0.6
  # The longest that a looping emote plays.
  endless-limit: 5m

camera:
  # Players watch their puppet from outside. When false, they keep their own view.
  enabled: true

duet:
  # How long an invitation lasts.
  invite: 20s
  # How many blocks apart the two may stand.
  max-distance: 3.0

preview:
  # The longest that the preview of a looping emote plays, at 20 ticks a second.
  max-ticks: 600
  # Without the camera, a preview stands this many blocks ahead of its player.
  distance: 4.0

# Effects like those of the crate, for the player alone. on-cancel is for an emote that ends early.
feedback:
  on-play: {}
  on-cancel:
    sound: { name: ENTITY_ITEM_PICKUP, volume: 0.4, pitch: 0.7, category: PLAYERS }
  on-invite:
    sound: { name: BLOCK_NOTE_BLOCK_CHIME, volume: 0.8, pitch: 1.4, category: PLAYERS }

# How a key item looks. Keys that are already out change with it. Its name and lore are key-item in the
# messages, unless you write them here.
key-item:
  material: TRIPWIRE_HOOK
  glow: true

# A draw picks a tier by its chance, then one of that tier's rewards, by its weight.
# A chance is a weight: 60/25/12/3 and 6/2.5/1.2/0.3 are the same crate. Add, rename or delete tiers
# freely; a reward whose tier is gone falls into the one with the lowest priority.
# Menus list the lowest priority first, and keep the order of this file for a tier that has none.
# A tier's effect and duplicate-effect play on top of the crate's. Write effect: {} for none.
tiers:
  common:
    name: Common
    material: GRAY_DYE
    color: '{muted}'
    chance: 60.0
    priority: 1
  rare:
    name: Rare
    material: LIGHT_BLUE_DYE
    color: '{info}'
    chance: 25.0
    priority: 2
    effect:
      sound: 'BLOCK_NOTE_BLOCK_CHIME|0.8|1.2'
  epic:
    name: Epic
    material: PINK_DYE
    color: '{accent}'
    chance: 12.0
    priority: 3
    effect:
      sound: 'BLOCK_BEACON_POWER_SELECT|0.8|1.5'
      particle: 'WITCH|40|0.6|0.6|0.6|0.1'
  legendary:
    name: Legendary
    material: ORANGE_DYE
    color: '{highlight}'
    chance: 3.0
    priority: 4
    effect:
      title: { text: '&l%tier%', subtitle: '%reward%' }
      sound: 'UI_TOAST_CHALLENGE_COMPLETE|0.8|1'
      particle: 'TOTEM_OF_UNDYING|80|0.5|0.8|0.5|0.4'
      firework: { colors: ['{highlight}'], fades: ['{accent}'], shape: LARGE_BALL, flicker: true, trail: true }
