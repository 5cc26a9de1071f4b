// The player's own inventory, and items on the ground.

import assert from 'node:assert/strict';

import { SPAWN } from './lib/crates.js';
import {
  CHEST,
  HEAD,
  HOTBAR,
  OFF_HAND,
  OUTSIDE,
  carried,
  carries,
  dropOne,
  dropStack,
  inventoryResent,
  itemEntities,
  pickedUp,
  select,
  settled,
  swapHands,
  useItem,
} from './lib/items.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

/** Where an item lands that is thrown straight ahead from the spawn, give or take a block. */
const AHEAD = { ...SPAWN, z: 3.5 };

const RIGHT = { mouseButton: 1 };
const SHIFT = { mode: 1 };
const DOUBLE = { mode: 6 };
const numberKey = (mouseButton) => ({ mode: 2, mouseButton });

function drag(client, slots, firstButton) {
  client.sendClick(OUTSIDE, { mode: 5, mouseButton: firstButton });
  for (const slot of slots) client.sendClick(slot, { mode: 5, mouseButton: firstButton + 1 });
  client.sendClick(OUTSIDE, { mode: 5, mouseButton: firstButton + 2 });
}

/** Gives stacks such as `'3 stone'`, and waits until they fill the hotbar from the left. */
async function give(server, client, ...stacks) {
  await server.command(...stacks.map((held) => `give ${client.name} ${held.split(' ').reverse().join(' ')}`));
  await carries(client, Object.fromEntries(stacks.map((held, index) => [HOTBAR + index, held])));
  return client;
}

onEachVersion("a player's own inventory", async (suite, version) => {
  const server = await Server.start(suite, { version });
  const holding = async (t, name, ...stacks) => give(server, await server.visit(t, name), ...stacks);

  await suite.test('takes left and right clicks, shift clicks, number keys and double clicks', async (t) => {
    const player = await holding(t, 'Clicker', '9 stone', '1 dirt');
    const steps = [
      [HOTBAR, RIGHT, { 36: '4 stone', 37: '1 dirt', cursor: '5 stone' }],
      [9, RIGHT, { 9: '1 stone', 36: '4 stone', 37: '1 dirt', cursor: '4 stone' }],
      [37, {}, { 9: '1 stone', 36: '4 stone', 37: '4 stone', cursor: '1 dirt' }],
      [20, {}, { 9: '1 stone', 20: '1 dirt', 36: '4 stone', 37: '4 stone' }],
      [37, SHIFT, { 9: '5 stone', 20: '1 dirt', 36: '4 stone' }],
      [20, numberKey(8), { 9: '5 stone', 36: '4 stone', 44: '1 dirt' }],
      [44, numberKey(40), { 9: '5 stone', 36: '4 stone', 45: '1 dirt' }],
      [9, {}, { 36: '4 stone', 45: '1 dirt', cursor: '5 stone' }],
      [9, DOUBLE, { 45: '1 dirt', cursor: '9 stone' }],
    ];
    for (const [slot, click, expected] of steps) {
      player.sendClick(slot, click);
      await carries(player, expected);
    }
  });

  await suite.test('shares a drag out evenly, or one by one', async (t) => {
    const player = await holding(t, 'Dragger', '11 stone');
    player.sendClick(HOTBAR);
    drag(player, [9, 10, 11], 0);
    await carries(player, { 9: '3 stone', 10: '3 stone', 11: '3 stone', cursor: '2 stone' });
    drag(player, [11, 12], 4);
    await carries(player, { 9: '3 stone', 10: '3 stone', 11: '4 stone', 12: '1 stone' });
  });

  await suite.test('keeps to stack limits, and puts the cursor and the grid back on closing', async (t) => {
    const player = await server.visit(t, 'Closer');
    await server.command('give Closer ender_pearl 20');
    await carries(player, { 36: '16 ender_pearl', 37: '4 ender_pearl' });
    player.sendClick(37);
    player.sendClick(HOTBAR);
    player.sendClick(1, RIGHT);
    await carries(player, { 1: '1 ender_pearl', 36: '16 ender_pearl', cursor: '3 ender_pearl' });
    player.closeWindow();
    await carries(player, { 36: '16 ender_pearl', 37: '4 ender_pearl' });
  });

  await suite.test('wears only armor, which another player sees', async (t) => {
    const player = await holding(t, 'Knight', '1 iron_chestplate', '1 iron_helmet', '1 stone');
    useItem(player);
    player.sendClick(37, SHIFT);
    player.sendClick(38);
    player.sendClick(7);
    const armor = { [HEAD]: '1 iron_helmet', [CHEST]: '1 iron_chestplate' };
    await carries(player, { ...armor, cursor: '1 stone' });
    player.sendClick(38);
    select(player, 2);
    swapHands(player);
    await carries(player, { ...armor, [OFF_HAND]: '1 stone' });

    const sam = await server.join('Sam');
    t.after(() => sam.hangUp());
    const outfit = () => Array.from(sam.bot.players.Knight?.entity?.equipment ?? [], (worn) => worn?.name ?? null);
    await sam.until('the armor', () => outfit().includes('iron_helmet'));
    assert.deepEqual(outfit(), [null, 'stone', null, null, 'iron_chestplate', 'iron_helmet']);
    swapHands(player);
    await sam.until('the stone to change hands', () => outfit()[0] === 'stone' && outfit()[1] === null);
  });

  await suite.test('ends up as mineflayer predicts', async (t) => {
    const player = await server.join('Predictor');
    t.after(() => player.hangUp());
    await give(server, player, '1 golden_boots', '5 stone');
    const { bot } = player;
    await bot.equip(bot.inventory.slots[HOTBAR], 'feet');
    await bot.moveSlotItem(37, 20);
    await carries(player, { 8: '1 golden_boots', 20: '5 stone' });
    assert.deepEqual([bot.inventory.slots[8].name, bot.inventory.slots[20].count], ['golden_boots', 5]);
  });

  await suite.test('creates items in creative mode only, and is emptied by clear', async (t) => {
    const player = await holding(t, 'Maker', '1 stone');
    const create = (slot) => {
      player.send('set_creative_slot', { slot, item: player.dialect.stack(64, 'diamond') });
      player.sendClick(HOTBAR, { mode: 3, mouseButton: 2 });
      return settled(player);
    };
    await create(9);
    assert.deepEqual(carried(player), { 36: '1 stone' });

    assert.equal(await server.command('gamemode creative Maker'), 'Maker is now in creative mode.');
    const newMode = () => player.received('game_state_change').find(({ reason }) => reason === 'change_game_mode');
    assert.equal((await player.until('the new mode', newMode)).gameMode, 1);
    await create(10);
    const created = { 10: '64 diamond', 36: '1 stone', cursor: '64 stone' };
    await carries(player, created);

    await server.command('gamemode survival Maker');
    await create(11);
    assert.deepEqual(carried(player), created);
    assert.equal(await server.command('clear Maker'), 'Removed 129 items from Maker.');
    await carries(player, {});
  });

  await suite.test('gets back what the client believes that it placed or ate', async (t) => {
    const player = await holding(t, 'Builder', '3 stone', '2 apple');
    await server.command('gamemode survival Builder');
    const from = player.packets.length;
    player.rightClick({ x: 0, y: 64, z: -1 });
    select(player, 1);
    useItem(player);
    await inventoryResent(player, from);
    assert.deepEqual(carried(player), { 36: '3 stone', 37: '2 apple' });
  });
});

onEachVersion('a dropped stack is an item that a second player sees, and picks up once', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam] = await Promise.all([server.visit(t, 'Alex'), server.join('Sam')]);
  await give(server, alex, '5 emerald');
  dropOne(alex);
  dropStack(alex);
  await carries(alex, {});
  const lying = () => Object.values(sam.bot.entities).filter(({ name }) => name === 'item');
  await sam.until('both stacks', () => lying().filter((entity) => entity.getDroppedItem()).length === 2);
  assert.deepEqual(
    lying().map((entity) => `${entity.getDroppedItem().count} ${entity.getDroppedItem().name}`),
    ['1 emerald', '4 emerald'],
  );
  await sam.until('them to land', () => lying().every(({ position }) => Math.abs(position.y - AHEAD.y) < 0.01));
  const late = await server.visit(t, 'Late');
  await late.until('both stacks', () => itemEntities(late).length === 2);
  const identities = (client) => new Map(itemEntities(client).map(({ entityId, uuid }) => [entityId, uuid]));
  assert.deepEqual(identities(late), identities(sam));

  await server.command(`tp Sam ${AHEAD.x} ${AHEAD.y} ${AHEAD.z}`);
  await carries(sam, { 36: '5 emerald' });
  await sam.until('them to vanish', () => lying().length === 0);
  alex.move(AHEAD);
  await settled(alex);
  assert.deepEqual([pickedUp(sam), pickedUp(alex), carried(alex)], [5, 0, {}]);
  const samsId = alex.spawns('player')[0].entityId;
  assert.deepEqual(
    alex.received('collect').map(({ collectorEntityId }) => collectorEntityId),
    [samsId, samsId],
  );
});

onEachVersion('a restart keeps slots and selection, and returns the cursor and dropped items', async (t, version) => {
  const server = await Server.start(t, { version });
  const alex = await give(server, await server.visit(t, 'Alex'), '1 iron_helmet', '4 stone', '2 dirt');
  await server.command('give Alex diamond_sword{Damage:3}');
  await alex.until('the sword', () => alex.inventory.slots[39]);
  alex.sendClick(HOTBAR, SHIFT);
  alex.sendClick(37, { mode: 4 });
  alex.sendClick(39, numberKey(40));
  alex.sendClick(38);
  select(alex, 6);
  await carries(alex, { 5: '1 iron_helmet', 37: '3 stone', 45: '1 diamond_sword', cursor: '2 dirt' });
  await alex.until('the dropped stone', () => itemEntities(alex).length === 1);

  await server.restart();
  const back = await server.visit(t, 'Alex');
  await carries(back, { 5: '1 iron_helmet', 36: '2 dirt', 37: '4 stone', 45: '1 diamond_sword' });
  const { damage, tag } = back.inventory.slots[OFF_HAND];
  assert.equal(damage, 3);
  if (!back.dialect.isModern) assert.deepEqual(tag, { Damage: 3 });
  assert.deepEqual([back.received('held_item_slot'), itemEntities(back)], [[{ slot: 6 }], []]);
});
