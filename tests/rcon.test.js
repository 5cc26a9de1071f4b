// A store's connection.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { OPEN, rcon } from './lib/ports.js';
import { Server } from './lib/server.js';

const settings = { rcon: { ...OPEN, password: 'everything', 'give-password': 'presents' } };
const keys = async (server, name) => (await server.account(name)).crates.emotes.keys;

test('a give is on disk when its reply arrives, and the reply echoes nothing', async (t) => {
  const server = await Server.start(t, { settings });
  await server.connect('Terror').joined();
  const store = await rcon(t, server, 'everything');
  assert.equal(await store.send('keys give Terror emotes 5 ref:failed-1'), 'OK');
  await server.kill();
  assert.equal(await keys(server, 'Terror'), 6);

  await server.start();
  const again = await rcon(t, server, 'everything');
  assert.equal(await again.send('/keys give Terror emotes 5 ref:failed-1'), 'OK');
  assert.equal(await keys(server, 'Terror'), 6);
  assert.match(await again.send('history Terror'), /\(rcon\) keys \+5/);
  assert.match(await again.send('keys give Terror emotes 0'), /^Error: /);
  await server.logged(/RCON from 127\.0\.0\.1 was refused "keys give Terror emotes 0"/);

  assert.equal(await again.send('stop'), 'OK');
  assert.equal((await server.run.exited()).code, 0);
});

test('the second password gives, sells the ranks that are for sale, and does nothing else', async (t) => {
  const server = await Server.start(t, { settings });
  const alex = await server.join('Alex');
  const store = await rcon(t, server, 'presents');
  for (const line of ['emotesadmin keys give Alex 2', 'keys item Alex emotes 1', 'rank add Alex vip 30d']) {
    assert.equal(await store.send(line), 'OK', line);
  }
  await alex.until('a key in the hand', () => alex.bot.inventory.items().length === 1);
  const forbidden = ['op Alex', 'stop', 'keys take Alex emotes 1', 'rank add Alex admin', 'perm add Alex *', 'list'];
  for (const line of forbidden) assert.match(await store.send(line), /^Error: /, line);
  assert.equal(await keys(server, 'Alex'), 3);
  assert.match(await server.command('perm info Alex'), /^Group vip, until .*\n.*: 1$/);
});

test('a wrong password is refused and logged', async (t) => {
  const server = await Server.start(t, { settings });
  await assert.rejects(rcon(t, server, 'guess'), /Authentication failed/);
  await server.logged(/RCON: refused .*wrong password/);
});

test('RCON is off by default, and does not start without a password', async (t) => {
  const server = await Server.start(t);
  assert.doesNotMatch(server.run.stderr.join('\n'), /RCON/);
  const { code, stderr } = await (await Server.prepare(t, { settings: { rcon: OPEN } })).cli('run');
  assert.equal(code, 1);
  assert.match(stderr, /config\/server\.yml:3:\d+: .*password cannot be empty/);
});

test('a revoke says what was taken back and what was spent, and echoes nothing', async (t) => {
  const server = await Server.start(t, { settings });
  const store = await rcon(t, server, 'everything');
  assert.equal(await store.send('[console] keys give Terror emotes 5x2 ref:error-1'), 'OK');
  assert.equal(await store.send('keys take Terror emotes 3'), 'OK');
  assert.equal(await store.send('revoke error-1'), 'OK: keys taken back: 7, spent: 3');
  assert.equal(await store.send('revoke error-1'), 'OK: it was revoked before');
});
