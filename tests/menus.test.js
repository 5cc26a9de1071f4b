// Menus as an owner edits them, and as a client tries to rob them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { EMOTES, QUESTION_SIZE, REELS_SIZE, prizes, quick } from './lib/crates.js';
import { inventoryResent } from './lib/items.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const TEXTURE = btoa('{"textures":{"SKIN":{"url":"http://textures.minecraft.net/texture/abc123"}}}');

const EDITED = {
  'menus/emotes/crate.yml': `
title: 'Page %page% of %pages%'
size: 9
items:
  me: { slot: 0, material: 'playerhead-%player%', name: '%player%' }
  mascot: { slot: 1, material: 'basehead-${TEXTURE}', name: Mascot }
  gift:
    slot: 2
    material: CAKE
    name: A key on the house
    condition: '%keys% < 2'
    commands: ['right: console: emotesadmin keys give %player% 1']
  cheat:
    slot: 3
    material: TNT
    commands: ['emotesadmin keys give %player% 100']
sections:
  amounts:
    slots: 4-6
    item_template: { material: CHEST, name: 'Open %amount%' }
    blank_template: { material: GLASS, name: Gap }
    navigation:
      previous: { slot: 7, material: ARROW, name: Back }
      next: { slot: 8, material: ARROW, name: Onward }
`,
};

async function openEdited(t, version) {
  const server = await Server.start(t, { version, files: EDITED });
  const alex = await server.join('Alex');
  alex.type(EMOTES.command);
  await alex.menu(9);
  return { server, alex };
}

onEachVersion("an owner's menu shows heads by name and by texture", async (t, version) => {
  const { alex } = await openEdited(t, version);
  const [me, mascot] = alex.window.slots;
  assert.deepEqual([me.material, me.name, me.owner], ['player_head', 'Alex', { name: 'Alex', textures: [] }]);
  if (!alex.dialect.isModern) assert.equal(me.tag.SkullOwner, 'Alex', 'only for a bare name does 1.20.1 look up a skin');
  assert.deepEqual([mascot.material, mascot.owner.textures], ['player_head', [TEXTURE]]);
});

test('a section with too few slots gets pages, and arrows only where there is one', async (t) => {
  const { alex } = await openEdited(t);
  const page = () => [alex.window.title, ...alex.window.slots.slice(4).map((slot) => slot?.name ?? null)];
  const turn = async (slot) => {
    await alex.click(slot);
    await alex.ticks();
    return page();
  };
  const second = ['Page 2 of 3', 'Gap', 'Open 3', 'Gap', 'Back', 'Onward'];

  assert.deepEqual(page(), ['Page 1 of 3', 'Open 1', 'Gap', 'Open 2', null, 'Onward']);
  assert.deepEqual(await turn(8), second);
  assert.deepEqual(await turn(8), ['Page 3 of 3', 'Open 4', null, null, 'Back', null]);
  assert.deepEqual(await turn(7), second);
});

test('a console command runs for its own click, and only while its condition holds', async (t) => {
  const { server, alex } = await openEdited(t);
  const keys = () => server.command('emotesadmin keys check Alex');
  await alex.click(2);
  await alex.ticks();
  assert.match(await keys(), /has 1 key /);

  await alex.click(2, { mouseButton: 1 });
  await alex.hears(/You received 1 key/);
  await alex.ticks();
  assert.equal(alex.window.slots[2], null);

  await alex.click(2, { mouseButton: 1 });
  await alex.ticks();
  assert.match(await keys(), /has 2 keys /);
});

test("a command without a sender has only the player's permissions", async (t) => {
  const { server, alex } = await openEdited(t);
  await alex.click(3);
  assert.equal(await alex.hears(/^Error/), 'Error: You do not have permission to do that.');
  assert.equal((await server.account('Alex')).crates.emotes.keys, 1);
});

/** The buttons of each click mode: pick up, shift, number keys and hand swap, clone, drop, drag, double. */
const BUTTONS = [[0, 1], [0, 1], [0, 8, 40], [2], [0, 1], [0, 1, 2, 4, 5, 6, 8, 9, 10], [0]];

const diamonds = ({ dialect }) => dialect.stack(64, 'diamond');

/** Clicks each slot in every way while claiming diamonds, and expects the true contents back each time. */
async function tryToSteal(player, slots) {
  const before = player.window;
  const item = (slot) => player.dialect.item(slot);
  for (const [mode, buttons] of BUTTONS.entries()) {
    const from = player.packets.length;
    for (const mouseButton of buttons) {
      for (const slot of slots) {
        const changedSlots = [slot, 36].map((location) => ({ location, item: diamonds(player) }));
        player.sendClick(slot, { mode, mouseButton, changedSlots, cursorItem: diamonds(player) });
      }
    }
    await player.ticks();
    await inventoryResent(player, from);

    const resent = player.received('window_items', from);
    assert.deepEqual(new Set(resent.map(({ windowId }) => windowId)), new Set([0, before?.id ?? 0]), `mode ${mode}`);
    for (const { windowId, items, carriedItem } of resent) {
      const menu = windowId === 0 ? [] : before.slots;
      const inventory = Array(windowId === 0 ? 46 : 36).fill(null);
      assert.deepEqual(items.map(item), [...menu, ...inventory], `mode ${mode}`);
      assert.equal(item(carriedItem), null);
    }
    assert.deepEqual(player.window, before);
  }
  assert.deepEqual(player.bot.inventory.items(), []);
}

onEachVersion('no click changes the question or the inventory', async (t, version) => {
  const server = await Server.start(t, { version });
  const alex = await server.join('Alex');
  alex.type(EMOTES.command);
  await alex.menu(QUESTION_SIZE);
  await tryToSteal(alex, [0, 4, 27, 46, 62, 63, -1, -999, 3000]);
  assert.deepEqual((await server.account('Alex')).crates.emotes, { keys: 1, unlocked: [] });
});

test('no click takes a prize off the reels', async (t) => {
  // As shipped, the first click on the prize closes the window to play it.
  const staysOpen = { 'menus/emotes/crate_open.yml': (text) => text.replaceAll(/'emote:play .*?'/g, 'none') };
  const server = await Server.start(t, { files: { ...quick(EMOTES), ...staysOpen } });
  const alex = await server.join('Alex');
  alex.type(`${EMOTES.command} 1`);
  await alex.menu(REELS_SIZE);
  await prizes(alex, 1);
  await tryToSteal(alex, [10, 19, 46, 54, 90, -1, 3000]);
});

test("no click or creative packet puts an item into the player's own inventory", async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  alex.send('set_creative_slot', { slot: 36, item: diamonds(alex) });
  await tryToSteal(alex, [0, 5, 36, 45, 46, -1, -999, 3000]);
});

test('a shift click followed at once by closing sends the inventory again', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  alex.type(EMOTES.command);
  await alex.menu(QUESTION_SIZE);
  const from = alex.packets.length;
  alex.sendClick(4, { mode: 1, changedSlots: [{ location: 62, item: diamonds(alex) }] });
  alex.closeWindow();
  await inventoryResent(alex, from);

  const { windowId, items } = alex.received('window_items', from).at(-1);
  assert.deepEqual([windowId, items.map((slot) => alex.dialect.item(slot))], [0, Array(46).fill(null)]);
});
