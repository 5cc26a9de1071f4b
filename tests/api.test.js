// What the HTTP API reads and changes.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { Api, assertRefused } from './lib/api.js';
import { HOST } from './lib/client.js';
import { lockDatabase } from './lib/lock.js';
import { Server } from './lib/server.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const order = (amount, ref) => ({ crate: 'emotes', amount, ref });
const keys = async (server) => (await server.account('Alex')).crates.emotes.keys;

test('the port stays closed unless the owner opens it', async (t) => {
  const server = await Server.start(t);
  assert.doesNotMatch(server.run.stderr.join('\n'), /API/);
});

test('a player is told of each give and take, and history names the token', async (t) => {
  const { server, api } = await Api.start(t);
  const alex = await server.join('Alex');
  const change = async (path, body) => (await api.post(`/players/alex/${path}`, body)).body;

  assert.deepEqual(await change('keys/give', order(5, 'a')), { outcome: 'applied', balance: 6 });
  await alex.hears(/You received 5 keys/);
  assert.deepEqual(await change('keys/take', order(2, 'b')), { outcome: 'applied', balance: 4 });
  await alex.hears(/You lost 2 keys/);
  assert.deepEqual(await change('money/give', { amount: 500, ref: 'c' }), { outcome: 'applied', balance: '500' });
  await alex.hears(/You received 500 coins/);
  assert.deepEqual(await change('money/take', { amount: '12.5', ref: 'd' }), { outcome: 'applied', balance: '487.50' });
  await alex.hears(/You lost 12.50 coins/);
  assert.match(await alex.ask('/balance'), /487.50 coins/);

  const made = (await server.history('Alex')).slice(-4).map(({ actor, reason, ref }) => `${actor} ${reason} ${ref}`);
  assert.deepEqual(made, ['api:test give a', 'api:test take b', 'api:test give c', 'api:test take d']);
  await server.assertAuditIsClean();
});

test('players and odds read as the command line prints them', async (t) => {
  const { server, api } = await Api.start(t);
  await server.connect('Alex').joined();
  await server.command('eco give Alex 12.5', 'keys give Alex vote 2');
  const { stdout } = await server.cli('account', 'Alex', '--json');
  const { uuid } = JSON.parse(stdout);
  for (const player of ['Alex', 'ALEX', uuid, uuid.replaceAll('-', '')]) {
    assert.equal((await api.get(`/players/${player}`)).text, stdout);
  }
  const crates = (await api.get('/crates')).body.crates.map(({ id }) => id);
  assert.deepEqual(crates, Object.keys(JSON.parse(stdout).crates));
  for (const crate of crates) {
    const { rewards } = (await api.get(`/crates/${crate}/odds`)).body;
    const printed = JSON.parse((await server.cli('odds', crate, '--json')).stdout).rewards;
    const chances = (rows) => rows.map(({ id, tier, probability }) => ({ id, tier, probability }));
    assert.deepEqual(chances(rewards), chances(printed));
  }
});

test('keys for a name that has never joined are held, and paid at its first login', async (t) => {
  const { server, api } = await Api.start(t);
  assert.deepEqual((await api.post('/players/Alex/keys/give', order(5, 'a'))).body, { outcome: 'held', balance: 5 });
  assert.deepEqual((await api.post('/players/Alex/keys/take', order(1, 'b'))).body, { outcome: 'held', balance: 4 });
  assertRefused(await api.get('/players/Alex'), 404, 'unknown-player');
  const before = (await api.get('/players/Alex/keys')).body;
  assert.deepEqual([before.keys.emotes, before.held], [0, { emotes: 4 }]);

  await server.connect('Alex').joined();
  const after = (await api.get('/players/Alex/keys')).body;
  assert.deepEqual([after.keys.emotes, after.held], [5, {}]);
});

test('the pages of a history miss and repeat nothing, while entries are added', async (t) => {
  const { server, api } = await Api.start(t);
  await server.command(...Array.from({ length: 25 }, (_, n) => `keys give Alex emotes ${n + 1}`));
  const expected = (await server.history('Alex')).reverse();
  const pages = [];
  for (let query = ''; query !== null; ) {
    const { entries, next } = (await api.get(`/players/Alex/history${query}`)).body;
    pages.push(entries);
    query = next && `?cursor=${next}`;
    await server.command('keys give Alex emotes 1');
  }
  assert.deepEqual(pages.map((page) => page.length), [10, 10, 5]);
  assert.deepEqual(pages.flat(), expected);
});

test('a ref pays once, whether it is repeated at once or after a kill', async (t) => {
  const { server, api } = await Api.start(t);
  await server.connect('Alex').joined();
  const answers = await Promise.all(Array.from({ length: 20 }, () => api.post('/players/Alex/keys/give', order(5, 'a'))));
  assert.deepEqual(answers.map(({ body }) => body.outcome).sort(), ['applied', ...Array(19).fill('repeated')]);
  const changes = [
    ['keys/take', order(2, 'b')],
    ['money/give', { amount: 9, ref: 'c' }],
    ['money/take', { amount: 4, ref: 'd' }],
  ];
  for (const [path, body] of changes) await api.post(`/players/Alex/${path}`, body);

  await server.kill();
  await server.start();
  const again = await Api.of(server, api.token);
  for (const [path, body] of [['keys/give', order(5, 'a')], ...changes]) {
    const repeat = await again.post(`/players/Alex/${path}`, body);
    assert.deepEqual([repeat.status, repeat.body], [200, { outcome: 'repeated', balance: null }]);
    assertRefused(await again.post(`/players/Alex/${path}`, { ...body, amount: 1 }), 409, 'ref-conflict');
    assertRefused(await again.post(`/players/Steve/${path}`, body), 409, 'ref-conflict');
  }
  const { crates, balances } = await server.account('Alex');
  assert.deepEqual([crates.emotes.keys, balances.coins], [4, '5']);
});

test('while the database is locked a give is refused unwritten, and its retry pays once', async (t) => {
  const { server, api } = await Api.start(t);
  const alex = await server.join('Alex');
  const unlock = await lockDatabase(t, server);
  const refused = await api.post('/players/Alex/keys/give', order(5, 'a'));
  assertRefused(refused, 503, 'storage-away');
  assert.equal(refused.headers['retry-after'], '5');
  assert.match(await alex.ask('/balance'), /You have/);

  await unlock();
  assert.equal(await keys(server), 1);
  assert.deepEqual((await api.post('/players/Alex/keys/give', order(5, 'a'))).body, { outcome: 'applied', balance: 6 });
});

test('a refusal names its cause, changes nothing and leaves the ref unused', async (t) => {
  const { server, api } = await Api.start(t);
  await server.connect('Alex').joined();
  await server.command('eco set Alex 1t');
  const mojang = '069a79f4-44e9-4726-a5be-fca90e38aaf5';
  for (const [path, body, ...refusal] of [
    ['Alex/keys/give', { ...order(1, 'a'), crate: 'emote' }, 404, 'unknown-crate', /did you mean "emotes"/],
    ['Alex/money/give', { currency: 'gold', amount: 1, ref: 'a' }, 404, 'unknown-currency', /"gold" among coins/],
    ['Al%20ex/keys/give', order(1, 'a'), 400, 'bad-request', /neither a UUID nor a name: it cannot contain ' '/],
    ['Alex/keys/give', order(0, 'a'), 400, 'bad-request', /^amount: .* from 1 to 100000/],
    ['Alex/keys/take', order(100_001, 'a'), 400, 'bad-request', /^amount: .* from 1 to 100000/],
    ['Alex/money/take', { amount: '0.001', ref: 'a' }, 400, 'bad-request', /^amount: .* from 0.01/],
    ['Alex/keys/give', order(1), 400, 'bad-request', /missing field `ref`/],
    ['Alex/keys/give', order(1, '{id}'), 400, 'bad-request', /^ref: /],
    ['Alex/money/give', { curency: 'gems', amount: 1, ref: 'a' }, 400, 'bad-request', /unknown field `curency`/],
    ['Alex/keys/take', order(2, 'a'), 409, 'not-enough', /has only 1/],
    ['Alex/money/give', { amount: 1, ref: 'a' }, 409, 'account-full'],
    ['Nobody/keys/take', order(1, 'a'), 404, 'unknown-player'],
    [`${mojang}/keys/give`, order(1, 'a'), 409, 'refused', /offline-mode/],
    ['Alex/keys/steal', order(1, 'a'), 404, 'unknown-route'],
    ['Alex/keys', order(1, 'a'), 405, 'wrong-method'],
  ]) {
    assertRefused(await api.post(`/players/${path}`, body), ...refusal);
  }
  assertRefused(await api.get('/players/Alex/history?cursor=2'), 400, 'bad-request', /cursor/);
  assert.deepEqual((await api.post('/players/Alex/keys/give', order(1, 'a'))).body, { outcome: 'applied', balance: 2 });
});

test('a reload brings new crates and currencies', async (t) => {
  const { server, api } = await Api.start(t);
  server.write('config/crates/extra.yml', server.read('config/crates/vote.yml'));
  server.write('config/economy.yml', "currencies:\n  shells:\n    format: '%amount% shells'\n");
  assertRefused(await api.get('/crates/extra/odds'), 404, 'unknown-crate');
  const reply = await server.command('reload');
  assert.equal((await api.get('/crates/extra/odds')).status, 200, reply);
  const given = await api.post('/players/Alex/money/give', { currency: 'shells', amount: 3, ref: 'a' });
  assert.deepEqual(given.body, { outcome: 'held', balance: '3' });
});

test('schemathesis finds nothing against the OpenAPI file', async (t) => {
  const { server, api } = await Api.start(t);
  await server.connect('Alex').joined();
  await server.command('keys give Alex emotes 100000', 'eco give Alex 1b');
  const words = [
    ...['--config-file', here('lib/schemathesis.toml')],
    ...['run', `http://${HOST}:${api.port}/api/v1/openapi.json`, '--header', `Authorization: Bearer ${api.token}`],
    ...['--checks', 'all', '--seed', '1', '--max-examples', '50', '--generation-database', 'none', '--no-color'],
    // Below a token's limit, so that it tests the routes and not the refusal.
    ...['--rate-limit', '95/s'],
  ];
  const options = { cwd: server.folder, env: { ...process.env, NO_PROXY: '*', no_proxy: '*' } };
  const { failure, report } = await new Promise((resolve) => {
    execFile(here('.venv/bin/schemathesis'), words, options, (error, stdout, stderr) => resolve({ failure: error, report: stdout + stderr }));
  });
  assert.ok(!failure, report);
  const made = (await server.history('Alex')).filter(({ actor }) => actor === 'api:test');
  const kinds = new Set(made.map((entry) => `${entry.reason} ${entry.crate ? 'keys' : 'money'}`));
  assert.deepEqual([...kinds].sort(), ['give keys', 'give money', 'take keys', 'take money']);
  await server.assertAuditIsClean();
});
