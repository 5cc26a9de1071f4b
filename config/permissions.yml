# Groups, and the permission nodes that they hold. Apply an edit with the reload command.
#
#   rank add Alex vip 30d            puts a player in a group, for a time or for good
#   perm add Alex exyliaemotes.*     gives one player a node
#   perm check Alex <node>           says which rule decides
#
# A node that ends in .* covers all below it, and - in front takes it away. Put '*' in quotes.
# The nearest rule wins: the player's own, then their groups', then what those inherit, then default.
# Operators hold every node.
groups:
  # Everyone is in this one. They can open the crates already; for example, '-exyliaemotes.crate' stops that.
  default:
    permissions: []

  vip:
    # Lets the RCON password that may only give put players in this group.
    for-sale: true
    permissions:
      # Every legendary emote, while the rank lasts. What a player wins meanwhile is theirs for good.
      - exyliaemotes.tier.legendary
      - keyfall.command.fly

  moderator:
    permissions:
      - keyfall.command.kick
      - keyfall.command.ban
      - keyfall.command.tempban
      - keyfall.command.banlist
      - keyfall.command.pardon
      - keyfall.command.history.others
      - keyfall.command.mute
      - keyfall.command.unmute
      - keyfall.command.chat
      - keyfall.chat.bypass

  admin:
    inherits: [moderator]
    permissions:
      - exyliaemotes.admin
      - exyliaarmortrims.admin
      - keyfall.command.keys
      - keyfall.command.deliveries
      - keyfall.command.tp
      - keyfall.command.broadcast
      - keyfall.command.fly
      - keyfall.command.spawn.others
