# Armor trims: how they are worn, sold and won. A setting that you delete takes the value shown here.
# Tiers are different: one that you delete is gone, and each one that stays needs its chance.
# A line that you delete from tier-prices takes that tier off sale.
# `keyfall odds armortrims` prints the odds that this file gives.

behaviour:
  # Where a player's look comes from. The crate works in all three.
  #   menu: their choice in /armortrim.
  #   item: trim items, clicked onto real armor.
  #   both: a trim on the armor itself, and else their choice.
  mode: both
  # What /armortrim opens: classic is the trim menu, and spatial the fitting room.
  menu-style: classic
  # What a chosen trim is shown on where the player wears nothing. It is only a look, never an item.
  # LEATHER, CHAINMAIL, IRON, GOLD, DIAMOND, NETHERITE, or NONE to show trims on real armor alone.
  display-armor: DIAMOND
  # Hides a trim whose wearer lacks one of its halves. It stays stored, and returns with the half.
  hide-without-permission: true
  # Whether these are used up. While trim items are not, a remover hands none back.
  consume-trim-item: true
  consume-remover: true

# How the two items look. Their names and lore are in the messages.
trim-item:
  material: NETHERITE_UPGRADE_SMITHING_TEMPLATE
  glow: true
remover-item:
  material: BLADE_POTTERY_SHERD
  glow: true

# Names the trim in the lore of armor that a trim item was put on.
armor-lore:
  enabled: true

effects:
  on-apply:
    sound: { name: BLOCK_SMITHING_TABLE_USE, volume: 0.6, pitch: 1.2, category: PLAYERS }
  on-remove:
    sound: { name: BLOCK_GRINDSTONE_USE, volume: 0.6, pitch: 1.2, category: PLAYERS }

# Sells the patterns and materials that a player lacks. An entry's own `price` in trims.yml wins over its tier's.
shop:
  enabled: true
  # In coins, or like {amount: 50, currency: gems}. A tier without a price is not for sale.
  tier-prices:
    common: 500
    rare: 1500
    epic: 4000
    legendary: 10000

crate:
  # What menus and messages call this crate (%crate%).
  name: 'Trim Crate'
  # When false, the crate says so instead of opening.
  enabled: true
  # Keys that a player gets once, at their first login.
  start-keys: 0
  # Keys returned for a reward that was unlocked already. 1 makes a duplicate a free spin.
  duplicate-refund: 1
  # UNLOCK, ITEM or BOTH. A reward that has no item of its own is always unlocked.
  reward: UNLOCK
  # The blocks that open this crate, as server,world,x,y,z,yaw,pitch.
  # Look at a block and run /armortrimsadmin crate block add.
  blocks:
    - '-,world,-3.0,66.0,4.0,0.0,0.0'
  # Particles around each of its blocks: RING, SPIRAL, HALO, FOUNTAIN or NONE. The radius is 0.25 to 4 blocks.
  idle: { shape: RING, particle: FLAME, radius: 0.9 }
  # Whether a chest, shulker box or barrel is seen to open while somebody opens the crate at it.
  lid: true
  # How many a player may open at once (1 to 7).
  max-at-once: 4
  # INVENTORY plays reels in a menu, CARDS deals face-down cards, and STRIP slides a row sideways.
  # SPATIAL plays in the world, styled by menus/armortrims/spatial/crate.yml.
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
  legacy-keys: ['exyliaarmortrims:crate_key', 'exyliaarmortrims:item=key']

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
    sound: { name: BLOCK_NOTE_BLOCK_HAT, volume: 0.7, pitch: 1.6, category: PLAYERS }
  on-win:
    sound: { name: ENTITY_PLAYER_LEVELUP, volume: 0.7, pitch: 1.2, category: PLAYERS }
  on-duplicate:
    sound: { name: BLOCK_NOTE_BLOCK_BASS, volume: 0.7, pitch: 0.8, category: PLAYERS }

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
      color: '{muted}'
      chance: 60.0
      priority: 1
    rare:
      name: Rare
      color: '{info}'
      chance: 25.0
      priority: 2
      effect:
        sound: 'BLOCK_NOTE_BLOCK_CHIME|0.8|1.2'
    epic:
      name: Epic
      color: '{accent}'
      chance: 12.0
      priority: 3
      effect:
        sound: 'BLOCK_BEACON_POWER_SELECT|0.8|1.5'
        particle: 'WITCH|40|0.6|0.6|0.6|0.1'
    legendary:
      name: Legendary
      color: '{highlight}'
      chance: 3.0
      priority: 4
      effect:
        title: { text: '&l%tier%', subtitle: '%reward%' }
        sound: 'UI_TOAST_CHALLENGE_COMPLETE|0.8|1'
        particle: 'TOTEM_OF_UNDYING|80|0.5|0.8|0.5|0.4'
        firework: { colors: ['{highlight}'], fades: ['{accent}'], shape: LARGE_BALL, flicker: true, trail: true }
