# What the loot table editor says to an admin.
prefix: '{primary}&lEditor&r {muted}» '

ask:
  item: '%prefix%{letters}Type an item in chat, like DIAMOND or SPLASH:HEALING, or type cancel.'
  command: '%prefix%{letters}Type the command in chat without its slash, or type cancel. %%player%% is the winner.'
  amount: '%prefix%{letters}Type the least and the most in chat, like 1 5, or type cancel.'
  weight: '%prefix%{letters}Type the weight in chat, like 25 or 0.5, or type cancel.'
  tier: '%prefix%{letters}Type the tier in chat, or - for none, or type cancel.'
  container: '%prefix%{letters}Left-click a container, or type cancel.'

refused: '%prefix%{error_light}That line cannot be used: %cause%'
no-contents: '%prefix%{error_light}That block holds no items.'
added: '%prefix%{success}Added %amount% %amount:line|lines%.'
added-some: '%prefix%{warning}Added %amount% %amount:line|lines%, and left out %skipped% that this table cannot take.'
copied: '%prefix%{success}Copied %amount% %amount:line|lines%. Paste in any editor.'
resumed: '%prefix%{letters}Your unsaved changes are still here.'
set-aside: '%prefix%{warning}You had not saved %title%, so that table is now the one you can paste.'
saved: '%prefix%{success}Saved %title% with %amount% %amount:line|lines%.'
not-allowed: '%prefix%{error_light}You no longer have permission to save this table.'
file-changed: '%prefix%{error_light}Nothing was saved, because this table has changed in %file%. Run /reload and open it again.'
file-failed: '%prefix%{error_light}Nothing was saved to %file%: %cause%'
