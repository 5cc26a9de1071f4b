# What an admin reads when they transfer or erase an account.
confirm: '{warning}To go ahead, run /account confirm %code% within a minute.'
unconfirmed: '{error_light}That is not the code of a transfer or an erasure that you previewed in the last minute. Start again.'
operators-only: '{error_light}That account is an operator, so only an operator can transfer or erase it.'
# To a player whose account has been transferred or erased.
kick: 'An admin has moved or removed your account.'

transfer:
  preview: '{warning}This would move everything from %from% to %to%: %keys% %keys:key|keys%, %unlocks% %unlocks:unlock|unlocks%, %wallets% %wallets:balance|balances% of money, %grants% %grants:rank or node|ranks and nodes%, %deliveries% %deliveries:delivery|deliveries%, the inventory and the history.'
  merge: '{letters}%to% has played too, and keeps what they have. The two accounts become one.'
  new: '{letters}Nobody has joined as %to% yet, so check that UUID.'
  op: '{warning}%to% would become an operator.'
  ban: '{warning}%from% is banned. Both accounts would be.'
  no-backup: '{error_light}Nothing was moved, because the backup could not be made: %cause%'
  done: '{success}Moved everything from %from% to %to%. The backup is %file%'

erase:
  preview: '{warning}This would erase %player% for good, and destroy %keys% %keys:key|keys%, %unlocks% %unlocks:unlock|unlocks%, %wallets% %wallets:balance|balances% of money, %grants% %grants:rank or node|ranks and nodes%, %deliveries% %deliveries:delivery|deliveries% and the inventory. No backup is made.'
  ban: '{warning}They are banned. The ban would go too, so they could join again.'
  mentions: '{warning}They would also be taken out of %mentions% %mentions:text|texts% of other players: notes, refs, waiting commands, items or records. If their name is an ordinary word there, add keep-mentions to the command.'
  linked: '{letters}A transfer links them to %linked%, which would stay. Erase that too if it is the same person.'
  done: '{success}Erased %player%.'
  not-wiped: '{warning}Their rows are gone, but the database''s file may still hold the bytes: %cause%. The server tries again every five minutes.'
  backups: '{warning}These backups still hold them:'
  backup: '{letters}%file%'
  no-backups: '{letters}No backup in this server''s folder holds them.'
  backups-unknown: '{warning}The backups could not be listed, so any may hold them: %cause%'
  postgres: '{muted}PostgreSQL keeps deleted rows in its own files for a time, and other hubs have their own backups.'
  elsewhere: '{muted}Logs, and copies that you keep elsewhere, were not searched.'

refused:
  unknown: '{error_light}There is no account of %player%.'
  ambiguous: '{error_light}Several accounts have been called %player%. Use the UUID.'
  never-joined: '{error_light}Nobody has joined as %player%. Have them join once, or use their UUID.'
  unreachable: '{error_light}That UUID is Mojang''s, and nobody can join an offline-mode server with it.'
  same: '{error_light}Those are the same account.'
  running: '{error_light}A server is running their command, delivery %id%. Try again in a moment, or cancel that delivery.'
  too-much: '{error_light}Together they have more of %what% than one account can hold. Take some away first.'
  too-many-grants: '{error_light}Together they have more ranks and nodes than one account can hold. Remove some first.'
  opposite: '{error_light}One has the %what%, and the other is denied it. Remove one of the two first.'
  record: '{error_light}Both have the record "%name%" of %plugin%, and two cannot be merged. To keep only the first player''s, add replace-records to the command.'

help:
  transfer: 'Preview moving everything of a player to another account'
  transfer-replace: 'The same, and keep the first player''s records where both have one'
  erase: 'Preview erasing a player from the database'
  erase-keep: 'The same, and leave their name in the texts of other players'
  confirm: 'Carry out the transfer or the erasure you previewed'
