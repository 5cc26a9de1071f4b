// An owner's own lobby, built in a newer game.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import nbt from 'prismarine-nbt';

import { chunk, compounds, levelDat, region } from './lib/anvil.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const at = (x, y, z) => ({ x, y, z });
const item = (slot, id, count) => ({ Slot: nbt.byte(slot), id: nbt.string(id), count: nbt.int(count) });
const lines = nbt.list(nbt.string(['"Welcome"', '""', '""', '""']));

const BLOCKS = [
  [9, 65, 8, 'short_grass'],
  [10, 65, 8, 'pale_oak_stairs', { facing: 'east', novelty: 'true' }],
  [11, 65, 8, 'marble_stairs'],
  [6, 65, 8, 'oak_sign'],
  [8, 65, 6, 'player_head'],
  [8, 65, 10, 'chest'],
];
const ENTITIES = [
  [6, 65, 8, 'minecraft:sign', { front_text: nbt.comp({ messages: lines }) }],
  [8, 65, 6, 'minecraft:skull', { profile: nbt.comp({ name: nbt.string('Alex') }) }],
  [8, 65, 10, 'minecraft:chest', { Items: compounds([item(4, 'minecraft:diamond', 3), item(99, 'minecraft:mace', 1)]) }],
];
const files = {
  'data/world/level.dat': levelDat(8, 70, 8),
  'data/world/region/r.0.0.mca': region([chunk(0, 'stone', BLOCKS, ENTITIES), Buffer.from('torn'), chunk(2, 'sand')]),
};

test('a newer world is read, and a damaged chunk costs only itself', async (t) => {
  const server = await Server.start(t, { files });
  const alex = await server.join('Alex');
  await alex.arrivesAt(at(8.5, 65, 8.5));
  await alex.until('the far chunk', () => alex.blockAt(at(40, 64, 8)) === 'sand');
  assert.deepEqual([at(9, 65, 8), at(20, 64, 8)].map((block) => alex.blockAt(block)), ['grass', 'air']);

  const block = (x, y, z) => alex.bot.blockAt(alex.bot.entity.position.clone().set(x, y, z));
  assert.match(block(10, 65, 8).name, /_stairs$/);
  assert.equal(block(10, 65, 8).getProperties().facing, 'east');
  assert.equal(alex.bot.registry.biomes[block(8, 64, 8).biome.id].name, 'desert');
  assert.match(block(6, 65, 8).getSignText()[0], /^Welcome/);
  assert.equal(block(8, 65, 6).blockEntity.SkullOwner.Name, 'Alex');

  alex.rightClick(at(8, 65, 10));
  const { slots } = await alex.menu(27);
  assert.deepEqual([slots[4].material, slots[4].count], ['diamond', 3]);
  await alex.click(4, { mode: 1 });
  await alex.ticks(4);
  assert.deepEqual(alex.bot.inventory.items(), []);

  const log = server.run.stderr.join('\n');
  assert.match(log, /has 1 kind of block that 1\.20\.1 lacks/);
  assert.match(log, /replaced 1 unknown block type: marble_stairs as \w+_stairs/);
  assert.match(log, /left out 1 damaged chunk: chunk 1,0/);
  assert.match(log, /The block of the crate "emotes" at 3, 66, 4 is air/);
});

onEachVersion('a lobby built in 26.1 is itself to a modern client, and stand-ins to an old one', async (t, version) => {
  const blocks = [
    [10, 65, 8, 'pale_oak_stairs', { facing: 'east', half: 'top' }],
    [11, 65, 8, 'copper_bulb', { lit: 'true' }],
    [12, 65, 8, 'iron_chain', { axis: 'x' }],
    [6, 65, 8, 'pale_oak_sign', { rotation: '4' }],
    [8, 65, 6, 'player_head', { rotation: '8' }],
    [8, 65, 10, 'chest'],
  ];
  const messages = compounds(['Welcome', '"as typed"', '', 'ñ ✓'].map((text) => ({ text: nbt.string(text) })));
  const entities = [
    [6, 65, 8, 'minecraft:sign', { front_text: nbt.comp({ messages }) }],
    [8, 65, 6, 'minecraft:skull', { profile: nbt.comp({ name: nbt.string('Alex') }) }],
    [8, 65, 10, 'minecraft:chest', { Items: compounds([item(0, 'minecraft:mace', 1)]) }],
  ];
  const built = chunk(0, 'tuff_bricks', blocks, entities, '26.1');
  const saved = {
    'data/world/level.dat': levelDat(8, 70, 8, '26.1'),
    'data/world/dimensions/minecraft/overworld/region/r.0.0.mca': region([built]),
  };
  const alex = await (await Server.start(t, { version, files: saved })).join('Alex');
  await alex.arrivesAt(at(8.5, 65, 8.5));
  const { dialect } = alex;
  const block = (x, y, z) => alex.bot.blockAt(alex.bot.entity.position.clone().set(x, y, z));

  const names = [[8, 64, 8], ...blocks].map(([x, y, z]) => block(x, y, z).name);
  const standIns = ['stone_bricks', 'birch_stairs', 'cut_copper', 'chain', 'birch_sign', 'player_head', 'chest'];
  assert.deepEqual(names, dialect.isModern ? ['tuff_bricks', ...blocks.map((it) => it[3])] : standIns);
  for (const [x, y, z, name, properties = {}] of blocks) {
    // Cut copper cannot be lit.
    if (block(x, y, z).name === 'cut_copper') continue;
    const shown = block(x, y, z).getProperties();
    for (const [key, value] of Object.entries(properties)) assert.equal(String(shown[key]), value, `${key} of ${name}`);
  }
  assert.equal(alex.bot.registry.biomes[block(8, 64, 8).biome.id].name, 'desert');
  assert.deepEqual(dialect.signLines(block(6, 65, 8).blockEntity), ['Welcome', '"as typed"', '', 'ñ ✓']);
  assert.equal(dialect.headOwner(block(8, 65, 6).blockEntity), 'Alex');

  alex.rightClick(at(8, 65, 10));
  assert.equal((await alex.menu(27)).slots[0].material, dialect.isModern ? 'mace' : 'netherite_axe');
});

onEachVersion('spawn, time and view distance are settings, and a fall ends at the spawn', async (t, version) => {
  const settings = { world: { spawn: '40, 65, 3, 90', time: 13000 }, 'view-distance': 3 };
  const server = await Server.start(t, { version, settings, files });
  const alex = await server.join('Alex');
  await alex.arrivesAt(at(40.5, 65, 3.5));
  assert.equal((await alex.packet('position')).yaw, 90);
  assert.equal((await alex.packet('login')).viewDistance, 3);
  assert.deepEqual(alex.dialect.time(await alex.packet('update_time')), { ticks: 13000, runs: false });

  await server.command('tp Alex 24 60 8');
  await alex.until('the fall', () => alex.bot.entity.position.y < 61);
  await alex.arrivesAt(at(40.5, 65, 3.5));
});

onEachVersion('a world that lies far out is seen, and lit wherever the player goes', async (t, version) => {
  const [first, x] = [32 * 20, 16 * 32 * 20];
  const far = {
    'data/world/level.dat': levelDat(x + 8, 65, 8),
    'data/world/region/r.20.0.mca': region(Array.from({ length: 16 }, (_, index) => chunk(first + index, 'stone'))),
  };
  const server = await Server.start(t, { version, settings: { 'view-distance': 2 }, files: far });
  const alex = await server.join('Alex');
  await alex.arrivesAt(at(x + 8.5, 65, 8.5));
  const skyLight = (east) => alex.bot.world.getSkyLight(alex.bot.entity.position.clone().set(x + east, 65, 8));
  assert.equal(skyLight(8), 15);

  for (const east of [200, 8]) {
    assert.ok(!alex.terrain.has(at(x + east, 65, 8)));
    await server.command(`tp Alex ${x + east} 65 8`);
    await alex.until('the chunk', () => alex.terrain.has(at(x + east, 65, 8)));
    await alex.seesTheWorld();
    assert.equal(skyLight(east), 15);
  }
});

test('a folder that holds no world is an error that says what was looked for', async (t) => {
  const server = await Server.prepare(t, { files: { 'data/world/lobby.zip': 'not a world' } });
  const { code, stderr } = await server.cli('check');
  assert.equal(code, 1);
  assert.match(stderr, /no Java Edition world here/);
});
