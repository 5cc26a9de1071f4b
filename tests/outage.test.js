// Stores and vote sites while the database is locked.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { lockDatabase } from './lib/lock.js';
import { OPEN, rcon, vote } from './lib/ports.js';
import { Server } from './lib/server.js';
import { until } from './lib/wait.js';

const settings = { rcon: { ...OPEN, password: 'secret' }, votifier: OPEN };
const keys = async (server) => (await server.account('Alex')).crates.emotes.keys;
const spool = (server) => join(server.folder, 'data/spool.jsonl');

test('a give and a vote during a lock are answered, and paid when it ends', async (t) => {
  const server = await Server.start(t, { settings });
  const [alex, store] = [await server.join('Alex'), await rcon(t, server, 'secret')];
  const unlock = await lockDatabase(t, server);
  assert.equal(await store.send('keys give Alex emotes 5'), 'OK');
  assert.deepEqual(await vote(server, 'Alex'), { status: 'ok' });
  assert.equal(await keys(server), 1);
  assert.equal(statSync(spool(server)).mode & 0o077, 0);

  await unlock();
  await alex.hears(/You received 5 keys/);
  await alex.hears(/Thank you for voting/);
  assert.equal(await keys(server), 7);
  await server.logged(/Applied "keys give Alex emotes 5", which waited for storage/);
});

test('what was taken during a lock outlives a kill, and is paid once', async (t) => {
  const server = await Server.start(t, { settings });
  await server.connect('Alex').joined();
  const store = await rcon(t, server, 'secret');
  const unlock = await lockDatabase(t, server);
  assert.equal(await store.send('keys give Alex emotes 5'), 'OK');
  await vote(server, 'Alex', { protocol: 'v1' });
  await until('the vote to be spooled', () => server.read('data/spool.jsonl').includes('"vote"'));
  await server.kill();
  await unlock();

  const left = server.read('data/spool.jsonl');
  for (let start = 0; start < 2; start++) {
    server.write('data/spool.jsonl', left);
    await server.start();
    await until('the spool to be emptied', () => !existsSync(spool(server)));
    assert.equal(await keys(server), 7);
    await server.kill();
  }
  await server.assertAuditIsClean();
});

test('if the spool cannot be written either, RCON hangs up without a reply and nothing is paid', async (t) => {
  const server = await Server.start(t, { settings });
  await server.connect('Alex').joined();
  const store = await rcon(t, server, 'secret');
  mkdirSync(spool(server));
  const unlock = await lockDatabase(t, server);
  await assert.rejects(store.send('keys give Alex emotes 5'), /closed/i);
  await unlock();
  assert.equal(await (await rcon(t, server, 'secret')).send('keys give Alex emotes 2'), 'OK');
  assert.equal(await keys(server), 3);
});
