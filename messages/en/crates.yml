# What every crate says. A crate's own file in this folder, such as emotes.yml, overrides any of these.
# An empty message is not sent. %crate% is the crate's name. "crate: {won: ..}" and "crate-won" are the same.
prefix: '{primary}&lCrates&r {muted}» '

crate:
  # One line for each reel as it lands: %reward%, %tier%, %refund%, %keys%.
  won: '%prefix%{letters}You won %reward% {muted}(%tier%{muted}){letters}!'
  duplicate: '%prefix%{letters}You already have %reward%{letters}: {highlight}%refund% %refund:key|keys% {letters}back.'
  # %amount% is the cost, %keys% what the player has, %missing% the difference.
  no-keys: '%prefix%{error_light}That costs %amount% %amount:key|keys%, and you have %keys%.'
  busy: '%prefix%{error_light}Your last opening is still falling.'
  empty: '%prefix%{error_light}This crate has nothing in it.'
  disabled: '%prefix%{error_light}This crate is closed.'
  failed: '%prefix%{error_light}The crate cannot open just now. You keep your keys.'
  wrong-key: '%prefix%{error_light}That key opens the %other%, not this one.'
  key-void: '%prefix%{error_light}That key has been voided, and opens nothing.'
  key-used-up: '%prefix%{error_light}That key is a copy or was revoked, and opens nothing.'
  too-many-keys: '%prefix%{error_light}Your account could not hold the refunds of this opening.'
  cooldown: '%prefix%{error_light}You can open this crate again in %time:time%.'
  at-most: '%prefix%{error_light}Only %amount% can be opened just now.'
  nothing-left: '%prefix%{error_light}Nothing is left in this crate for you. You keep your keys.'
  broadcast: '%prefix%{highlight}%player% {letters}won %reward% {muted}(%tier%{muted}) {letters}from the %crate%!'
  milestone: '%prefix%{letters}Milestone reached! You also get %reward%{letters}.'
  money: '%prefix%{highlight}%money% {letters}went into your wallet.'
  message: '%message%'
  pity-progress: '%tier% {letters}guaranteed within {highlight}%amount% %amount:opening|openings% {muted}(%done%/%total%)'
  milestone-progress: '%reward% {letters}in {highlight}%amount% %amount:opening|openings%'
  loot-line: '{muted}%chance% %%: {letters}%amount% %what%'
  loot-command: '{muted}%chance% %%: {letters}a surprise'
  loot-more: '{muted}and %amount% more'
  # Floats above each bound block. Every player sees their own numbers.
  label:
    - '{primary}&l%crate%'
    - '{highlight}%keys% %keys:key|keys%'
    - '{letters_black}Click to open'
  # Ends the lore of a prize that is newer than the game version.
  stand-in: '{neutral}Shown as a stand-in: this one is newer than your game.'

# The key item, in the server's language.
key-item:
  name: '{primary}&l%crate% Key'
  lore: '{letters}Right-click the crate to open it.'

no-permission: '%prefix%{error_light}You may not open this crate.'

# The shop: %item% and %price%, and %balance% in the same currencies.
purchase:
  confirm:
    - '{letters}Buy %item% {letters}for {highlight}%price%{letters}?'
    - '{letters_black}You have %balance%.'
  confirm-button: 'Buy for %price%'
  cancel-button: 'Cancel'
  success: '%prefix%{letters}You bought %item% {letters}for {highlight}%price%{letters}.'
  insufficient-funds: '%prefix%{error_light}That costs %price%, and you have %balance%.'
  already-owned: '%prefix%{letters}You already have %item%{letters}.'
  unavailable: '%prefix%%item% {error_light}is not for sale.'
  busy: '%prefix%{error_light}Your last purchase is still being saved.'
  failed: '%prefix%{error_light}The shop cannot sell just now. You keep your money.'
  nothing: '%prefix%{letters}The shop has nothing to sell you.'

# To the player whose keys changed.
keys-received: '%prefix%{letters}You received {highlight}%amount% %amount:key|keys% {letters}for the %crate%.'
keys-taken: '%prefix%{letters}You lost {highlight}%amount% %amount:key|keys% {letters}for the %crate%.'
given-key: '%prefix%{letters}You were handed {highlight}%amount% %amount:key|keys% {letters}for the %crate%.'
rewards-claimed: '%prefix%{letters}You received {highlight}%amount% {letters}waiting %amount:reward|rewards%.'

# To the admin. In the replies about keys, %amount% is the player's total.
keys-given: '{success}%player% now has %amount% %amount:key|keys% for the %crate%.'
keys-check: '{letters}%player% has {highlight}%amount% %amount:key|keys% {letters}for the %crate%, and %unlocked_count% %unlocked_count:unlock|unlocks%.'
keys-held: '{success}%player% has never joined. Held for their first login: %amount% %amount:key|keys% for the %crate%.'
keys-held-for-name: '{letters}Held for whoever next logs in as %player%: {highlight}%amount% %amount:key|keys% {letters}for the %crate%, and %unlocked_count% %unlocked_count:unlock|unlocks%.'
keys-not-enough: '{error_light}%player% has only %amount% %amount:key|keys%, so none were taken.'
keys-overflow: '{error_light}%player% has %amount% keys, and an account cannot hold that many more.'
keys-given-all: '{success}Gave %amount% %amount:key|keys% for the %crate% to each of %players% %players:player|players%.'
key-items-given: '{success}Sent %amount% key %amount:item|items% for the %crate% to %player%.'
unlock-granted: '{success}%player% unlocked %reward%{success}.'
unlock-already: '{letters}%player% had unlocked %reward% {letters}already.'
unlock-held: '{success}%player% has never joined. Held for their first login: %reward%{success}.'
unlock-revoked: '{success}%player% no longer has %reward%{success}.'
unlock-missing: '{error_light}%player% has not unlocked %reward%{error_light}.'
unlocks-cleared: '{success}Cleared %amount% %amount:unlock|unlocks% of %player%.'
unknown-player: '{error_light}%player% has never joined this server.'
unknown-crate: '{error_light}There is no crate "%id%". The crates are: %crates%.'
unknown-reward: '{error_light}The %crate% has no reward "%id%".'
unknown-reward-near: '{error_light}The %crate% has no reward "%id%". Did you mean "%suggestion%"?'

ref:
  repeated: '{letters}That ref was applied before, so nothing changed.'
  conflict: '{error_light}That ref was used for a different command.'
  revoked: '{success}Revoked %ref%: took back %taken% %taken:key|keys% for "%id%"; %spent% had been spent.'
  revoked-money: '{success}Revoked %ref%: took back %taken% %currency%; %spent% had been spent.'
  revoked-items: '{success}Revoked %ref%: took back %taken% %item%; %spent% could not be found.'
  revoked-unlock: '{success}Revoked %ref%: took back the unlock "%name%".'
  revoked-unlock-gone: '{success}Revoked %ref%: the unlock "%name%" was gone already, or is theirs in another way.'
  revoked-take: '{success}Revoked %ref%: gave back %what%.'
  revoked-nothing: '{success}Revoked %ref%, which had changed nothing.'
  revoked-grant: '{success}Revoked %ref%: took back what it added to "%name%".'
  revoked-grant-gone: '{success}Revoked %ref%: what it added to "%name%" had already run out or been removed.'
  revoked-already: '{letters}%ref% was revoked before.'
  unknown: '{error_light}No command carried the ref %ref%.'

batch:
  live: '{letters}Batch %batch% of "%id%", first given to %player%: %issued% issued, %redeemed% redeemed.'
  void: '{muted}Batch %batch% of "%id%", first given to %player%: %issued% issued, %redeemed% redeemed, void.'
  none: '{letters}%player% was never given key items for the %crate%.'
  voided: '{success}Voided batch %batch%, with %amount% unused %amount:key|keys%.'
  reissued: '{success}Batch %batch% is void. Its first recipient gets %amount% %amount:key|keys% of batch %new%.'
  done: '{error_light}That was done to batch %batch% before.'
  unknown: '{error_light}There is no batch "%batch%". /batch list shows the ids.'

reset:
  preview: '{warning}This would remove %keys% %keys:key|keys% and %unlocks% %unlocks:unlock|unlocks% from %accounts% %accounts:account|accounts%, with %wallets% %wallets:balance|balances% of money. To go ahead, run /reset confirm %code% within a minute.'
  unconfirmed: '{error_light}That is not the code of a reset that you previewed in the last minute. Start again.'
  no-backup: '{error_light}Nothing was reset, because the backup could not be made: %cause%'
  done: '{success}Removed %keys% %keys:key|keys% and %unlocks% %unlocks:unlock|unlocks% from %accounts% %accounts:account|accounts%, with %wallets% %wallets:balance|balances% of money. The backup is %file%'

crate-block:
  added: '{success}The block at %location% now opens the %crate%.'
  removed: '{success}The block at %location% no longer opens the %crate%.'
  already: '{error_light}The block at %location% already opens the crate "%id%".'
  missing: '{error_light}The block at %location% does not open the %crate%.'
  none: '{error_light}Look at a block within six blocks of you.'
crate-blocks:
  header: '{letters}Blocks of the %crate%:'
  entry: '{muted}- {letters}%location%'
  empty: '{letters}No block opens the %crate%.'
  cleared: '{success}Unbound %amount% %amount:block|blocks%.'
  full: '{error_light}A crate has %amount% blocks at most.'
  failed: '{error_light}%file% was left as it is: %cause%'

help:
  crate: 'Open the %crate%'
  crate-any: 'Open a crate'
  crate-odds: 'Show the prizes of a crate, and your odds'
  crate-shop: 'See what you can buy from a crate'
  crate-buy: 'Buy a reward of a crate'
  shop: 'See what you can buy from the %crate%'
  buy: 'Buy a reward of the %crate%'
  keys-give: 'Add keys to an account'
  keys-take: 'Take keys from an account'
  keys-set: 'Set the keys of an account'
  keys-check: 'Show the keys of an account'
  unlocks-grant: 'Unlock a reward without a key'
  unlocks-revoke: 'Take an unlock away'
  unlocks-clear: 'Take every unlock away'
  block-add: 'Bind the block you are looking at'
  block-remove: 'Unbind the block you are looking at'
  block-list: 'List the bound blocks'
  block-clear: 'Unbind every block'
  reload: 'Read every file of the server again'
  keys-giveall: 'Add keys to everyone online'
  item-key: 'Hand over keys as items'
  revoke: 'Undo the command that carried a ref'
  batch-list: 'List the batches first given to a player'
  batch-info: 'Show how much of a batch is used'
  batch-void: 'Make the keys of a batch stop working'
  batch-reissue: 'Void a batch and send its unused keys again'
  reset-player: 'Preview removing the keys and unlocks of a player'
  reset-season: 'Preview removing the keys and unlocks of everyone'
  reset-unlocks: 'Preview removing the unlocks of everyone'
  reset-confirm: 'Back up, then carry out the reset you previewed'
