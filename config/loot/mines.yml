# Mines. Players dig them with a tool, and each block grows back by weight.
# What you delete here is gone. A block without a weight has 1, and one without loot pays nothing. Without their
# lines, regrow is 20s, tool-cooldown is 1h, the multiplier is 1, and Fortune is vanilla with no max-level.

# Items that lines and `tool` name as item:<id>. They take the keys of a menu's items.
items:
  pickaxe:
    material: IRON_PICKAXE
    name: "{letters}Miner's Pickaxe"
    unbreakable: true

mines:
  quarry:
    name: 'The Quarry'
    # Leaves it out when the server has a world of its own. Delete this line once you have moved it there.
    built-in-lobby-only: true
    # Two opposite corners, as 'x, y, z'. Everything between them becomes the mine.
    from: '-3, 65, -18'
    to: '3, 68, -16'
    # The block that its label floats over.
    label: '0, 66, -13'
    # How long a block takes to grow back.
    regrow: 15s
    # For a player who arrives without such a tool, at most once per cooldown.
    tool: 'item:pickaxe'
    tool-cooldown: 1h
    fortune:
      # vanilla multiplies amounts as on ores in the game. For each level, linear adds per-level to the
      # amounts and chance adds it to the odds. off does nothing.
      mode: vanilla
      per-level: 0.2
      max-level: 3
    # Whether a tool with Silk Touch gets the block itself, in place of its loot.
    silk-touch: false
    # Multiplies items and money. A fraction is rolled: 3 coins times 1.2 are 3 or 4.
    multiplier: 1.0
    # By permission node, like loot.boost.vip: 1.5. The best that a player holds multiplies the one above.
    multipliers: {}
    # A weight is a block's share of what grows. Its loot is MATERIAL MIN MAX WEIGHT [TIER], and there each
    # weight is a chance in percent. /lootadmin mine edit quarry <block> edits it in the game.
    blocks:
      stone:
        weight: 55
        loot:
          - 'MONEY 1 1 100'
      coal_ore:
        weight: 18
        loot:
          - 'MONEY 2 3 100'
          - 'COAL 1 1 25'
      copper_ore:
        weight: 12
        loot:
          - 'MONEY 3 4 100'
          - 'RAW_COPPER 1 1 25'
      iron_ore:
        weight: 8
        loot:
          - 'MONEY 4 6 100'
          - 'RAW_IRON 1 1 25'
      gold_ore:
        weight: 5
        loot:
          - 'MONEY 8 12 100'
          - 'RAW_GOLD 1 1 25'
      diamond_ore:
        weight: 2
        loot:
          - 'MONEY 20 30 100'
          - 'DIAMOND 1 1 100'

# When money is paid. %money% is what was earned, and %balance% what the player has now.
on-pay:
  action-bar: '{success}+%money% {muted}(%balance%)'
  sound: 'ENTITY_EXPERIENCE_ORB_PICKUP|0.3|1.4'
