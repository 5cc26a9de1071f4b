# Reasons to come back. Days, weeks and months follow time-zone in server.yml. What you delete here is gone.
#
# A reward pays any of these, and may have a `description` in place of the list that players read:
#   money: 100                 or { amount: 5, currency: gems }
#   keys: { emotes: 1 }        The keys of a shipped crate that you have turned off are left out.
#   items: ['DIAMOND 3']
#   commands: ['rank add %player% vip 1d', '@survival give %player% diamond']

# /daily pays one of these days for each day in a row. A missed day starts again at the first.
daily:
  days:
    - { money: 100, keys: { armortrims: 1 } }
    - { money: 150, keys: { emotes: 1 } }
    - { money: 200, keys: { charms: 1 } }
    - { money: 250, keys: { vote: 1 } }
    - { money: 300, keys: { armortrims: 2 } }
    - { money: 400, keys: { emotes: 2 } }
    - { money: 750, keys: { emotes: 1, armortrims: 1, charms: 1, vote: 1 } }
  # After the last day, restart goes back to the first, and stay pays the last one again.
  after-last: restart
  # Comes with a player's first claim. It buys a common pattern and a common material, which make a trim.
  welcome: { money: 1000 }
  # It may have a title, action-bar, boss-bar, sound, particle and firework.
  on-claim:
    sound: 'ENTITY_PLAYER_LEVELUP|0.6|1.4'
    particle: { name: HAPPY_VILLAGER, count: 16, spread: 0.7 }

# What each vote pays by itself is under votifier in server.yml.
votes:
  # For /vote, each like { name: 'Top List', url: 'https://example.org/vote' }.
  links: []
  # Each is paid whenever the days in a row on which a player has voted are a multiple of `every`.
  streaks:
    - { every: 3, money: 150, keys: { vote: 1 } }
    - { every: 7, money: 500, keys: { vote: 2 } }
  # When all players together reach the goal, everyone who voted towards it is paid, online or not.
  party: { goal: 50, money: 250, keys: { vote: 1 } }

# /keys shop. A price is for one key: in coins, or like { amount: 5, currency: gems }.
key-shop:
  emotes: { price: 400, icon: ARMOR_STAND }
  armortrims: { price: 400, icon: SMITHING_TABLE }
  charms: { price: 600, icon: AMETHYST_SHARD }

top:
  # How old a leaderboard may be (1s to 1d). Reading one goes through the whole ledger.
  refresh: 1m

# Each names one of the targets in server.yml that has `discord: true`, or else is not sent.
discord:
  wins: ''
  purchases: ''
  faults: ''
  # The tiers whose wins are sent.
  tiers: [legendary]
