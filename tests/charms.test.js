// Characters and charms.

import assert from 'node:assert/strict';

import { carries } from './lib/items.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const CRATE = { x: -12, y: 66, z: 3 };
const CARRIED = 37;
const STONE_PAYS = 100;

const FILES = {
  // Only the Gilded Ring can drop.
  'config/charms/charms.yml': (text) => text.replace(/(?<!gilded-ring: { )tier: \w+/g, 'tier: common'),
  'config/charms/config.yml': (text) => `${text.replace('chance: 60.0', 'chance: 0')}  spin-frames: 1\n`,
  'config/loot/mines.yml': (text) =>
    text
      .replace('mode: vanilla', "mode: 'off'")
      .replace(/^ {4}blocks:[^]*?\n\n/m, `    blocks: { stone: { loot: ['MONEY ${STONE_PAYS} ${STONE_PAYS} 100'] } }\n\n`),
};

const slotOf = (player, name) => player.window?.slots.findIndex((item) => item?.name?.startsWith(name)) ?? -1;

/** Resolves with a button of the open menu, once it is there. */
async function button(player, name) {
  await player.until(name, () => slotOf(player, name) >= 0);
  return player.window.slots[slotOf(player, name)];
}

async function press(player, name) {
  await button(player, name);
  await player.click(slotOf(player, name));
}

const number = async (player, name) => Number(/\d+/.exec((await button(player, name)).name)[0]);

async function goTo(server, player, x, z) {
  await server.command(`tp Alex ${x} 65 ${z}`);
  await player.arrivesAt({ x, y: 65, z });
}

/** Digs one block of the mine, and resolves with the coins that it paid. */
async function dig(server, player, x) {
  const coins = async () => Number((await server.account('Alex')).balances.coins);
  const before = await coins();
  await goTo(server, player, 0.5, -13.5);
  const pickaxe = () => player.inventory.slots.findIndex((item) => item?.canBreak);
  await player.until('a pickaxe', () => pickaxe() >= 0 && player.bot.entity.onGround);
  player.bot.setQuickBarSlot(pickaxe() - 36);
  await player.bot.dig(player.bot.blockAt(player.bot.entity.position.clone().set(x, 66, -16)), true);
  return player.until('the pay', async () => (await coins()) - before);
}

/** Resolves once the client walks at this percentage of the usual speed, with its usual field of view. */
function walksAt(player, percent) {
  const near = (speed) => Math.abs(speed - percent / 1000) < 1e-6;
  return player.until(`a speed of ${percent}%`, () => {
    const own = player.received('entity_update_attributes').findLast(({ entityId }) => entityId === player.bot.entity.id);
    const speed = own && player.dialect.speed(own);
    return near(speed) && near(player.received('abilities').at(-1)?.walkingSpeed);
  });
}

onEachVersion('a rolled character wins a ring, wears one at a time, earns more, and keeps it all', async (t, version) => {
  const server = await Server.start(t, { version, files: FILES });
  const alex = await server.join('Alex');
  assert.equal(await dig(server, alex, -1), STONE_PAYS);

  alex.type('/character');
  for (const name of ['Make your own', 'Dice', 'Roll scores', 'Reroll all', 'Agility']) await press(alex, name);
  await alex.ticks(4);
  const totals = (await button(alex, 'Reroll all')).lore.flatMap((line) => /^\d+/.exec(line) ?? []).map(Number);
  const [agility, luck, wit] = await Promise.all(['Agility', 'Luck', 'Wit'].map((name) => number(alex, name)));
  assert.deepEqual([agility, luck, wit].sort(), totals.sort());
  await press(alex, 'Create character');
  const [speed, bare] = [100 + 2 * (agility - 8), 100 + 3 * (wit - 8) + (luck - 8)];
  assert.deepEqual([await number(alex, 'Walking speed'), await number(alex, 'Coins')], [speed, bare]);
  alex.closeWindow();

  await server.command('keys give Alex charms 1', 'charmsadmin give Alex reed-ring', 'charmsadmin give Alex gull-feather');
  await goTo(server, alex, -11.5, 0.5);
  assert.equal(alex.blockAt(CRATE), 'chest');
  alex.rightClick(CRATE);
  await press(alex, 'Open 1');
  await alex.hears(/You won.*Gilded Ring/);
  await carries(alex, { 36: '1 iron_pickaxe', 37: '1 sugar_cane', 38: '1 feather', 39: '1 gold_nugget' });

  alex.type('/character');
  await button(alex, 'Walking speed');
  for (const name of ['Gilded Ring', 'Gull Feather', 'Reed Ring']) await press(alex, name);
  await alex.hears(/Rings: you can wear only 1 at a time/);
  await walksAt(alex, speed + 4);
  alex.closeWindow();
  assert.equal(await dig(server, alex, 0), bare + 12);

  await server.kill();
  await server.start();
  const back = await server.join('Alex');
  await walksAt(back, speed + 4);
  back.type('/character');
  const { lore } = await button(back, `Coins in the mine: ${bare + 12}%`);
  assert.deepEqual(lore, ['Comes from', `Wit: ${wit}`, `Luck: ${luck}`, 'Wealth: +12', '  Gilded Ring +12']);
  assert.equal(back.window.slots[CARRIED].name, 'Reed Ring');
  back.closeWindow();
  assert.equal(await dig(server, back, 1), bare + 12);
  await server.assertAuditIsClean();
});
