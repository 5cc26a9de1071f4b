
# /spawn for everyone, and /setspawn for operators. The place itself is world.spawn in config/server.yml.
spawn:
  enabled: true
  sound: ENTITY_ENDERMAN_TELEPORT|0.4|1.2

# A portal is a box of blocks between two corners. It is not drawn, so build something around it.
portals:
  enabled: true
  list:
    survival:
      # It does not exist in a world of your own.
      island-only: true
      from: -1, 65, 18
      to: 1, 68, 18
      # As on a menu's button. A portal can also have commands, a permission, a sound, and a place to teleport to:
      #   teleport: 0.5, 80, 40.5, 180      or      teleport: spawn
      actions:
        - connect survival

# A launch pad throws whoever steps on it. `forward` and `up` are speeds from 0 to 3.9, in blocks a tick.
# `direction` is north, south, east, west, a yaw in degrees, or look for the way that the player faces.
launch-pads:
  enabled: true
  list:
    to-the-portal:
      island-only: true
      at: 0, 65, 7
      direction: south
      forward: 1.1
      up: 0.7
      sound: ENTITY_FIREWORK_ROCKET_LAUNCH|0.6|1.2
    to-the-east:
      island-only: true
      at: 6, 65, 0
      direction: east
      forward: 1.0
      up: 0.7
      sound: ENTITY_FIREWORK_ROCKET_LAUNCH|0.6|1.2
    # This makes a pad of every stone pressure plate that lies on a block of redstone:
    # plates:
    #   block: STONE_PRESSURE_PLATE
    #   on: REDSTONE_BLOCK
    #   direction: look

# Two quick presses of the jump key throw a player the way they face, once until they land.
# Everyone has it. To take it from a group, give that group -keyfall.doublejump in config/permissions.yml.
double-jump:
  enabled: true
  forward: 0.6
  up: 0.7
  sound: ENTITY_BAT_TAKEOFF|0.4|1.2

# /fly, for those who hold keyfall.command.fly.
fly:
  enabled: true
