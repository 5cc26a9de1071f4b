
moving:
  at-spawn: '%prefix%{letters}You are back at the spawn.'
  sent-to-spawn: '{success}Sent %player% to the spawn.'
  spawn-set: '{success}The spawn is now at %location%.'
  no-ground: 'The spawn needs ground below it. Stand on a block and try again.'
  spawn-unsaved: 'The spawn stays where it was, because config/server.yml could not be changed: %cause%'
  portal-closed: '%prefix%{error_light}This portal is not open to you.'
  fly-on: '%prefix%{letters}You can fly. Press the jump key twice to take off.'
  fly-off: '%prefix%{letters}Flying is off.'
  fly-ended: '%prefix%{warning}You can no longer fly.'
  turned-off: 'That is turned off in this lobby.'
  help:
    spawn: 'Go back to the spawn'
    spawn-other: 'Send a player to the spawn'
    setspawn: 'Put the spawn where you stand'
    fly: 'Turn flying on or off'
