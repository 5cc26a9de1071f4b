// A thousand purchases from two stores, through kills, failed acknowledgements and a locked database.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { Random } from './kills/random.js';
import { lockDatabase } from './lib/lock.js';
import { Server } from './lib/server.js';
import { CraftingStoreMock, STORE_SECRET_FILES, TebexMock } from './lib/stores.js';
import { until } from './lib/wait.js';

const [ROUNDS, PURCHASES_A_ROUND, BUYERS] = [25, 40, 10];
const FAILURES = [{ status: 500 }, 'hang up', 'hang up after applying'];

test('each of 1,000 purchases is paid once', async (t) => {
  const random = new Random(process.env.KEYFALL_SEED ?? '1');
  const [tebex, crafting] = [await TebexMock.start(t), await CraftingStoreMock.start(t)];
  const settings = { stores: { tebex: tebex.settings, craftingstore: crafting.settings } };
  const server = await Server.start(t, { settings, files: STORE_SECRET_FILES });
  const counts = { failed: 0, locks: 0, unpaid: 0 };
  let hasListed;
  for (const store of [tebex, crafting]) {
    const own = random.fork();
    store.trouble = ({ method, path }) => {
      if (method === 'GET') return void (hasListed ||= /commands|v4\/queue/.test(path));
      return own.between(0, 2) === 0 ? (counts.failed++, own.pick(FAILURES)) : undefined;
    };
  }

  const bought = Array.from({ length: BUYERS }, () => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (let index = 0; index < PURCHASES_A_ROUND; index++) {
      const [store, buyer, keys] = [random.pick([tebex, crafting]), random.between(0, BUYERS - 1), random.between(1, 9)];
      const [name, online, delay] = [`Buyer${buyer}`, random.pick([true, false]), random.pick([0, 0, 0, 1])];
      const { id } = store.enqueue({ command: `keys give ${name} emotes ${keys}`, name, online, delay });
      bought[buyer].push(`${store === tebex ? 'tebex:4242' : 'craftingstore:main'}:${id} ${keys}`);
    }
    // The moments that matter follow a listing: its commit, its run and its acknowledgement.
    hasListed = false;
    await until('a listing', () => hasListed);
    await sleep(random.between(0, 1200));
    const unlock = round % 5 === 2 ? (counts.locks++, await lockDatabase(t, server)) : null;
    if (unlock) await sleep(random.between(500, 3000));
    counts.unpaid += tebex.waiting.length + crafting.waiting.length > 0 ? 1 : 0;
    await server.kill();
    await unlock?.();
    await server.start();
  }
  await Promise.all([tebex.drained(), crafting.drained()]);
  await until('the delayed purchases', async () => /No deliveries/.test(await server.command('deliveries list')));

  for (const [buyer, expected] of bought.entries()) {
    const paid = (await server.history(`Buyer${buyer}`)).map(({ ref, keys }) => `${ref} ${keys}`);
    assert.deepEqual(paid.toSorted(), expected.toSorted());
  }
  await server.assertAuditIsClean();
  assert.deepEqual(tebex.early, []);
  assert.ok(counts.failed > 0 && counts.unpaid > 0);
  t.diagnostic(`${ROUNDS} kills, ${counts.unpaid} with purchases unacknowledged; ${counts.locks} locks; ${counts.failed} failed acknowledgements`);
});
