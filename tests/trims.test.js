// Wearing trims, as other players and the wearer's own client are told of it.

import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';

import { CHEST, HEAD, HOTBAR, asSent, carries, settled } from './lib/items.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const MENU_SIZE = 54;
const TIDE = 22;
const GOLD = 15;
const BARE = [null, null, null, null];
const TIDE_GOLD = ['helmet', 'chestplate', 'leggings', 'boots'].map((piece) => `diamond_${piece} tide/gold`);
const OWN_TIDE_GOLD = ['pattern:tide', 'material:gold'].map((id) => `armortrimsadmin unlocks grant Alex ${id}`);

/** Like `iron_boots tide/gold`. */
function look(shown) {
  return shown && [shown.material, shown.trim].filter(Boolean).join(' ');
}

/** The armor that `viewer` was sent since `wearer` last appeared to them, from head to foot. */
function armor(viewer, wearer) {
  if (viewer === wearer) return viewer.inventory.slots.slice(HEAD, HEAD + 4).map(look);
  const id = viewer.bot.players[wearer.name]?.entity?.id;
  const { dialect } = viewer;
  const from = viewer.packets.findLastIndex((it) => dialect.spawned(it) === 'player' && it.data.entityId === id);
  const sent = viewer.received('entity_equipment', from).filter(({ entityId }) => entityId === id);
  const slots = sent.flatMap(({ equipments }) => equipments);
  return [5, 4, 3, 2].map((slot) => look(dialect.item(slots.findLast((worn) => worn.slot === slot)?.item ?? {})));
}

async function sees(viewer, wearer, expected) {
  await viewer.until('the armor', () => isDeepStrictEqual(armor(viewer, wearer), expected)).catch(() => {});
  assert.deepEqual(armor(viewer, wearer), expected);
}

onEachVersion('a trim from the menu is seen by its wearer, a second player and a late one', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  await server.command(...OWN_TIDE_GOLD);
  alex.type('/armortrim');
  assert.equal((await alex.menu(MENU_SIZE)).slots[TIDE].name, 'Tide Pattern');
  await alex.click(TIDE);
  await alex.until('the materials', () => alex.window.slots[GOLD]?.name === 'Gold Material');
  await alex.click(GOLD);
  await sees(sam, alex, TIDE_GOLD);
  await sees(alex, alex, TIDE_GOLD);
  const late = await server.join('Late');
  await sees(late, alex, TIDE_GOLD);

  await server.command('armortrimsadmin clear Alex');
  for (const viewer of [alex, sam, late]) await sees(viewer, alex, BARE);
});

onEachVersion('the display set stays on whatever is clicked, and never becomes items', async (t, version) => {
  const server = await Server.start(t, { version });
  const alex = await server.join('Alex');
  await server.command('armortrimsadmin set Alex tide/gold');
  await sees(alex, alex, TIDE_GOLD);
  for (const mode of [0, 1, 2, 4]) alex.sendClick(CHEST, { mode });
  await server.command('gamemode creative Alex');
  alex.send('set_creative_slot', { slot: HOTBAR, item: asSent(alex, HEAD) });
  await settled(alex);

  assert.match(await server.command('clear Alex'), /Removed 0 items/);
  await sees(alex, alex, TIDE_GOLD);
});

onEachVersion('a trim item is used up on armor, and a remover gives it back, across a crash', async (t, version) => {
  const server = await Server.start(t, { version });
  let [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  await server.command(...OWN_TIDE_GOLD, 'give Alex iron_helmet');
  await server.command('armortrimsadmin give Alex tide/gold', 'armortrimsadmin remover Alex');
  const remover = { 38: '1 blade_pottery_sherd' };
  await carries(alex, { 36: '1 iron_helmet', 37: '1 netherite_upgrade_smithing_template', ...remover });
  alex.sendClick(HOTBAR, { mode: 1 });
  for (const slot of [37, HEAD, HEAD, HEAD]) alex.sendClick(slot);
  await alex.hears(/You put the Gold Tide trim/);
  await sees(sam, alex, ['iron_helmet tide/gold', null, null, null]);
  await settled(alex);

  await server.kill();
  await server.start();
  [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  await carries(alex, { [HEAD]: '1 iron_helmet', ...remover });
  for (const slot of [38, HEAD]) alex.sendClick(slot);
  await carries(alex, { [HEAD]: '1 iron_helmet', 36: '1 netherite_upgrade_smithing_template' });
  await sees(sam, alex, ['iron_helmet', null, null, null]);
  await server.assertAuditIsClean();
});
