hats:
  cap: { name: Cap, icon: LEATHER_HELMET, tier: common }
  pumpkin: { name: Pumpkin, icon: CARVED_PUMPKIN, tier: common }
  shell: { name: Turtle Shell, icon: TURTLE_HELMET, tier: rare }
  crown: { name: Crown, icon: GOLDEN_HELMET, tier: legendary, description: Heavy is the head. }
