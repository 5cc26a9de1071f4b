mines:
  quarry:
    from: '-3, 65, -18'
    to: '3, 68, -16'
    label: '0, 66, -13'
    regrow: 1s
    blocks:
      dirt: {}
  # A refill changes many blocks at once, and each new furnace has a block entity.
  kiln:
    from: '8, 70, 8'
    to: '11, 71, 11'
    blocks:
      furnace: {}
      stone: {}
