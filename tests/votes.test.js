// Votes, as sites send them.

import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { test } from 'node:test';

import { OPEN, vote } from './lib/ports.js';
import { Server } from './lib/server.js';

const keys = async (server, name) => (await server.account(name)).crates.emotes.keys;

test('both protocols work on one port, with the secrets that the first start made', async (t) => {
  const server = await Server.start(t, { settings: { votifier: OPEN } });
  const alex = await server.join('Alex');
  const [token, key] = ['token.txt', 'rsa/public.key'].map((file) => server.read(`config/votifier/${file}`).trim());
  await vote(server, 'alex', { protocol: 'v1', site: 'old.example' });
  await alex.hears(/Thank you for voting on old\.example/);

  const answers = await Promise.all([1, 2, 3].map(() => vote(server, 'Alex')));
  assert.deepEqual(answers, Array(3).fill({ status: 'ok' }));
  await server.kill();
  assert.equal(await keys(server, 'Alex'), 3);

  await server.start();
  await vote(server, 'Sam', { secret: token });
  await vote(server, 'Sam', { protocol: 'v1', site: 'old.example', secret: key });
  await server.logged(/Sam has never joined\. Their vote from old\.example is held/);
  await server.connect('Sam').joined();
  assert.equal(await keys(server, 'Sam'), 3);
  await server.assertAuditIsClean();
});

test("NuVotifier's key folder and tokens carry over, and each refusal is logged with its reason", async (t) => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const files = {
    'config/votifier/rsa/public.key': publicKey.export({ type: 'spki', format: 'der' }).toString('base64'),
    'config/votifier/rsa/private.key': privateKey.export({ type: 'pkcs8', format: 'der' }).toString('base64'),
  };
  const votifier = { ...OPEN, tokens: { default: 'anyone', Special: 'only-us' } };
  const server = await Server.start(t, { settings: { votifier }, files });
  const alex = await server.connect('Alex').joined();
  await vote(server, 'Alex', { protocol: 'v1', site: 'old' });
  await alex.hears(/voting on old/);
  await vote(server, 'Alex', { site: 'Special', secret: 'only-us' });

  await assert.rejects(vote(server, 'Alex', { site: 'Special', secret: 'anyone' }));
  await server.logged(/Votifier: refused .*(signature|token)/);
  await assert.rejects(vote(server, 'Alex 99', { secret: 'anyone' }));
  await server.logged(/Votifier: refused .*no player's name/);
  assert.equal(await keys(server, 'Alex'), 3);
});
