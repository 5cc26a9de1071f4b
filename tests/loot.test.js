// Loot chests, the mine and the table editor.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import nbt from 'prismarine-nbt';

import { chunk, compounds, levelDat, region } from './lib/anvil.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const CHESTS = 'config/loot/chests.yml';
const MINES = 'config/loot/mines.yml';
const at = (x, y, z) => ({ x, y, z });
const CHEST = at(16, 66, 0);

const coins = async (server) => Number((await server.account('Alex')).balances.coins);
const carried = (player, material) => player.inventory.slots.find((item) => item?.material === material);

async function joinAt(server, place) {
  const alex = await server.join('Alex');
  await server.command(`tp Alex ${place.x} ${place.y} ${place.z}`);
  await alex.arrivesAt(place);
  return alex;
}

async function joinAtTheMine(server) {
  const alex = await joinAt(server, at(1.5, 65, -13.5));
  await alex.until('a pickaxe that can dig', () => carried(alex, 'iron_pickaxe')?.canBreak);
  await alex.until('the ground', () => alex.bot.entity.onGround);
  return alex;
}

/** Digs as `how` does, and resolves with whether the server then says that the block is gone. */
async function breaks(alex, { x, y, z }, how) {
  await how(alex.bot.blockAt(alex.bot.entity.position.clone().set(x, y, z)));
  await alex.ticks(6);
  const changes = alex.received('block_change').filter(({ location: it }) => it.x === x && it.y === y && it.z === z);
  return changes.at(-1).type === alex.dialect.registry.blocksByName.air.defaultState;
}

test('the chest pays once, and refuses within its cooldown, also after a kill', async (t) => {
  const server = await Server.start(t, { files: { [CHESTS]: (text) => text.replace('COOKIE 2 6 50', 'COOKIE 3 3 100') } });
  const alex = await joinAt(server, at(14.5, 65, 0.5));
  await alex.until('the label', () => alex.labels['16,66,0']?.includes('Right-click to loot'));
  assert.equal(alex.blockAt(CHEST), 'chest');

  alex.rightClick(CHEST);
  const { title, slots } = await alex.menu(27);
  const paid = await coins(server);
  assert.deepEqual([title, slots[10].name, slots[11].material], ['Garden Chest', `${paid} coins`, 'cookie']);
  await alex.until('the cookies', () => carried(alex, 'cookie'));
  alex.closeWindow();
  await alex.ticks(6);
  alex.rightClick(CHEST);
  await alex.hears(/You can loot Garden Chest again in (30m|29m)/);

  await server.kill();
  await server.start();
  const back = await joinAt(server, at(14.5, 65, 0.5));
  await back.until('the countdown', () => back.labels['16,66,0']?.includes('Ready in 29m'));
  back.rightClick(CHEST);
  await back.hears(/You can loot Garden Chest again in 29m/);
  assert.deepEqual([await coins(server), carried(back, 'cookie').count], [paid, 3]);
  await server.assertAuditIsClean();
});

onEachVersion("the mine takes a client's own break times, refuses haste, and grows back", async (t, version) => {
  const files = { [MINES]: (text) => text.replace('regrow: 15s', 'regrow: 2s') };
  const server = await Server.start(t, { version, files });
  const alex = await joinAtTheMine(server);
  assert.equal(alex.bot.game.gameMode, 'adventure');
  const block = at(1, 66, -16);
  assert.ok(carried(alex, 'iron_pickaxe').canBreak.includes(alex.blockAt(block)));

  assert.equal(await breaks(alex, block, () => alex.dig(block)), false);
  assert.equal(await coins(server), 0);
  const honestly = (target) => alex.bot.dig(target, true);
  assert.equal(await breaks(alex, at(1, 64, -15), honestly), false, 'the floor is no part of the mine');
  for (const x of [0, 2, 1]) assert.equal(await breaks(alex, at(x, 66, -16), honestly), true);
  await alex.until('the block to grow back', () => alex.blockAt(block) !== 'air');
  assert.ok((await coins(server)) > 0);

  const withTheButtonHeld = async () => {
    await alex.ticks(20);
    alex.send('block_dig', { status: 2, location: block, face: 1, sequence: 0 });
  };
  assert.equal(await breaks(alex, block, withTheButtonHeld), true, 'the game sends no new start');
});

test('a new player digs for coins and buys a trim, with no admin', async (t) => {
  const cheap = { 'config/armortrims/config.yml': (text) => text.replace(/(common|rare|epic|legendary): \d+$/gm, '$1: 4') };
  const server = await Server.start(t, { files: cheap });
  const alex = await joinAtTheMine(server);
  for (const x of [-1, 0, 1, 2]) assert.ok(await breaks(alex, at(x, 66, -16), (it) => alex.bot.dig(it, true)));
  await alex.ticks(64);
  const earned = await coins(server);

  alex.type('/armortrim buy pattern:coast');
  await alex.menu(27);
  await alex.click(11);
  await alex.hears(/bought/);
  const { crates } = await server.account('Alex');
  assert.deepEqual([crates.armortrims.unlocked, await coins(server)], [['pattern:coast'], earned - 4]);
  await server.assertAuditIsClean();
});

test('in their own world, an admin makes a chest from a double chest and saves it', async (t) => {
  const item = (slot, id, count) => ({ Slot: nbt.byte(slot), id: nbt.string(id), count: nbt.int(count) });
  const healing = { components: nbt.comp({ 'minecraft:potion_contents': nbt.string('minecraft:healing') }) };
  const blocks = [
    [8, 65, 10, 'chest', { facing: 'north', type: 'left' }],
    [9, 65, 10, 'chest', { facing: 'north', type: 'right' }],
    [8, 65, 6, 'barrel'],
  ];
  const entities = [
    [8, 65, 10, 'minecraft:chest', { Items: compounds([item(4, 'minecraft:diamond', 3)]) }],
    [9, 65, 10, 'minecraft:chest', { Items: compounds([{ ...item(0, 'minecraft:splash_potion', 1), ...healing }]) }],
  ];
  const files = {
    'data/world/level.dat': levelDat(8, 70, 8),
    'data/world/region/r.0.0.mca': region([chunk(0, 'stone', blocks, entities)]),
  };
  const server = await Server.start(t, { files });
  const comments = () => server.read(CHESTS).match(/#.*$/gm);
  const before = comments();
  assert.equal(await server.command('lootadmin mine list'), '0 mines');
  await server.command('op Alex');
  const alex = await server.join('Alex');
  await server.command('gamemode creative Alex');
  await alex.lookAt(at(8, 65, 6));
  assert.match(await alex.ask('/lootadmin chest bind barrel'), /is the new chest barrel/);

  alex.type('/lootadmin chest edit barrel');
  await alex.menu(54);
  await alex.click(48);
  await alex.hears(/Left-click a container/);
  alex.dig(at(8, 65, 10));
  await alex.hears(/Added 2 lines/);
  const { slots } = await alex.menu(54);
  assert.deepEqual([slots[0].material, slots[1].tag.Potion], ['diamond', 'minecraft:healing']);
  assert.equal(alex.blockAt(at(8, 65, 10)), 'chest');

  await alex.click(0);
  await alex.menu(27);
  await alex.click(12);
  await alex.hears(/Type the least and the most/);
  alex.type('5 5');
  await alex.menu(27);
  await alex.click(22);
  await alex.menu(54);
  await alex.click(53);
  await alex.hears(/Saved barrel with 2 lines/);
  assert.match(server.read(CHESTS), /- "DIAMOND 5 5 100"\n +- "SPLASH:HEALING 1 1 100"\n/);
  assert.deepEqual(comments(), before);
  assert.equal((await server.cli('check', '--strict')).code, 0);

  await server.restart();
  const sam = await server.join('Sam');
  sam.rightClick(at(8, 65, 6));
  await sam.until('the loot', () => carried(sam, 'diamond')?.count === 5 && carried(sam, 'splash_potion'));
});
