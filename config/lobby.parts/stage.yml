
# Floating text. In the game, /hologram create, move and remove save to this list. docs/holograms.md has more.
holograms:
  enabled: true
  placed:
    welcome:
      # The middle of the text's lower edge.
      at: '0.5, 70.4, 9.5'
      # How large the text is, from 0.1 to 10.
      scale: 2
      # Each player reads it with their own placeholders, in their own language.
      text:
        - '{primary}&lWelcome, %player%!'
        - '{letters}Click a crate to open it'
      # It is left out when the lobby is a world of your own.
      island-only: true
    portal:
      at: '0.5, 70.2, 17.5'
      scale: 3
      text:
        - '{success}&lSurvival'
        - '{letters}Walk into the portal'
      island-only: true
    mine-sign:
      at: '0.5, 65.1, 4.5'
      scale: 0.8
      text:
        - '{highlight}↓ The mine is behind you ↓'
      # It is left out while this plugin is off.
      needs: loot
      island-only: true
    mine:
      at: '0.5, 71, -11.5'
      scale: 3
      text:
        - '{highlight}&lThe Mine'
        - '{letters}Dig for coins'
      needs: loot
      island-only: true
    leaders:
      at: '-5.5, 66, -5.5'
      scale: 1.5
      text:
        - '{primary}&lMost crates opened'
        - '{muted}1. {letters}%top.openings.1.name% {highlight}%top.openings.1.value%'
        - '{muted}2. {letters}%top.openings.2.name% {highlight}%top.openings.2.value%'
        - '{muted}3. {letters}%top.openings.3.name% {highlight}%top.openings.3.value%'
      needs: rewards
      island-only: true

# Figures that do something when they are clicked. In the game, use /npc. They take a hologram's keys too.
npcs:
  enabled: true
  placed:
    servers:
      # Where its feet are, and where it faces: 0 is south, 90 west, 180 north and 270 east.
      at: '2.7, 65, 10.5'
      facing: 165
      # It turns to each player who comes near.
      watches: true
      # One of the game's own skins. /npc skin <id> <player> copies a player's.
      skin: kai
      holds: COMPASS
      scale: 1.2
      text:
        - '{primary}&lServers'
        - '{letters}Click to choose'
      # As on a menu's button. It can have commands too.
      actions:
        - 'keyfall:servers'
      island-only: true
    daily:
      at: '-1.7, 65, 10.5'
      facing: 195
      skin: sunny-slim
      holds: GOLD_INGOT
      scale: 1.2
      text:
        - '{highlight}&lDaily reward'
        - '{letters}%daily%'
      commands:
        - 'daily'
      needs: rewards
      island-only: true
    creative:
      at: '7.5, 65, -4.5'
      facing: 55
      skin: makena-slim
      holds: BRICKS
      text:
        - '{primary}&lCreative'
        - '{letters}Click to join'
      actions:
        - 'connect creative'
      island-only: true
    minigames:
      at: '5.5, 65, -6.5'
      facing: 35
      skin: zuri
      holds: BOW
      text:
        - '{primary}&lMinigames'
        - '{letters}Click to join'
      actions:
        - 'connect minigames'
      island-only: true
