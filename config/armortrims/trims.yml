# What the trim crate can land on. A trim is a pattern and a material, and each half is won by itself.
# The key is the game's id for it; the prize is called pattern:<id> or material:<id>.
# An entry without a tier is common. Minecraft 1.20.1 lacks flow, bolt and resin, so a player on that
# version sees something similar. Everyone else sees the real trim.
# An entry may have a price: 25000, {amount: 50, currency: gems}, or none to keep it out of the shop.

patterns:
  sentry:
    name: Sentry
    icon: SENTRY_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: common
  wild:
    name: Wild
    icon: WILD_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: common
  coast:
    name: Coast
    icon: COAST_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: common
  dune:
    name: Dune
    icon: DUNE_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: common
  wayfinder:
    name: Wayfinder
    icon: WAYFINDER_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: common
  raiser:
    name: Raiser
    icon: RAISER_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: common
  shaper:
    name: Shaper
    icon: SHAPER_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: common
  host:
    name: Host
    icon: HOST_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: common
  vex:
    name: Vex
    icon: VEX_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: rare
  ward:
    name: Ward
    icon: WARD_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: rare
  tide:
    name: Tide
    icon: TIDE_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: rare
  snout:
    name: Snout
    icon: SNOUT_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: rare
  rib:
    name: Rib
    icon: RIB_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: epic
  eye:
    name: Eye
    icon: EYE_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: epic
  spire:
    name: Spire
    icon: SPIRE_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: epic
  flow:
    name: Flow
    icon: FLOW_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: epic
  bolt:
    name: Bolt
    icon: BOLT_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: epic
  silence:
    name: Silence
    icon: SILENCE_ARMOR_TRIM_SMITHING_TEMPLATE
    tier: legendary

materials:
  quartz:
    name: Quartz
    icon: QUARTZ
    tier: common
  iron:
    name: Iron
    icon: IRON_INGOT
    tier: common
  copper:
    name: Copper
    icon: COPPER_INGOT
    tier: common
  lapis:
    name: Lapis
    icon: LAPIS_LAZULI
    tier: common
  redstone:
    name: Redstone
    icon: REDSTONE
    tier: common
  gold:
    name: Gold
    icon: GOLD_INGOT
    tier: rare
  diamond:
    name: Diamond
    icon: DIAMOND
    tier: rare
  emerald:
    name: Emerald
    icon: EMERALD
    tier: rare
  resin:
    name: Resin
    icon: RESIN_BRICK
    tier: rare
  amethyst:
    name: Amethyst
    icon: AMETHYST_SHARD
    tier: epic
  netherite:
    name: Netherite
    icon: NETHERITE_INGOT
    tier: epic
