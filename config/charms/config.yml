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
  # INVENTORY plays reels in a menu. SPATIAL plays in the world.
  opening: INVENTORY
  # Winning from one of these tiers is announced to everyone. For example: [legendary]
  broadcast-tiers: []

  key-item:
    material: TRIPWIRE_HOOK
    glow: true

  # A draw picks a tier by its chance, then one of that tier's charms.
  tiers:
    common: { name: Common, color: '{muted}', chance: 60.0, priority: 1 }
    rare: { name: Rare, color: '{info}', chance: 25.0, priority: 2 }
    epic: { name: Epic, color: '{accent}', chance: 12.0, priority: 3 }
    legendary: { name: Legendary, color: '{highlight}', chance: 3.0, priority: 4 }
