// A store takes its own orders back.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { OPEN, rcon } from './lib/ports.js';
import { box, keysOf, selling } from './lib/selling.js';
import { Server } from './lib/server.js';
import { CraftingStoreMock, TebexMock } from './lib/stores.js';
import { until } from './lib/wait.js';

describe('chargebacks', { concurrency: 4 }, () => {
  for (const Mock of [TebexMock, CraftingStoreMock]) {
    // With refs, the order is known by the store's transaction. Without, it is known by the payment's number.
    for (const ref of [(part) => ` ref:tbx-9/${part}`, () => '']) {
      test(`${Mock.name}: "keys give …${ref('keys')}" is taken back with its basket and its prizes`, async (t) => {
        const { server, store, survival } = await selling(t, Mock, { files: box({ items: ['DIAMOND 3'] }) });
        const alex = await server.join('Alex');
        const held = () => alex.bot.inventory.items().reduce((count, stack) => count + stack.count, 0);
        const payment = ref('') ? null : 9;
        store.enqueue({ command: `keys give Alex box 3${ref('keys')}`, name: 'Alex', payment });
        store.enqueue({ command: `keys item Alex emotes 2${ref('items')}`, name: 'Alex', payment });
        store.enqueue({ command: 'keys give Alex emotes 7', name: 'Alex', payment: 10 });
        await store.drained();
        await alex.until('the key items', () => held() === 2);
        alex.type('/crate box 2');
        await server.logged(/(will be sent to survival again[^]+){2}/);

        store.enqueue({ command: 'revoke tbx-9', name: 'Alex', payment });
        await store.drained();
        await server.logged(/took back 1 key for "box"; 2 had been spent/);
        await server.logged(/had already won in "box": prize, prize\. Revoked tbx-9: cancelled 2 deliveries/);
        await alex.until('the key items to go', () => held() === 0);
        assert.deepEqual([await keysOf(server, 'Alex', 'box'), await keysOf(server, 'Alex')], [0, 7]);
        assert.match(await server.command('deliveries list'), /No deliveries/);
        assert.deepEqual(survival.given, []);
        await server.assertAuditIsClean();
      });
    }
  }

  test('a chargeback that is fetched before its purchase blocks it', async (t) => {
    const { server, store } = await selling(t, TebexMock);
    await server.join('Alex');
    store.enqueue({ command: 'keys give {name} emotes 3', name: 'Alex', payment: 9, online: true });
    store.enqueue({ command: 'revoke', name: 'Alex', payment: 9 });
    await store.drained();
    await until('the history', async () => /not given, since it was revoked first/.test(await server.command('history Alex')));
    assert.equal(await keysOf(server, 'Alex'), 0);
  });

  test("over RCON, the store's password revokes what it gave and nothing else", async (t) => {
    const server = await Server.start(t, { settings: { rcon: { ...OPEN, password: 'all', 'give-password': 'gives' } } });
    const [store, panel] = [await rcon(t, server, 'gives'), await rcon(t, server, 'all')];
    await panel.send('keys give Sam emotes 1 ref:gift');
    await store.send('keys give Sam emotes 2 ref:order/keys');
    await store.send('eco give Sam 50 ref:order/coins');
    assert.match(await store.send('revoke gift'), /^Error: A store may revoke only what it gave/);
    assert.equal(await store.send('revoke order'), 'OK: money taken back: 50, spent: 0; keys taken back: 2, spent: 0');
    assert.equal(await store.send('revoke early'), 'OK: nothing was given yet, and nothing will be');
    assert.equal(await store.send('keys give Sam emotes 4 ref:early/keys'), 'OK');
    assert.match(await server.command('keys check Sam'), /\b1 key\b/);
  });
});
