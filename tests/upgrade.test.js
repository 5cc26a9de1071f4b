// A folder that was played in with release 0.1.0 opens whole. `upgrade/make.js` says what happened in it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { EMOTES, SPAWN, prizes } from './lib/crates.js';
import { carried, select, settled } from './lib/items.js';
import { rcon } from './lib/ports.js';
import { Cluster, PASSWORD, skipWithoutPostgres } from './lib/postgres.js';
import { Server, withValues } from './lib/server.js';
import { RconMock, WebhookMock } from './lib/targets.js';
import { until } from './lib/wait.js';
import { ARCHIVE, CHEST, IMPORTS, accounts, carriedBy, histories, print } from './upgrade/release.js';

const SETTINGS = 'config/server.yml';
const COUNT_ROWS = `import json, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
tables = [name for name, in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
print(json.dumps({name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}))`;

async function unpack(t) {
  const server = await Server.prepare(t);
  execFileSync('tar', ['-xf', ARCHIVE, '-C', server.folder]);
  return server;
}

/** `found` without the fields that `expected` lacks, since a later release may add some. Lists keep their length. */
function known(found, expected) {
  if (!found || !expected || typeof found !== 'object' || typeof expected !== 'object') return found;
  if (Array.isArray(found)) return found.map((entry, index) => known(entry, expected[index]));
  return Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, known(found[key], value)]));
}

const assertHolds = (found, expected) => assert.deepEqual(known(found, expected), expected);
/** The facts of a reply, whatever its words: names of ranks, nodes and players, and times. */
const facts = (reply) => reply.match(/\b(vip|moderator|exylia\S+|Mallory|Copied keys|stranger|Spam|\d{4}-[\d-]+ [\d:]+)/g);

async function opensWhole(t, server) {
  const printed = JSON.parse(server.read('printed.json'));
  const [survival, site] = [await RconMock.start(t), await WebhookMock.start(t)];
  const targets = { survival: survival.settings, site: site.settings };
  server.write(SETTINGS, withValues({ targets })(server.read(SETTINGS)));
  await server.start();

  await t.test('with the same accounts, histories, odds and draws, and a clean audit', async () => {
    const found = await print(server);
    // The prizes that were owed go out to the mocks meanwhile. The release wrote no such entries.
    for (const history of Object.values(found.histories)) {
      history.entries = history.entries.filter(({ reason }) => reason !== 'delivered');
    }
    assertHolds(found.histories.Alex.entries.pop(), { reason: 'return', crate: 'emotes', key_items: 1 });
    // The key that lay on the ground now waits for Alex.
    printed.accounts.Alex.pending++;
    for (const part of Object.keys(found)) assertHolds(found[part], printed[part]);
    await server.assertAuditIsClean();
  });

  await t.test('every order that is sent again pays nothing, and its ref serves no other', async (subtest) => {
    const before = await histories(server);
    const store = await rcon(subtest, server, 'for the tests');
    for (const line of printed.orders) {
      assert.equal(await store.send(line), 'OK', line);
      assert.match(await store.send(`keys give Alex farm 1 ${line.split(' ').at(-1)}`), /^Error: /, line);
    }
    assert.deepEqual(await histories(server), before);
  });

  await t.test('ranks, nodes and bans end when they did, and the whitelist holds', async () => {
    for (const [name, info] of Object.entries(printed.ranks)) {
      assert.deepEqual(facts(await server.command(`perm info ${name}`)), facts(info));
    }
    assert.deepEqual(facts(await server.command('banlist')), facts(printed.bans));
    assert.match(await server.connect('Mallory').kicked(), /Copied keys/);
    assert.match(await server.connect('Stranger').kicked(), /Spam/);
    assert.match(await server.connect('Nobody').kicked(), /white-?list/i);
    assert.match(await (await server.connect('Owner').joined()).ask('/banlist'), /Mallory/);
  });

  await t.test('prizes for other servers leave under their old ids, and the failed ones still wait', async () => {
    const sent = await site.gets(2);
    assert.deepEqual(sent.map(({ command }) => command), ['points Alex 10', 'points Alex 20']);
    assert.equal(sent[0].id, printed.webhookId);
    const waiting = await server.command('deliveries of Alex');
    for (const command of ['eco take', '@survival typo', '@survival crash']) assert.ok(waiting.includes(command), waiting);
    assert.deepEqual(survival.received, []);
  });

  const players = {};
  await t.test('players carry what they did, and get what waited for them', async () => {
    const { Alex, Sam, Kai } = printed.inventories;
    Alex[36].count++;
    // Sam stood in the mine, where a tool is shown with the blocks that it can dig.
    Sam[37].tag = Sam[37].tag['keyfall-real'].tag;
    Kai[38] = { material: 'emerald', count: 3 };
    Kai[39] = { material: 'echo_shard', count: 1, tag: { keyfall: { crate: 'vote' } } };
    for (const [name, expected] of Object.entries(printed.inventories)) {
      const player = (players[name] = await server.connect(name).joined());
      await until('the deliveries', async () => (await server.account(name)).pending === 0);
      await player.ticks(6);
      assert.deepEqual(Object.keys(carriedBy(player)), Object.keys(expected), name);
      assertHolds(carriedBy(player), expected);
    }
    await players.Kai.hears(/Welcome back, Kai/);
    await until('the queued give', async () => (await server.account('Kai')).crates.vote.keys === 4);
  });

  await t.test('a character, a favourite, a looted chest and a key in the hand are as they were left', async () => {
    const alex = players.Alex;
    alex.type('/character');
    await alex.until('the sheet', () => alex.window?.slots.length > 0);
    const sheet = alex.window.slots.flatMap((item) => (item ? [item.name, ...item.lore] : [])).join('\n');
    for (const fact of [/Wit: 13/, /Luck: 11/, /Reed Ring \+5/]) assert.match(sheet, fact);
    alex.closeWindow();
    assert.match(await alex.ask('/emote favourite salute'), /no longer/);

    await server.command('tp Alex 14.5 65 0.5');
    await alex.ticks(6);
    alex.rightClick(CHEST);
    await alex.hears(/already|once/);

    await server.command(`tp Alex ${SPAWN.x} ${SPAWN.y} ${SPAWN.z}`);
    await alex.ticks(6);
    select(alex, 0);
    alex.rightClick(EMOTES.block);
    await prizes(alex, 1);
    alex.closeWindow();
  });

  await t.test('what was held for a name is paid at its first login', async () => {
    const newcomer = await server.connect('Newcomer').joined();
    await settled(newcomer);
    assert.deepEqual(carried(newcomer), { 36: '2 tripwire_hook', 37: '1 cake' });
    // Three emote keys were bought, one came with a vote, and one is the start key.
    const crates = { emotes: { keys: 5, unlocked: ['bow'] }, farm: { keys: 2 } };
    assertHolds(await server.account('Newcomer'), { crates, balances: { coins: '40' } });
    const [, year] = /vip\D+(\d{4})-/.exec(await server.command('perm info Newcomer'));
    assert.ok(Number(year) >= 2081, year);
  });

  await t.test('each kind of order can be revoked, once', async () => {
    const refs = ['order-3', 'order-5', 'order-7', 'launch-party', 'order-9', 'order-10', 'order-11', 'held-money'];
    const revokes = [...refs, 'charged-back'].map((ref) => `revoke ${ref}`);
    assert.doesNotMatch(await server.command(...revokes.slice(0, -1)), /^Error/m);
    const after = await accounts(server);
    assert.deepEqual([after.Alex.crates.gold.keys, after.Alex.balances.gems ?? '0'], [0, '0']);
    assert.deepEqual([after.Sam.crates.vote.keys, after.Kai.crates.vote.keys], [0, 2]);
    assert.equal((await server.account('Newcomer')).balances.coins, '0');
    assert.match(await server.command('batch list Alex armortrims'), /\b0 issued/);
    assert.match(facts(await server.command('perm info Alex')).join(), /^vip,2054-[^,]+$/);
    assert.ok(!facts(await server.command('perm info Sam')).includes('moderator'));

    await server.command(...revokes);
    assert.deepEqual(await accounts(server), after);
  });

  await t.test('the imports are remembered, and the audit is still clean', async () => {
    await server.stop();
    const before = await accounts(server);
    for (const words of IMPORTS) assert.equal((await server.cli(...words)).code, 0);
    assert.deepEqual(await accounts(server), before);
    assert.equal((await server.account('Newcomer')).crates.farm.keys, 2);
    await server.assertAuditIsClean();
  });
}

test("the release's database has rows in every table, and its files pass the check", async (t) => {
  const server = await unpack(t);
  const rows = JSON.parse(execFileSync('python3', ['-c', COUNT_ROWS, join(server.folder, 'data/keyfall.db')]));
  assert.deepEqual([rows.migrations, Object.keys(rows).length], [8, 27]);
  assert.deepEqual(Object.keys(rows).filter((table) => rows[table] === 0), []);
  const { code, stderr } = await server.cli('check');
  assert.equal(code, 0, stderr);
});

test("the release's folder opens on SQLite", async (t) => opensWhole(t, await unpack(t)));

test("the release's folder opens on PostgreSQL", { skip: skipWithoutPostgres('the upgrade') }, async (t) => {
  const [server, cluster] = [await unpack(t), await Cluster.create()];
  t.after(() => cluster.remove());
  const url = await cluster.database();
  await cluster.query(url, server.read('postgres.sql'));
  rmSync(join(server.folder, 'data/keyfall.db'));
  server.write(SETTINGS, withValues({ storage: { url } })(server.read(SETTINGS)));
  server.environment.KEYFALL_STORAGE_PASSWORD = PASSWORD;
  await opensWhole(t, server);
});

test("the release's folder opens on PostgreSQL after `migrate`", { skip: skipWithoutPostgres('the move') }, async (t) => {
  const [server, cluster] = [await unpack(t), await Cluster.create()];
  t.after(() => cluster.remove());
  const url = await cluster.database();
  server.environment.KEYFALL_STORAGE_PASSWORD = PASSWORD;
  const { code, stderr } = await server.cli('migrate', '--to', url);
  assert.equal(code, 0, stderr);
  server.write(SETTINGS, withValues({ storage: { url } })(server.read(SETTINGS)));
  await opensWhole(t, server);
});
