# The replies of odds and stats. %rate% is a reward's share of many draws, with pity if the crate has it.
odds:
  header: '{primary}&lOdds of the %crate%'
  reward: '{info}%reward% {muted}(%tier%) {letters}%chance%'
  with-pity: '{info}%reward% {muted}(%tier%) {letters}%chance%, and %rate% in the long run with pity'
  prizes: '{letters}One opening pays %amount% prizes. These figures are for each draw.'
  alternative: '{info}%alternative% {letters}stands in for {info}%reward% {letters}when a player is barred from it or has reached their limit.'
  varies: '{muted}These figures leave out limits, barred rewards and duplicates, which change some players'' odds in this crate.'
  none: '{error_light}Nothing in the crate "%id%" can be won, so it has no odds.'

stats:
  header: '{primary}&l%draws% %draws:draw|draws% of the %crate%'
  header-player: '{primary}&l%draws% %draws:draw|draws% of the %crate% by %player%'
  reward: '{info}%reward% {letters}%count%, which is %drawn% {muted}(expected %rate%)'
  fit: '{letters}Chi-squared is %value%; fair draws give about %fair%.'
  tier: '{letters}Tier {info}%tier%{letters}: %count%, against %expected% on average. Luck %luck%.'
  retired: '{muted}Left out: %draws% %draws:draw|draws% of rewards that the crate no longer has.'

help:
  odds: 'Show the odds of a crate, and the long-run rates with pity'
  stats: 'Set the draws of a crate against its odds'
  stats-since: 'The same, from a day on'
  stats-player: 'Show the luck of a player, from a day on'
