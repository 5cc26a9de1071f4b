# The charm crate. charms.yml lists what it drops, and the folders beside this file are the character framework.
# A setting that you delete takes the value shown here, but each tier needs its chance.
# It takes every key of any other crate. `keyfall odds charms` prints the odds that this file gives.

# The shop sells unlocks, and charms are items.
shop:
  enabled: false

crate:
  name: 'Charm Crate'
  enabled: true
  start-keys: 0
  # Every win is an item that can be worn or traded, so there are no duplicates.
  reward: ITEM
  # The blocks that open this crate, as server,world,x,y,z,yaw,pitch.
  # Look at a block and run /charmsadmin crate block add.
  blocks:
    - '-,world,-12.0,66.0,3.0,0.0,0.0'
  # Particles around each of its blocks: RING, SPIRAL, HALO, FOUNTAIN or NONE. The radius is 0.25 to 4 blocks.
  idle: { shape: FOUNTAIN, particle: WITCH, radius: 0.9 }
  # Whether a chest, shulker box or barrel is seen to open while somebody opens the crate at it.
  lid: true
  # INVENTORY plays reels in a menu, CARDS deals face-down cards, and STRIP slides a row sideways.
  # SPATIAL plays in the world.
  opening: INVENTORY
  # Winning from one of these tiers is announced to everyone. [] announces nothing.
  broadcast-tiers: [legendary]

  key-item:
    material: TRIPWIRE_HOOK
    glow: true

  # A draw picks a tier by its chance, then one of that tier's charms.
  tiers:
    common: { name: Common, color: '{muted}', chance: 60.0, priority: 1 }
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
      # Played on top of the crate's on-win. Write effect: {} for none.
      effect:
        title: { text: '&l%tier%', subtitle: '%reward%' }
        sound: 'UI_TOAST_CHALLENGE_COMPLETE|0.8|1'
        particle: 'TOTEM_OF_UNDYING|80|0.5|0.8|0.5|0.4'
        firework: { colors: ['{highlight}'], fades: ['{accent}'], shape: LARGE_BALL, flicker: true, trail: true }
