// Votes, as sites send them.

import assert from 'node:assert/strict';
import { constants, createPublicKey, generateKeyPairSync, publicEncrypt } from 'node:crypto';
import { test } from 'node:test';

import { OPEN, portOf, sendRaw, vote } from './lib/ports.js';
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
  await assert.rejects(vote(server, 'Alex; op Alex', { secret: 'anyone' }));
  await server.logged(/Votifier: refused .*no player's name/);
  assert.equal(await keys(server, 'Alex'), 3);
});

test('the same v1 bytes are never paid twice, however much later they come', async (t) => {
  const server = await Server.start(t, { settings: { votifier: { ...OPEN, 'repeat-window': 0 } } });
  await server.connect('Alex').joined();
  const key = createPublicKey({ key: server.read('config/votifier/rsa/public.key'), encoding: 'base64', format: 'der', type: 'spki' });
  const bytes = publicEncrypt({ key, padding: constants.RSA_PKCS1_PADDING }, Buffer.from('VOTE\nsite\nAlex\n127.0.0.1\n1767225600\n'));
  await sendRaw(await portOf(server, 'Votifier'), bytes);
  await server.logged(/Rewarded the vote of Alex/);

  await server.restart();
  await sendRaw(await portOf(server, 'Votifier'), bytes);
  await server.logged(/Ignored a repeated vote of Alex/);
  assert.equal(await keys(server, 'Alex'), 2);
  await server.assertAuditIsClean();
});

test('a gamertag with a space is paid to its Bedrock account, and to no Java player', async (t) => {
  const server = await Server.start(t, { settings: { votifier: OPEN, 'bedrock-prefix': '*' } });
  await Promise.all(['*Mira_Bel', 'Mira_Bel', '*Kai'].map((name) => server.connect(name).joined()));
  await vote(server, 'Mira Bel');
  await vote(server, 'kai');
  assert.deepEqual([await keys(server, '*Mira_Bel'), await keys(server, 'Mira_Bel'), await keys(server, '*Kai')], [2, 1, 2]);
});
