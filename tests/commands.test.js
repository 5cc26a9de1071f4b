// Commands, and who is shown them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';
import { commandForms } from './lib/view.js';

const NO_PERMISSION = 'Error: You do not have permission to do that.';
const FOR_EVERYONE =
  'armortrim balance character charms claim crate crates daily emote help history keys list msg reply servers spawn top vote'.split(' ');

const tree = (player) => commandForms(player.received('declare_commands').at(-1));

onEachVersion('the command tree grows with op and shrinks with deop', async (t, version) => {
  const server = await Server.start(t, { version });
  const alex = await server.join('Alex');
  const ordinary = tree(alex);
  for (const form of ['help', 'list', 'emote crate', 'armortrim crate <amount>', 'crate <crate>']) {
    assert.ok(ordinary.includes(form), form);
  }
  assert.doesNotMatch(ordinary.join('\n'), /admin|^(keys (?!deposit|send|shop|buy)|(op|deop|tp|kick|say|stop|vote test)\b)/m);

  assert.equal(await server.command('op Alex'), 'Alex is now an operator.');
  await alex.ticks();
  const forOps = ['stop', 'kick <player> <reason>', 'tp <player> <x> <y> <z>', 'emotesadmin crate block add'];
  for (const form of [...ordinary, ...forOps]) assert.ok(tree(alex).includes(form), form);

  assert.equal(await server.command('deop Alex'), 'Alex is no longer an operator.');
  await alex.ticks();
  assert.deepEqual(tree(alex), ordinary);
});

onEachVersion('completion offers only what the player may run', async (t, version) => {
  const server = await Server.start(t, { version });
  const alex = await server.join('Alex');
  assert.deepEqual(await alex.complete('/'), FOR_EVERYONE);
  assert.deepEqual(await alex.complete('/crate '), ['armortrims', 'charms', 'emotes', 'vote']);
  for (const line of ['/emotesadmin ', '/emotesadmin keys give ', '/kick ']) {
    assert.deepEqual(await alex.complete(line), []);
  }

  await server.command('op Alex');
  assert.deepEqual(await alex.complete('/emo'), ['emote', 'emotesadmin']);
  assert.deepEqual(await alex.complete('/emotesadmin crate block '), ['add', 'clear', 'list', 'remove']);
  assert.deepEqual(await alex.complete('/emotesadmin keys give a'), ['Alex']);
  assert.deepEqual(await alex.complete('/armortrimsadmin unlocks grant Alex pattern:si'), ['pattern:silence']);
});

test('help lists only what the player may run', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  const listed = (await alex.ask('/help')).match(/(?<=^\/)\w+/gm);
  const turnedOff = ['msg', 'reply', 'spawn'];
  assert.deepEqual([...new Set(listed)].sort(), FOR_EVERYONE.filter((name) => !turnedOff.includes(name)));
  assert.match(await alex.ask('/help kick'), /^Error: There is no command "kick"/);

  await server.command('op Alex');
  assert.equal(await alex.ask('/help kick'), 'Commands\n/kick <player> [reason] - Disconnect a player');
});

test('admin commands are refused until op, which outlives a restart', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  for (const line of ['/op Alex', '/stop', '/kick Alex', '/tp 0 70 0', '/emotesadmin keys give Alex 5']) {
    assert.equal(await alex.ask(line), NO_PERMISSION);
  }

  await server.command('op Alex');
  await server.restart();
  const back = await server.join('Alex');
  back.type('/emotesadmin keys give Alex 5');
  assert.equal(await back.hears(/now has/), 'Alex now has 6 keys for the Emote Crate.');
});

test('a mistyped command gets a suggestion, and a wrong amount changes nothing', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  assert.equal(await alex.ask('/emtoe crate'), 'Error: There is no command "emtoe". Try /emote.');
  for (const amount of ['0', '-1', 'many', '99999999999999999999']) {
    assert.match(await server.command(`keys give Alex emotes ${amount}`), /^Error: /);
  }
  assert.match(await server.command('keys take Alex emotes 2'), /^Error: Alex has only 1 key/);
  assert.equal((await server.account('Alex')).crates.emotes.keys, 1);
});

onEachVersion('tp moves a player to coordinates or to another player', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  const there = { x: 1.5, y: 65, z: -1.5 };
  assert.equal(await server.command('tp Alex 1 65 -2'), 'Teleported Alex to 1.5, 65.0, -1.5.');
  await alex.arrivesAt(there);
  assert.equal(await server.command('tp Sam Alex'), 'Teleported Sam to 1.5, 65.0, -1.5.');
  await sam.arrivesAt(there);
  assert.equal(await server.command('tp Nobody 0 65 0'), 'Error: Nobody is not online.');
});

onEachVersion('kick shows its reason, and list shows who is left', async (t, version) => {
  const server = await Server.start(t, { version, settings: { 'max-players': 5 } });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  assert.equal(await sam.ask('/list'), 'There are 2 of a max of 5 players online: Alex, Sam');

  assert.equal(await server.command('kick alex Come back tomorrow'), 'Kicked Alex.');
  assert.equal(await alex.kicked(), 'Come back tomorrow');
  assert.equal(await server.command('list'), 'There are 1 of a max of 5 players online: Sam');
  await server.command('kick Sam');
  assert.equal(await sam.kicked(), 'An operator kicked you.');
});
