
# The tools in every player's hotbar. A right click runs a tool's `actions` and `commands`, as a menu's button does.
# Tools are pictures: nobody can drop, move or keep one, and it steps aside for a real item.
hotbar:
  enabled: true
  # How long a player waits between hiding the others and showing them.
  hide-cooldown: 3s
  tools:
    servers:
      # From 0, on the left, to 8.
      slot: 0
      material: COMPASS
      name: '{primary}&lServers &r{muted}(right-click)'
      actions: [keyfall:servers]
    crates:
      slot: 1
      material: CHEST
      name: '{highlight}&lCrates &r{muted}(right-click)'
      actions: [crates:list]
      # The tool is left out unless a plugin has one of these actions.
      needs: [crates:list]
    cosmetics:
      slot: 7
      material: AMETHYST_SHARD
      name: '{info}&lCosmetics &r{muted}(right-click)'
      actions: [keyfall:open cosmetics]
      needs: [emote:open, armortrim:open, charms:character]
    players:
      slot: 8
      material: LIME_DYE
      name: '{success}&lPlayers shown &r{muted}(right-click)'
      actions: [keyfall:toggle_players]
      while-hidden:
        material: GRAY_DYE
        name: '{error}&lPlayers hidden &r{muted}(right-click)'

# The servers that %players.<name>% and %status.<name>% tell of, as in menus/servers.yml.
# Behind a proxy, use the names in the proxy's settings; it then says how many players each has.
# With an `address`, the hub pings the server and knows whether it is up. Without a proxy, `connect` sends players there.
servers:
  enabled: true
  refresh: 5s
  list:
    survival:
      # address: 10.0.0.2:25565
      # Where players are sent, if they cannot reach `address`:
      # public-address: survival.example.com
    creative:
    minigames:

# Your own commands. Each can open a `menu` (any file that you add to menus/), send a `message`, and run `actions`
# and `commands`. It can also have `aliases`, a `description` for /help, and a `permission`.
commands:
  rules:
    aliases: [reglas]
    description: 'Read the rules'
    menu: rules
  # Write your store's address in both places, then turn this on.
  store:
    enabled: false
    aliases: [tienda]
    description: 'Visit our store'
    message: '{letters}Our store: <click:open_url:https://store.example.com>{accent}&nstore.example.com'

# Messages that a button, a tool or an NPC sends with an action such as `keyfall:message discord`.
messages:
  # discord: '{letters}Talk to us: <click:open_url:https://discord.example.com>{accent}&ndiscord.example.com'
