// Votes that a load balancer relays behind a PROXY protocol header.

import assert from 'node:assert/strict';
import { constants, publicEncrypt } from 'node:crypto';
import { test } from 'node:test';

import { OPEN, portOf, sendRaw } from './lib/ports.js';
import { Server } from './lib/server.js';

const HEADER = 'PROXY TCP4 192.0.2.9 192.0.2.1 56324 8192\r\n';

function v1Vote(server) {
  const key = Buffer.from(server.read('config/votifier/rsa/public.key'), 'base64');
  const text = Buffer.from(`VOTE\nsite\nAlex\n192.0.2.7\n${Date.now()}\n`);
  return publicEncrypt({ key, format: 'der', type: 'spki', padding: constants.RSA_PKCS1_PADDING }, text);
}

async function relay(server, bytes) {
  await sendRaw(await portOf(server, 'Votifier'), Buffer.concat([Buffer.from(HEADER), bytes]));
}

test('a vote that a proxy on this machine relays is counted, and a refusal names the site', async (t) => {
  const server = await Server.start(t, { settings: { votifier: OPEN } });
  const alex = await server.connect('Alex').joined();
  await relay(server, v1Vote(server));
  await alex.hears(/Thank you for voting on site/);
  await relay(server, Buffer.alloc(256, 1));
  await server.logged(/Votifier: refused 192\.0\.2\.9:56324: not a vote encrypted for this server/);
});

test('from any other address, the log names the header as the cause', async (t) => {
  const server = await Server.start(t, { settings: { votifier: { ...OPEN, 'trusted-proxies': ['10.0.0.0/8'] } } });
  await server.connect('Alex').joined();
  await relay(server, v1Vote(server));
  await server.logged(/Votifier: refused 127\.0\.0\.1:\d+: .*PROXY protocol header.*votifier\.trusted-proxies/);
  assert.equal((await server.account('Alex')).crates.emotes.keys, 1);
});
