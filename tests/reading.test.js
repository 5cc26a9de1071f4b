// What a player reads and sees, in each version's own packets.

import assert from 'node:assert/strict';

import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const BOX = `
crate: { start-keys: 1, spin-frames: 2, tiers: { common: { chance: 100 } } }
items:
  book: { material: ENCHANTED_BOOK, name: 'Book of %player%', enchantments: { mending: 1 } }
  boots: { material: LEATHER_BOOTS, color: '#ffc400' }
rewards:
  kit: { name: Starter kit, items: ['item:book', 'item:boots'] }
`;

const slotOf = (player, name) => player.window?.slots.findIndex((item) => item?.name?.startsWith(name)) ?? -1;

async function press(player, name) {
  await player.until(name, () => slotOf(player, name) >= 0);
  await player.ticks(4);
  await player.click(slotOf(player, name));
}

onEachVersion('a Spanish player reads menus, a signed prize and their history in Spanish', async (t, version) => {
  const server = await Server.start(t, { version, files: { 'config/crates/box.yml': BOX } });
  const ana = await server.join('Ana');
  ana.sendSettings({ locale: 'es_mx' });
  await ana.ticks(2);

  ana.type('/character');
  await press(ana, 'Mercader');
  await ana.until('the sheet', () => slotOf(ana, 'Monedas en la mina') >= 0);
  ana.closeWindow();

  ana.type('/crate box');
  await press(ana, 'Abrir 1');
  await ana.hears(/Starter kit/);
  ana.closeWindow();
  await ana.until('the book', () => ana.inventory.slots.some((item) => item?.name === 'Book of Ana'));
  const carried = (name) => ana.bot.inventory.items().find((item) => item.name === name);
  await ana.until('both items', () => carried('enchanted_book') && carried('leather_boots'));
  const data = (name) => JSON.stringify([carried(name).nbt, carried(name).components]);
  assert.match(data('enchanted_book'), /StoredEnchantments|stored_enchantments/);
  assert.match(data('leather_boots'), new RegExp(`${0xffc400}`));

  ana.type('/history');
  await ana.hears(/apertura.*gana Starter kit/);
});

onEachVersion('a returning player reads what was bought, and holograms on a dark panel', async (t, version) => {
  const server = await Server.start(t, { version });
  (await server.join('Alex')).hangUp();
  const sam = await server.join('Sam');
  await sam.until('Alex to leave', async () => !/Alex/.test(await server.command('list')));
  await server.command('keys give Alex emotes 3', 'rank add Alex vip');

  const alex = await server.join('Alex');
  await alex.hears(/While you were away/);
  await alex.hears(/You received 3 keys/);
  await alex.hears(/You received the rank vip/);

  await alex.until('a hologram', () => Object.keys(alex.labels).length > 0);
  const field = alex.dialect.field('text_display', 'background_color');
  const fields = alex.received('entity_metadata').flatMap(({ metadata }) => metadata);
  const panels = fields.filter(({ key }) => key === field).map(({ value }) => value >>> 0);
  assert.deepEqual(new Set(panels), new Set([0xf0000000]));
});
