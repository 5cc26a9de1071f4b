
# Placing and breaking blocks in creative mode.
edits:
  denied: '{error_light}You need the permission %node% to build here.'
  protected: '{error_light}That block belongs to a crate, a loot chest or a mine. Unbind it, or move the mine, first.'
  outside: '{error_light}That is beyond the edge of the lobby.'
  not-plain: '{error_light}Only a plain block can be placed. This item has a name or other data.'
  full: '{error_light}The lobby has its limit of %max% edited blocks. Make larger changes in the world itself.'
  unsaved: '{warning}The edits cannot be saved at the moment. The log says why.'
  count: '{letters}%count% %count:block is|blocks are% edited, of %max% at most. They are kept in %file%.'
  undone: '{success}Took back %count% %count:click|clicks%.'
  nothing-to-undo: 'There is no click to take back. For edits from before the last start, use edits reset.'
  confirm: 'This puts %count% %count:block|blocks% back for good. To go ahead, run: edits reset confirm'
  reset: '{success}Put %count% %count:block|blocks% back.'
  kept: '{warning}%count% %count:block stays|blocks stay%, in use by a crate, a loot chest or a mine.'
  'off': 'Edits are turned off in config/lobby.yml.'
  help:
    count: 'Says how many blocks were edited'
    undo: 'Takes back the latest placing or breaking'
    reset: 'Puts every edited block back'
