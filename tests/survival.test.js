// Crates whose items, money and commands are paid on a survival server.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { box } from './lib/selling.js';
import { Server } from './lib/server.js';
import { SurvivalMock } from './lib/survival.js';
import { SECRET_FILE } from './lib/targets.js';
import { until } from './lib/wait.js';

const isList = (command) => command.endsWith('list');

async function paying(t, files, { software, target, settings } = {}) {
  const survival = await SurvivalMock.start(t, { software });
  const targets = { survival: { ...survival.settings, ...target } };
  return { survival, server: await Server.start(t, { settings: { targets, ...settings }, files: { ...SECRET_FILE, ...files } }) };
}

describe('a survival server', { concurrency: 3 }, () => {
  test('gets the items, money and commands, and the winner knows where they wait', async (t) => {
    const sword = { material: 'DIAMOND_SWORD', name: 'A "b"] 64 \\', lore: ['}] @a'], enchantments: { sharpness: 5 } };
    const reward = { items: ['item:sword'], money: 12.5, commands: ['xp add %player% 5', '@hub eco give %player% 3'] };
    const crate = { crate: { target: 'survival', 'start-keys': 1, 'spin-frames': 1 }, items: { sword }, rewards: { prize: reward } };
    const target = { 'display-name': 'Survival', version: '1.21.11' };
    const { server, survival } = await paying(t, { 'config/crates/box.yml': JSON.stringify(crate) }, { target });
    survival.other = () => 'Gave 5 experience points to Alex';
    const alex = await server.join('Alex');
    alex.type('/crate box 1');
    await alex.hears(/Your prize is paid on Survival\. It waits until you get there/);
    await server.logged(/will be sent to survival again: No player was found/);
    await until('the money', () => survival.money.get('Alex') === 12.5);
    assert.match(await alex.ask('/claim'), /1 prize waits for you on Survival/);

    survival.online.add('Alex');
    const [{ player, item, count }] = await survival.gets(1);
    assert.deepEqual([player, count, survival.received[0]], ['Alex', 1, 'xp add Alex 5']);
    assert.match(item, /^minecraft:diamond_sword\[.*custom_name=.*enchantments=\{"?(minecraft:)?sharpness"?:5\}.*lore=/);
    await until('the history', async () => /arrived .+@survival minecraft:give minecraft:diamond_sword 1/.test(await server.command('history Alex')));
    assert.match(await alex.ask('/claim'), /Nothing is waiting/);
    const { balances, pending } = await server.account('Alex');
    assert.deepEqual([balances.coins, pending, alex.bot.inventory.items()], ['3', 0, []]);
    await server.assertAuditIsClean();
  });

  for (const software of ['paper', 'vanilla']) {
    test(`${software}: an arrival is noticed by the next list, whatever the number of absent winners`, async (t) => {
      const settings = { votifier: { rewards: { default: ['@survival minecraft:give %player% diamond 2'] } } };
      const { server, survival } = await paying(t, {}, { software, settings });
      // Their names fill more than one packet, and the winner's comes last.
      for (let index = 0; index < 400; index++) survival.online.add(`Someone_else_${index}`);
      await server.command(...Array.from({ length: 300 }, (_, index) => `vote test Winner${index}`));
      await server.logged(/Delivery 300 for winner299 will be sent to survival again/);

      const [from, connections, began] = [survival.received.length, survival.connections, performance.now()];
      await sleep(3000);
      const tries = 2 + (performance.now() - began) / 3000;
      const gives = survival.received.slice(from).filter((command) => command.startsWith('minecraft:give'));
      assert.ok(gives.length <= tries && survival.connections - connections <= tries, gives.join('\n'));

      const arrival = survival.received.length;
      survival.online.add('winner299');
      assert.deepEqual(await survival.gets(1), [{ player: 'winner299', item: 'diamond', count: 2 }]);
      const since = survival.received.slice(arrival);
      assert.equal(since.slice(0, since.findIndex((command) => command.includes('winner299'))).filter(isList).length, 1);
      assert.equal(server.run.stderr.filter((line) => line.includes('for winner0 ')).length, 1);
    });
  }

  test('that is down is logged once, and what it refused is retried for one player or for all', async (t) => {
    const { server, survival } = await paying(t, box({ commands: ['kit %player%'] }, { 'start-keys': 2 }));
    survival.isDown = true;
    for (const name of ['Alex', 'Sam']) {
      const player = await server.join(name);
      player.type('/crate box 2');
      await player.hears(/is paid on survival/);
    }
    await until('a third try', () => survival.connections >= 3);
    survival.isDown = false;
    await server.logged(/Delivery 4 for Sam was refused/);
    assert.equal(server.run.stderr.filter((line) => line.includes('wait until it answers')).length, 1);

    survival.other = () => 'Done';
    assert.match(await server.command('deliveries retry all Sam'), /^2 failed deliveries are tried again/);
    await server.logged(/Delivery 4 for Sam reached survival/);
    assert.deepEqual((await server.command('deliveries failed')).match(/#\d \w+/g), ['#1 Alex', '#2 Alex']);
    assert.match(await server.command('deliveries failed of Sam'), /No deliveries/);
    assert.match(await server.command('deliveries cancel all', 'deliveries list'), /^Cancelled 2 .+\nNo deliveries/);
  });
});
