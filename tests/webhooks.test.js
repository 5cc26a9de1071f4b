// Prizes for a receiver that is built on the reference library of Standard Webhooks.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';

import { Webhook } from 'standardwebhooks';

import { HOST } from './lib/client.js';
import { Server } from './lib/server.js';

/**
 * Sends one prize to a receiver, and resolves with its attempts as `{ id, at }` once it is delivered. Each of
 * `answers` handles one attempt that `library` has verified; those after them get 204.
 */
async function deliver(t, secret, library, answers = []) {
  const attempts = [];
  const receiver = createServer(async (request, response) => {
    const { data } = library.verify(Buffer.concat(await request.toArray()), request.headers);
    assert.equal(data.command, 'points sam «10»');
    const answer = answers[attempts.length] ?? (() => response.writeHead(204).end());
    attempts.push({ id: request.headers['webhook-id'], at: performance.now() });
    answer(response);
  });
  t.after(() => receiver.close().closeAllConnections());
  await once(receiver.listen(0, HOST), 'listening');

  const targets = { site: { webhook: `http://${HOST}:${receiver.address().port}/`, 'secret-file': 'site.secret' } };
  const votifier = { rewards: { default: ['@site points %player% «10»'] } };
  const server = await Server.start(t, { settings: { targets, votifier }, files: { 'site.secret': `${secret}\n` } });
  await server.command('vote test Sam');
  await server.logged(/Delivery 1 for sam reached site/);
  return attempts;
}

const SECRETS = {
  'with its prefix': [`whsec_${randomBytes(32).toString('base64')}`],
  'without its prefix': [randomBytes(32).toString('base64')],
  'in hex': [randomBytes(32).toString('hex')],
  'that is a plain text': ['sixteen bytes or more', { format: 'raw' }],
};

for (const [kind, [secret, options]] of Object.entries(SECRETS)) {
  test(`the reference library accepts the signature of a secret ${kind}`, async (t) => {
    assert.equal((await deliver(t, secret, new Webhook(secret, options))).length, 1);
  });
}

test('a webhook that times out is sent again under the same id, and Retry-After is obeyed', async (t) => {
  const [secret] = SECRETS['with its prefix'];
  const answers = [() => {}, (response) => response.writeHead(429, { 'retry-after': '5' }).end()];
  const attempts = await deliver(t, secret, new Webhook(secret), answers);
  assert.deepEqual(attempts.map(({ id }) => id), Array(3).fill(attempts[0].id));
  assert.ok(attempts[2].at - attempts[1].at > 4900, 'the usual pause would be two seconds');
});
