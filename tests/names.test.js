// Names change hands, and UUIDs do not.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Server } from './lib/server.js';
import { Sessions } from './lib/sessions.js';

const ID = '0f1e2d3c4b5a49788695a4b3c2d1e0f9';

async function startOnline(t) {
  const sessions = await Sessions.start(t);
  const server = await Server.start(t, { settings: sessions.settings });
  return { server, arrive: (name) => server.connect(name, sessions.signIn({ id: ID, name, properties: [] })) };
}

test('what a store sends to a UUID that has never joined is there at its first login', async (t) => {
  const { server, arrive } = await startOnline(t);
  assert.match(await server.command(`keys give ${ID} emotes 5 ref:a`, `rank add ${ID} vip 30d ref:b`), /Held.*\n.*Held/);
  await arrive('Alex').joined();
  assert.equal((await server.account('Alex')).crates.emotes.keys, 6);
  assert.match(await server.command('perm info Alex'), /Group vip, until/);
});

test('a banned name that is turned away stays banned under a new name', async (t) => {
  const { server, arrive } = await startOnline(t);
  await server.command('ban Mallory griefing');
  assert.match(await arrive('Mallory').kicked(), /banned/);
  assert.match(await arrive('Innocent').kicked(), /banned/);
  assert.match(await server.command('pardon Mallory'), /no longer banned/);
  await arrive('Innocent').joined();
});
