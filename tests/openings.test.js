// The moment of a win as clients get it: cards, the strip, a legendary, and a crate's block.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { EMOTES, prizes } from './lib/crates.js';
import { Server, withValues } from './lib/server.js';
import { plain } from './lib/text.js';
import { onEachVersion } from './lib/versions.js';

const isAt = ({ x, y, z }) => x === EMOTES.block.x && y === EMOTES.block.y && z === EMOTES.block.z;

async function start(t, settings, { version, files } = {}) {
  const server = await Server.start(t, { version, files: { [EMOTES.config]: withValues(settings), ...files } });
  const alex = await server.join('Alex');
  await server.command('keys set Alex emotes 4');
  return { server, alex };
}

onEachVersion('a card is turned by a click, and the rest by the skip', async (t, version) => {
  const { server, alex } = await start(t, { opening: 'CARDS', 'card-seconds': 60 }, { version });
  alex.type('/emote crate 3');
  assert.equal((await alex.menu(45)).slots[24].material, 'map');
  await alex.click(24);
  const [first] = await prizes(alex, 1);
  assert.equal(alex.window.slots[24].name, first.name);
  assert.equal(alex.window.slots[15].name, alex.window.slots[24].lore[0]);
  await alex.click(40);
  const names = (await prizes(alex, 3)).map(({ name }) => name);
  assert.deepEqual(
    [24, 20, 22].map((slot) => alex.window.slots[slot].name),
    names,
  );
  await server.assertAuditIsClean();
});

test('the strip stops on the prize, between panes of its tier', async (t) => {
  const { alex } = await start(t, { opening: 'STRIP', 'spin-frames': 3 });
  alex.type('/emote crate 1');
  const [prize] = await prizes(alex, 1);
  const { slots } = alex.window;
  assert.deepEqual([slots[22].name, slots[49].name], [prize.name, prize.name]);
  assert.deepEqual([slots[13].name, slots[31].name], [slots[22].lore[0], slots[22].lore[0]]);
});

onEachVersion('a legendary is celebrated, and those nearby see the lid open and shut', async (t, version) => {
  const wave = { name: 'Wave', material: 'SUNFLOWER', tier: 'legendary', effects: '[RAGDOLL] keys:1 arm_r=150' };
  const files = { [EMOTES.catalogue]: withValues({ emotes: { wave } }) };
  const { server, alex } = await start(t, { 'spin-frames': 200 }, { version, files });
  const sam = await server.join('Sam');
  const lid = () =>
    sam.received('block_action').flatMap(({ location, byte1, byte2 }) => (isAt(location) ? [[byte1, byte2]] : []));
  alex.type('/emote crate 1');
  await sam.until('the lid to open', () => lid().length === 1);
  const from = alex.packets.length;
  await alex.click(45);
  await sam.hears(/Alex won Wave \(Legendary\)/);
  await prizes(alex, 1);
  assert.equal(alex.window.slots[20].material, 'yellow_stained_glass_pane');
  assert.equal(plain(alex.received('set_title_text', from)[0].text), 'Legendary');
  assert.equal(alex.spawns('firework_rocket').length, 1);
  assert.ok(alex.sounds(from).includes('ui.toast.challenge_complete'));

  alex.closeWindow();
  await alex.until('the title that the window hid', () => alex.received('set_title_text', from).length === 2);
  await sam.until('the lid to shut', () => lid().length === 2);
  assert.deepEqual(lid(), [[1, 1], [1, 0]]);
  const chest = sam.dialect.registry.blocksByName[EMOTES.chest];
  assert.equal(sam.received('block_action')[0].blockId, chest.id);
});

test('each idle shape circles the block in its own way', { concurrency: true }, async (t) => {
  const shapes = { RING: [1, 1], HALO: [1, 1], SPIRAL: [5, 1], FOUNTAIN: [4, 5], NONE: [0, 0] };
  const watch = async (subtest, shape) => {
    const { alex } = await start(subtest, { idle: { shape, particle: 'HEART', radius: 1 } });
    const from = alex.packets.length;
    await alex.ticks(24);
    const points = alex
      .received('world_particles', from)
      .filter((packet) => alex.dialect.particles(packet).name === 'heart')
      .slice(0, 10)
      .map(({ x, y, z }) => [y, Math.hypot(x - EMOTES.block.x - 0.5, z - EMOTES.block.z - 0.5)]);
    assert.ok(points.every(([, reach]) => reach < 1.01));
    const kinds = (axis) => new Set(points.map((point) => point[axis].toFixed(2))).size;
    assert.deepEqual([kinds(0), kinds(1)], shapes[shape], 'how many heights and distances it has');
  };
  await Promise.all(Object.keys(shapes).map((shape) => t.test(shape, (subtest) => watch(subtest, shape))));
});

onEachVersion("the preview shows a prize as itself, in the crate's own menu", async (t, version) => {
  const gems = "items: { gem: { material: EMERALD, name: Gem, lore: Shiny } }\nrewards: { a: { items: ['item:gem 5'] } }";
  const preview = "title: Own\nsize: 9\npagination: { slots: 0, item_template: { material: '%reward_material%' } }";
  const files = { 'config/crates/gems.yml': gems, 'menus/crates/gems/preview.yml': preview };
  const { alex } = await start(t, {}, { version, files });
  alex.type('/crate gems');
  await alex.menu(27);
  await alex.click(26);
  const { title, slots } = await alex.menu(9);
  assert.deepEqual([title, slots[0].material, slots[0].count, slots[0].name], ['Own', 'emerald', 5, 'Gem']);
});
