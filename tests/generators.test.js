// Generated text in prizes and messages.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Server } from './lib/server.js';

const CHEST = { x: 16, y: 66, z: 0 };
const BESIDE_IT = { x: 14.5, y: 65, z: 0.5 };

const sword = (player) => player.inventory.slots.find((item) => item?.material === 'iron_sword');

test('a relic from the chest keeps its name and lore through a kill', async (t) => {
  const always = (text) => text.replace(/item:relic-sword 1 1 \d+/, 'item:relic-sword 1 1 100');
  const server = await Server.start(t, { files: { 'config/loot/chests.yml': always } });
  const alex = await server.join('Alex');
  await server.command(`tp Alex ${BESIDE_IT.x} ${BESIDE_IT.y} ${BESIDE_IT.z}`);
  await alex.arrivesAt(BESIDE_IT);
  await alex.until('the label', () => alex.labels['16,66,0']);

  alex.rightClick(CHEST);
  const { slots } = await alex.menu(27);
  await alex.until('the relic', () => sword(alex));
  const relic = sword(alex);
  assert.match(relic.name, /^[A-Z].*(Blade|Sword|Sabre|Edge|Falchion)/);
  assert.equal(relic.lore.filter((line) => /^[A-Z][^[%?]+\.$/.test(line)).length, 2, relic.lore.join('|'));
  assert.equal(slots.find((item) => item?.material === 'iron_sword').name, relic.name);

  await server.kill();
  await server.start();
  const back = await server.join('Alex');
  await back.until('the relic', () => sword(back));
  assert.deepEqual(sword(back), relic);
  await server.assertAuditIsClean();
});

test('a message draws from a generator, and what a player types does not', async (t) => {
  const files = {
    'config/generators/gritos.txt': '[>león dormilón|fem|+ar.gen]',
    'messages/en/server.yml': "chat: '%player%, %text.gritos%: %message%'",
  };
  const server = await Server.start(t, { files });
  const alex = await server.join('Alex');
  alex.bot.chat('[2d6] %text.gritos%');
  await alex.hears(/^Alex, la leona dormilona: \[2d6\] %text\.gritos%$/);
});

test('each relic from the vote crate has its own name, which a kill before the reels land does not lose', async (t) => {
  const nearlyAlways = (text) =>
    text
      .replace('chance: 25,', 'chance: 100000000,')
      .replace("    items: ['item:relic']", "$&\n    weight: 1000000");
  const server = await Server.start(t, { files: { 'config/crates/vote.yml': nearlyAlways } });
  const alex = await server.join('Alex');
  await server.command('keys give Alex vote 3');
  alex.type('/crate vote 3');
  await alex.menu(54);
  await server.kill();
  await server.start();

  const back = await server.join('Alex');
  const charms = () => back.inventory.slots.filter((item) => item?.material === 'amethyst_shard');
  await back.until('three different relics', () => charms().length === 3);
  for (const { name, lore } of charms()) {
    assert.match(name, /^[A-Z].* (Charm|Talisman|Token|Keepsake)/);
    assert.equal(lore.length, 2);
  }
  await server.assertAuditIsClean();
});
