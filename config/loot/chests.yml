# Loot chests. Each player may loot each chest once per cooldown, and a left click shows its odds.
# To make one in the game, look at a block, run /lootadmin chest bind <id>, then /lootadmin chest edit <id>.
# What you delete here is gone. A chest without a cooldown has 1h, and one without a permission is for everyone.

# Items that lines name as item:<id>. They take the keys of a menu's items.
items:
  lucky-pickaxe:
    material: DIAMOND_PICKAXE
    name: '{highlight}&lLucky Pickaxe'
    unbreakable: true
    enchantments: { fortune: 3 }
  # Each one that is found gets its own name and story from config/generators/relics.txt. The odds show what
  # follows the |. For Spanish, write %text.reliquias.espada%, %text.reliquias.amuleto% and %text.reliquias.historia%.
  relic-sword:
    material: IRON_SWORD
    name: '{highlight}%text.relics.sword|A sword with a name%'
    lore: &story '{letters_black}&o%text.relics.lore|No two have the same story.%'
    glow: true
  relic-charm:
    material: AMETHYST_SHARD
    name: '{accent}%text.relics.charm|A charm with a name%'
    lore: *story

chests:
  garden:
    name: 'Garden Chest'
    # Leaves it out when the server has a world of its own. Delete this line once you have moved it there.
    built-in-lobby-only: true
    # Each as 'x, y, z'. The blocks of one chest share its cooldown.
    blocks:
      - '16, 66, 0'
    # A time such as 30m or 1d, or `once`.
    cooldown: 30m
    # A node that a player needs, if any.
    permission: ''
    # MATERIAL MIN MAX WEIGHT [TIER]. Each line is tested alone, and its weight is its chance in percent.
    # If no line hits, one is taken at random.
    loot:
      - 'MONEY 40 80 100'
      - 'COOKIE 2 6 50'
      - 'FIREWORK_ROCKET 2 4 30'
      - 'SPLASH:HEALING 1 1 10'
      - 'GOLDEN_APPLE 1 2 15 RARE'
      - 'COMMAND 5 RARE /keys give %player% emotes 1'
      - 'item:lucky-pickaxe 1 1 3 LEGENDARY'
      - 'item:relic-charm 1 1 20 RARE'
      - 'item:relic-sword 1 1 10 EPIC'

# It may have a title, action-bar, boss-bar, sound, particle and firework.
on-loot:
  sound: ['BLOCK_CHEST_OPEN|0.6|1', 'ENTITY_PLAYER_LEVELUP|0.5|1.4']
  particle: { name: HAPPY_VILLAGER, count: 16, spread: 0.7 }
