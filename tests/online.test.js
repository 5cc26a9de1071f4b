// Online mode, against a session server of the test's own.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { EMOTES, prizes, quick } from './lib/crates.js';
import { Server } from './lib/server.js';
import { Sessions } from './lib/sessions.js';
import { onEachVersion } from './lib/versions.js';

const UUID = '0f1e2d3c-4b5a-4978-8695-a4b3c2d1e0f9';
const SKIN = { name: 'textures', value: btoa('{"textures":{}}'), signature: btoa('signed') };
const ALEX = { id: UUID.replaceAll('-', ''), name: 'Alex', properties: [SKIN] };
const UNVERIFIED = 'multiplayer.disconnect.unverified_username';

async function startOnline(t, options) {
  const sessions = await Sessions.start(t);
  return { sessions, server: await Server.start(t, { settings: sessions.settings, ...options }) };
}

onEachVersion('a verified player joins with their own UUID and skin, and plays encrypted', async (t, version) => {
  const { sessions, server } = await startOnline(t, { version, files: quick(EMOTES) });
  const alex = await server.join('Alex', sessions.signIn(ALEX));
  assert.equal(alex.received('encryption_begin').length, 1);
  const { uuid, username, properties } = await alex.packet('success');
  assert.deepEqual({ uuid, username, properties }, { uuid: UUID, username: 'Alex', properties: [SKIN] });

  alex.type(`${EMOTES.command} 1`);
  await prizes(alex, 1);
  const account = await server.account('Alex');
  assert.deepEqual([account.uuid, account.crates.emotes.unlocked.length], [UUID, 1]);
});

onEachVersion('a player whom the session server does not know is refused', async (t, version) => {
  const { server } = await startOnline(t, { version });
  assert.equal(await server.connect('Alex').kicked(), UNVERIFIED);
  assert.equal((await server.cli('account', 'Alex')).code, 1);
});

test("a login under someone else's name does not displace them", async (t) => {
  const { sessions, server } = await startOnline(t);
  const alex = await server.connect('Alex', sessions.signIn(ALEX)).joined();
  const sam = { id: 'a'.repeat(32), name: 'Sam', properties: [] };
  assert.equal(await server.connect('Alex', sessions.signIn(sam)).kicked(), UNVERIFIED);
  assert.match(await alex.ask('/list'), /^There are 1 of .*: Alex$/);
});

test('while the session server is down nobody gets in, and afterwards they do', async (t) => {
  const { sessions, server } = await startOnline(t);
  const outages = [
    (response) => response.writeHead(503).end(),
    (response) => response.destroy(),
    (response) => response.end('<html>Back soon</html>'),
  ];
  for (const outage of outages) {
    sessions.outage = outage;
    const reason = await server.connect('Alex', sessions.signIn(ALEX)).kicked();
    assert.equal(reason, 'multiplayer.disconnect.authservers_down');
  }
  await server.logged(/The session server did not answer for Alex/);

  sessions.outage = null;
  const alex = await server.connect('Alex', sessions.signIn(ALEX)).joined();
  assert.match(alex.chat[0], /Welcome, Alex!/);
});
