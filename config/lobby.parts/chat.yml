
# How the groups of config/permissions.yml look in chat, in the tab list and above heads. A player has the first rank
# here whose group they are in, or inherit. Texts show it with %rank%, %rank_prefix% and %rank_color%.
ranks:
  enabled: true
  groups:
    # "operators: true" gives a rank to operators too.
    admin: { name: 'Admin', prefix: '&c[Admin]', color: red, operators: true }
    moderator: { name: 'Moderator', prefix: '&a[Mod]', color: green }
    vip: { name: 'VIP', prefix: '&6[VIP]', color: gold }
    default: { name: 'Member' }

# Players with the node keyfall.chat.bypass are free of block-repeats, slow-mode, the filter and "chat lock".
chat:
  enabled: true
  # The placeholders are those of whoever speaks. If you have changed the "chat" message in
  # messages/<language>/server.yml, that message is used instead.
  format: '%rank_prefix%{secondary_light}%rank_color%%player%{muted}: &f%message%'
  # /msg and /reply.
  private-messages: true
  # For how long a player cannot send their last line again. 0 turns it off.
  block-repeats: 15s
  # How long a player waits between two lines. 0 turns it off. "chat slow 10s" changes it until the next restart.
  slow-mode: 0

# Stops a line or a private message, and tells its writer why.
chat-filter:
  enabled: true
  # Whole words or phrases, like [noob, 'free op']. Capitals, accents, n00b and n.o.o.b are found too.
  # 'grief*' also stops words that begin with it, and '*hack*' any word that holds it.
  words: []
  block-links: true
  # Add your own, like example.com, which also allows store.example.com.
  allowed-domains: [minecraft.net, minecraft.wiki]

# What everyone reads when a player comes or goes. '' says nothing. Ten are sent in ten seconds at most.
join-messages:
  enabled: true
  join: '{muted}[{success}+{muted}] %rank_prefix%{letters}%rank_color%%player%'
  first-join: '{muted}[{success}+{muted}] {highlight}%player% {letters}is here for the first time. Welcome!'
  quit: '{muted}[{error_light}-{muted}] %rank_prefix%{letters}%rank_color%%player%'
  # With more players online than this, none is sent.
  max-online: 100

# Sent to everyone, one after the other. messages/<language>/menus.yml translates them.
announcements:
  enabled: true
  every: 5m
  messages:
    - '{accent}Tip {muted}» {letters}Click a crate to see its prizes and spend your keys.'
    - '{accent}Tip {muted}» {letters}Ready to play? Choose a server with <click:run_command:/servers>{highlight}/servers</click>{letters}.'
    - '{accent}Tip {muted}» {letters}Write to a friend in private with {highlight}/msg{letters}.'
