# What the charm crate drops. Each id is a preset of schemas/charm.json, which says what the charm does and
# how it looks. An entry may also have a weight, limit, barred-by and message, or another name, icon or lore.
# A preset that is not listed here no longer drops, and still works for those who have it.
charms:
  copper-ring: { tier: common }
  reed-ring: { tier: common }
  shell-amulet: { tier: common }
  moth-amulet: { tier: common }
  gull-feather: { tier: common }
  bent-penny: { tier: common }

  gilded-ring: { tier: rare }
  breeze-ring: { tier: rare }
  amber-amulet: { tier: rare }
  hare-foot: { tier: rare }
  lodestone-chip: { tier: rare }

  prospector-ring: { tier: epic }
  storm-amulet: { tier: epic }
  merchant-seal: { tier: epic }
  geode-heart: { tier: epic }

  ring-of-the-deep-seam: { tier: legendary }
  comet-amulet: { tier: legendary }
  sunken-crown: { tier: legendary }
