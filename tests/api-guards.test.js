// Who may use the HTTP API, and how much.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';

import { Api, assertRefused, createToken } from './lib/api.js';
import { HOST } from './lib/client.js';
import { OPEN, rcon } from './lib/ports.js';
import { Cluster, skipWithoutPostgres } from './lib/postgres.js';
import { Server } from './lib/server.js';
import { until } from './lib/wait.js';

const SCOPES = ['read', 'give', 'take'];
const WRONG = `keyfall_${'0'.repeat(64)}`;
const skip = skipWithoutPostgres('API tokens');
const log = (server) => server.run.stderr.join('\n');

/** Each operation, with its scope and a way to `call` it with good arguments. */
function routesOf(paths) {
  return Object.entries(paths).flatMap(([template, operations]) =>
    Object.entries(operations).map(([method, { security, requestBody }]) => {
      const path = template.replace('/api/v1', '').replace('{player}', 'Alex').replace('{crate}', 'emotes');
      const body = { ...(path.includes('keys') && { crate: 'emotes' }), amount: 1, ref: path };
      const call = (api) => api.send(method.toUpperCase(), path, requestBody && JSON.stringify(body));
      return { path, scope: security[0].token[0], call };
    }),
  );
}

test('every route in the OpenAPI file refuses a missing, wrong, revoked or too narrow token', async (t) => {
  const { server, api } = await Api.start(t);
  const { paths } = (await api.as().get('/openapi.json')).body;
  delete paths['/api/v1/openapi.json'];
  const routes = routesOf(paths);
  assert.ok(routes.length >= 9);

  const revoked = await createToken(server, 'revoked', 'admin');
  assert.equal((await api.as(revoked).get('/crates')).status, 200);
  assert.equal((await server.cli('token', 'revoke', 'revoked')).code, 0);
  const [only, allBut] = [{}, {}];
  for (const scope of SCOPES) {
    only[scope] = await createToken(server, `only-${scope}`, scope);
    allBut[scope] = await createToken(server, `not-${scope}`, SCOPES.filter((it) => it !== scope).join());
  }

  for (const { path, scope, call } of routes) {
    const send = (token) => call(api.as(token));
    assert.equal(scope, /\/(give|take)$/.exec(path)?.[1] ?? 'read');
    const missing = await send();
    assertRefused(missing, 401, 'missing-token');
    assert.equal(missing.headers['www-authenticate'], 'Bearer');
    assertRefused(await send(WRONG), 401, 'wrong-token');
    assertRefused(await send(revoked), 401, 'wrong-token');
    assertRefused(await send(allBut[scope]), 403, 'missing-scope', new RegExp(`needs the scope ${scope}`));
  }
  assertRefused(await api.get('/players/Alex/history'), 404, 'unknown-player');

  await server.connect('Alex').joined();
  await server.command('eco give Alex 1');
  for (const { path, scope, call } of routes) assert.equal((await call(api.as(only[scope]))).status, 200, path);
  assert.doesNotMatch(log(server), /keyfall_[0-9a-f]/);
});

test('a token can be made before the first start, and is nowhere on disk', async (t) => {
  const server = await Server.prepare(t, { settings: { web: OPEN } });
  const token = await createToken(server, 'Shop', 'give', 'read');
  await server.start();
  assert.equal((await (await Api.of(server, token)).get('/crates')).status, 200);
  assert.match((await server.cli('token', 'list')).stdout, /^shop +read give +made \d{4}-\d\d-\d\d$/);

  const entries = readdirSync(server.folder, { recursive: true, withFileTypes: true });
  for (const { parentPath, name } of entries.filter((entry) => entry.isFile())) {
    assert.ok(!readFileSync(join(parentPath, name)).includes(token.slice(-64)), name);
  }
});

test('the command line refuses a slip, and revokes even while another file is broken', async (t) => {
  const { server, api } = await Api.start(t);
  for (const [words, cause] of [
    [['create', 'test', '--scope', 'read'], /called test already/],
    [['create', 'bot', '--scope', 'write'], /read, give, take and admin/],
    [['create', 'my bot', '--scope', 'read'], /1 to 32 letters/],
    [['create', 'bot'], /--scope/],
    [['revoke', 'bot'], /no live token is called bot/],
  ]) {
    const { code, stdout, stderr } = await server.cli('token', ...words);
    assert.deepEqual([code > 0, stdout], [true, '']);
    assert.match(stderr, cause);
  }
  server.write('config/crates/vote.yml', 'crate: [');
  assert.equal((await server.cli('token', 'revoke', 'test')).code, 0);
  assertRefused(await api.get('/crates'), 401, 'wrong-token');
  assert.match((await server.cli('token', 'list')).stdout, /^test .*, revoked /);
});

test('the console manages tokens, and neither an operator nor RCON can', async (t) => {
  const { server, api } = await Api.start(t, { settings: { rcon: { ...OPEN, password: 'secret' } } });
  const [token] = /keyfall_[0-9a-f]{64}$/.exec(await server.command('token create bot read,give'));
  assert.equal((await api.as(token).get('/crates')).status, 200);
  assert.match(await server.command('token create bot --scope read'), /called bot already/);
  assert.match(await server.command('token create other write'), /read, give, take and admin/);

  const [alex, panel] = [await server.join('Alex'), await rcon(t, server, 'secret')];
  await server.command('op Alex');
  for (const line of ['token create mine admin', 'token list', 'token revoke bot']) {
    assert.match(await alex.ask(`/${line}`), /only at the console/);
    assert.match(await panel.send(line), /only at the console/);
  }
  assert.match(await server.command('token list'), /^bot: read give \(made [\d-]+\)\ntest: admin \(made [\d-]+\)$/);

  assert.match(await server.command('token revoke bot'), /Revoked/);
  assertRefused(await api.as(token).get('/crates'), 401, 'wrong-token');
  assert.doesNotMatch(log(server), /keyfall_[0-9a-f]/);
});

test('on PostgreSQL a token serves every hub, until it is revoked at any', { skip }, async (t) => {
  const cluster = await Cluster.create();
  t.after(() => cluster.remove());
  const { east, west } = await cluster.hubs(t, { settings: { web: OPEN } });
  const token = await createToken(east, 'shop', 'give');
  await Promise.all([east.start(), west.start()]);
  const [api, alex] = [await Api.of(west, token), await west.join('Alex')];
  const give = (through, ref) => through.post('/players/Alex/keys/give', { crate: 'emotes', amount: 5, ref });
  assert.equal((await give(api, 'a')).body.outcome, 'applied');
  await alex.hears(/You received 5 keys/);
  assert.equal((await give(await Api.of(east, token), 'a')).body.outcome, 'repeated');

  assert.equal((await east.cli('token', 'revoke', 'shop')).code, 0);
  assertRefused(await give(api, 'b'), 401, 'wrong-token');
  const next = api.as(await createToken(east, 'shop', 'give'));
  await cluster.kill();
  assertRefused(await give(next, 'b'), 503, 'storage-away');
  await cluster.start();
  const paid = await until('storage to return', async () => (await give(next, 'b')).body.outcome);
  assert.deepEqual([paid, (await west.account('Alex')).crates.emotes.keys], ['applied', 11]);
});

/** Sends batches of requests until one is not answered with `status`, and resolves with that one. */
function firstOtherThan(status, send) {
  return until(`an answer other than ${status}`, async () => {
    const answers = await Promise.all(Array.from({ length: 100 }, send));
    return answers.find((answer) => answer.status !== status);
  });
}

test('a token that asks too often is slowed down, and no other is', async (t) => {
  const { server, api } = await Api.start(t);
  const other = api.as(await createToken(server, 'other', 'read'));
  const refused = await firstOtherThan(200, () => api.get('/crates'));
  assertRefused(refused, 429, 'too-many-requests', /100 requests a second/);
  assert.equal(refused.headers['retry-after'], '1');
  assert.equal((await other.get('/crates')).status, 200);
});

test('an address that sends wrong tokens is refused, but not a right token from it', async (t) => {
  const { server, api } = await Api.start(t);
  const refused = await firstOtherThan(401, () => api.as(WRONG).get('/crates'));
  assertRefused(refused, 429, 'too-many-failed-logins');
  assert.ok(refused.headers['retry-after'] > 0);
  assert.equal((await api.get('/crates')).status, 200);
  await server.logged(/API: 127\.0\.0\.1 sent a token that is wrong/);
  assert.ok(!log(server).includes(WRONG));
});

test('a long body, another kind of body and long headers are refused', async (t) => {
  const { api } = await Api.start(t);
  const path = '/players/Alex/keys/give';
  assertRefused(await api.send('POST', path, `{${' '.repeat(4096)}}`), 413, 'body-too-large', /4096 bytes/);
  assertRefused(await api.send('POST', path, 'a=1', { 'content-type': 'text/plain' }), 415, 'not-json');
  assert.equal((await api.send('GET', '/crates', undefined, { cookie: 'a'.repeat(16 * 1024) })).status, 431);
});

test('one connection too many is told so, and is served once another has closed', async (t) => {
  const { api } = await Api.start(t);
  const sockets = Array.from({ length: 128 }, () => connect(api.port, HOST).on('error', () => {}));
  t.after(() => sockets.forEach((socket) => socket.destroy()));
  await Promise.all(sockets.map((socket) => once(socket, 'connect')));
  assertRefused(await api.get('/crates'), 503, 'busy', /too many connections/);
  sockets[0].destroy();
  await until('a free connection', async () => (await api.get('/crates')).status === 200);
});
