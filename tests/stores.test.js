// Purchases that are fetched from Tebex and CraftingStore.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { OPEN, page } from './lib/ports.js';
import { Cluster, skipWithoutPostgres } from './lib/postgres.js';
import { CraftingStoreMock, STORE_SECRET, STORE_SECRET_FILES, TebexMock } from './lib/stores.js';
import { keysOf, selling } from './lib/selling.js';
import { until } from './lib/wait.js';

const UUID = '069a79f4-44e9-4726-a5be-fca90e38aaf5';
const asksForQueue = ({ method, path }) => method === 'GET' && path.endsWith('/queue');

function says(server, command, pattern) {
  return until(`${pattern} from "${command}"`, async () => pattern.exec(await server.command(command)));
}

describe('stores', { concurrency: 4 }, () => {
  for (const Mock of [TebexMock, CraftingStoreMock]) {
    test(`${Mock.name}: a basket is on the account before it is acknowledged, and its buyer is told`, async (t) => {
      const { server, store, name } = await selling(t, Mock);
      const alex = await server.join('Alex');
      const seen = [];
      store.onAcknowledge = async () => seen.push(await keysOf(server, 'Alex'));
      // A store may list the same line once for each that was bought.
      for (const command of ['/keys give Alex emotes 5x3', 'keys give Alex emotes 1', 'keys give Alex emotes 1']) {
        store.enqueue({ command, name: 'Alex', payment: 7, online: true });
      }
      await store.drained();
      assert.deepEqual(seen, [17]);
      await alex.hears(/15/);
      const given = (await server.history('Alex')).filter(({ reason }) => reason === 'give');
      assert.deepEqual(given.map(({ actor }) => actor), [name, name, name]);
      assert.match(await server.command('history Alex'), new RegExp(`ref ${name}:(4242|main):1001`));
      await server.assertAuditIsClean();
    });

    test(`${Mock.name}: a lost acknowledgement and a restart pay nothing again`, async (t) => {
      const { server, store } = await selling(t, Mock);
      store.trouble = ({ method }) => (method === 'GET' ? undefined : { status: 500 });
      store.enqueue({ command: 'keys give Sam emotes 2', name: 'Sam' });
      await says(server, 'store status', /the last poll failed: .+ was answered with 500/);
      await until('a third try', () => store.requests.filter(({ method }) => method !== 'GET').length >= 3);
      assert.equal(server.run.stderr.filter((line) => line.includes('The poll of')).length, 1);
      await server.kill();
      store.trouble = () => undefined;
      await server.start();
      await store.drained();
      await server.join('Sam');
      assert.equal(await keysOf(server, 'Sam'), 2);
      assert.deepEqual(store.early ?? [], []);
    });

    test(`${Mock.name}: a wrong secret is named and left alone, and the right one works at once`, async (t) => {
      const before = (store) => (store.secret = 'another');
      const { server, store, name } = await selling(t, Mock, { before, settings: { metrics: OPEN } });
      await says(server, 'store status', /no poll has succeeded yet[^]+the store refused the secret/);
      const metric = async (key) => new RegExp(`${key}\\{store="${name}"\\} (\\d+)`).exec((await page(server, '/metrics')).text)?.[1];
      assert.equal(await metric('keyfall_store_failing'), '1');
      const asked = store.requests.length;
      await server.restart();
      await sleep(2500);
      assert.equal(store.requests.length, asked);

      server.write(`config/${name}.secret`, '\ufeffanother\r\n');
      await server.command('reload');
      await says(server, 'store status', /last polled at/);
      assert.equal(await metric('keyfall_store_failing'), '0');
      assert.ok((await metric('keyfall_store_last_poll_timestamp_seconds')) > Date.now() / 1000 - 600);
    });

    test(`${Mock.name}: after a 429 nothing is asked until an admin says so`, async (t) => {
      const before = (store) => (store.trouble = (request) => (asksForQueue(request) ? { status: 429 } : undefined));
      const { server, store } = await selling(t, Mock, { before });
      await says(server, 'store status', /429/);
      store.trouble = () => undefined;
      store.enqueue({ command: 'keys give Sam emotes 2', name: 'Sam' });
      await sleep(2500);
      assert.equal(store.requests.filter(asksForQueue).length, 1);
      await server.command('store poll');
      await store.drained();
    });

    test(`${Mock.name}: no name adds to a command, and no secret or address reaches the log`, async (t) => {
      const { server, store, name } = await selling(t, Mock, { store: { allow: ['say'] } });
      const filled = (buyer) => (Mock === TebexMock ? '{name}' : buyer);
      for (const buyer of ['Sam emotes 999 ref:x', '@a', 'Sam\nop Sam']) {
        store.enqueue({ command: `keys give ${filled(buyer)}`, name: buyer });
      }
      const lines = ['say sam@example.org 203.0.113.9', 'typo 2001:db8::1', '@site hi sam@example.org', 'op Sam'];
      for (const email of ['sam', 'bo']) lines.push(`keys give Sam emotes 1 ref:${email}@example.org`);
      for (const command of lines) store.enqueue({ command, name: 'Sam' });
      await store.drained();

      assert.match(await server.command('deliveries retry all'), /^3 failed deliveries are tried again\.\n3 more need/);
      await says(server, 'deliveries failed', new RegExp(`add 'op' to stores.${name}.allow`));
      await server.join('Sam');
      assert.equal(await keysOf(server, 'Sam'), 2);
      await server.command('deliveries list', 'deliveries cancel all', 'history Sam', 'store status');
      assert.match(await server.command('deliveries list'), /No deliveries/);
      const output = [...server.run.stdout, ...server.run.stderr].join('\n');
      assert.doesNotMatch(output, new RegExp(`example\\.org|203\\.0|db8|${STORE_SECRET}`));
      await server.assertAuditIsClean();
    });
  }

  test('a give has its ref however many senders stand before it', async (t) => {
    const { server, store } = await selling(t, TebexMock);
    store.enqueue({ command: '[console] console: keys give Sam emotes 1', name: 'Sam' });
    await says(server, 'history Sam', /ref tebex:4242:1001/);
  });

  test('Tebex: every page is fetched, also for players who are away, and never before next_check', async (t) => {
    const before = (store) => Object.assign(store, { pageSize: 3, nextCheck: 2 });
    const { server, store } = await selling(t, TebexMock, { before });
    for (let index = 0; index < 8; index++) {
      store.enqueue({ command: 'keys give {username} emotes 1', name: 'Sam' });
      store.enqueue({ command: 'give (Name) diamond 1', name: `Away${index}`, online: true, slots: 1 });
    }
    await store.drained();
    assert.deepEqual(store.early, []);
    assert.match(await server.command('keys check Sam'), /8/);
    assert.equal((await server.command('deliveries list')).match(/1 diamond, waiting/g).length, 8);
  });

  test('Tebex: a delay outlasts a kill, and an online command waits for its player', async (t) => {
    const { server, store } = await selling(t, TebexMock, { store: { allow: ['say'] } });
    const listedAt = Date.now();
    store.enqueue({ command: 'keys give {name} emotes 3', name: 'Sam', delay: 4 });
    store.enqueue({ command: 'say Thank you, {name}', name: 'Sam', online: true });
    await store.drained();
    await server.kill();
    await server.start();
    const sam = await server.join('Sam');
    await sam.hears(/Thank you, Sam/);
    await until('the keys', async () => (await keysOf(server, 'Sam')) === 3);
    const { time } = (await server.history('Sam')).find(({ reason }) => reason === 'give');
    assert.ok(Date.parse(time) >= listedAt + 3000, time);
  });

  test("Tebex: a UUID is used only if it is of the server's kind, and a gamertag gets its prefix", async (t) => {
    const offline = await selling(t, TebexMock, { before: (store) => (store.onlineMode = true) });
    offline.store.enqueue({ command: 'keys give {uuid} emotes 1', name: 'Notch', uuid: UUID });
    offline.store.enqueue({ command: 'keys give {id} emotes 2', name: 'Mira Bel', uuid: '2535400000000000' });
    await offline.store.drained();
    await offline.server.logged(/online mode and this server in offline mode/);
    await offline.server.logged(/ran "keys give Notch emotes 1"/);
    await offline.server.logged(/ran "keys give \.Mira_Bel emotes 2"/);

    const settings = { auth: 'online', 'session-server': 'http://127.0.0.1:1' };
    const online = await selling(t, TebexMock, { before: (store) => (store.onlineMode = true), settings });
    online.store.enqueue({ command: 'keys give {uuid} emotes 1', name: 'Notch', uuid: UUID });
    await online.store.drained();
    assert.equal(await keysOf(online.server, UUID), 1);
  });

  test('Tebex: an answer that is a redirect, no JSON or too large fails the poll, and the next one works', async (t) => {
    const { server, store } = await selling(t, TebexMock);
    store.enqueue({ command: 'keys give Sam emotes 1', name: 'Sam' });
    for (const [answer, cause] of [
      [{ status: 302, headers: { location: `${store.url}/elsewhere` } }, /redirects are not followed/],
      [{ body: '<html>' }, /is not JSON/],
      [{ body: Buffer.alloc(17 << 20, ' ') }, /no answer to .+ limit/],
    ]) {
      store.trouble = ({ path }) => (path.endsWith('offline-commands') ? answer : undefined);
      await says(server, 'store status', cause);
    }
    store.trouble = () => undefined;
    await store.drained();
    await server.logged(/The polls of tebex work again/);
  });

  test('one hub of a network polls, and pays a buyer on the other', { skip: skipWithoutPostgres('stores') }, async (t) => {
    const [cluster, store] = [await Cluster.create(), await TebexMock.start(t)];
    const options = { settings: { stores: { tebex: store.settings } }, files: STORE_SECRET_FILES };
    const hubs = await cluster.network(t, options);
    t.after(() => cluster.remove());
    const [, poller] = await says(hubs.east, 'store status', /last polled .+ The server "(\w+)"/);
    const other = poller === 'east' ? hubs.west : hubs.east;
    await other.join('Alex');
    const before = await keysOf(other, 'Alex');
    store.enqueue({ command: 'keys give {name} emotes 4', name: 'Alex', online: true });
    await store.drained();
    await until('more polls', () => store.requests.filter(asksForQueue).length >= 4);
    assert.equal(await keysOf(other, 'Alex'), before + 4);
    assert.deepEqual([store.early, store.requests.filter(({ path }) => path === '/information').length], [[], 1]);
  });
});
