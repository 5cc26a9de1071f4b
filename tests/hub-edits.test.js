// Building in creative mode, on a lobby that is a WorldEdit schematic.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import nbt from 'prismarine-nbt';

import { chunk, levelDat, region } from './lib/anvil.js';
import { schematic } from './lib/schematic.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const at = (x, y, z) => ({ x, y, z });
const blockOf = (player, { x, y, z }) => player.bot.blockAt(player.bot.entity.position.clone().set(x, y, z));
const sees = (player, place, name) => player.until(`${name} at ${place.x}`, () => player.blockAt(place) === name);

const messages = nbt.list(nbt.string(['"Welcome"', '""', '""', '""']));
const SIGN = at(98, 70, -42);
const LOBBY = schematic(
  [100, 70, -40],
  'tuff_bricks',
  [[0, 0, 'oak_sign[rotation=4]']],
  [[0, 0, 'minecraft:sign', { front_text: nbt.comp({ messages }) }]],
);

onEachVersion('an operator builds on a schematic, everyone sees it, and it outlives a restart', async (t, version) => {
  const files = { 'data/world/hub.schem': LOBBY, 'config/lobby.yml': 'edits: { enabled: true }' };
  const server = await Server.start(t, { version, files });
  const [alex, sam] = [await server.join('Alex'), await server.join('Sam')];
  await alex.arrivesAt(at(100.5, 70, -39.5));
  const modern = (name, standIn) => (alex.dialect.isModern ? name : standIn);
  const [floor, stairs, chest] = [at(102, 69, -42), at(102, 70, -40), at(98, 70, -40)];
  assert.equal(sam.blockAt(floor), modern('tuff_bricks', 'stone_bricks'));

  await server.command('op Alex', 'gamemode creative Alex', 'gamemode creative Sam', 'give Sam dirt');
  await server.command('give Alex pale_oak_stairs', 'give Alex chest', 'give Alex stone_bricks');
  await alex.until('the blocks', () => alex.bot.inventory.items().length === 3);
  await sam.until('the dirt', () => sam.bot.inventory.items().length === 1);
  const place = (player, slotId, { x, y, z }, sequence) => {
    player.send('held_item_slot', { slotId });
    const aim = { direction: 1, cursorX: 0.5, cursorY: 1, cursorZ: 0.5, insideBlock: false };
    player.send('block_place', { ...aim, hand: 0, location: at(x, y - 1, z), sequence });
  };

  // Sam's own guess is acknowledged, which is what makes the game take it back.
  place(sam, 0, stairs, 4001);
  await sam.hears(/permission keyfall\.build/);
  await sam.until('the answer', () => sam.received('acknowledge_player_digging').some((it) => it.sequenceId === 4001));
  assert.equal(alex.blockAt(stairs), 'air');

  await alex.lookAt(stairs);
  place(alex, 0, stairs, 1);
  place(alex, 1, chest, 2);
  // Tuff bricks give way to their own stand-in, so the chunk is the same to 1.20.1 as before.
  alex.dig(floor);
  place(alex, 2, at(102, 70, -42), 3);
  alex.dig(SIGN);
  await sees(sam, SIGN, 'air');
  await alex.ask('/edits undo');
  await sees(sam, SIGN, 'oak_sign');

  const check = async (player) => {
    await sees(player, stairs, modern('pale_oak_stairs', 'birch_stairs'));
    await player.until('the sign', () => blockOf(player, SIGN).blockEntity);
    assert.equal(blockOf(player, stairs).getProperties().facing, 'east');
    assert.deepEqual([chest, floor].map((it) => player.blockAt(it)), ['chest', 'stone_bricks']);
    assert.equal(player.dialect.signLines(blockOf(player, SIGN).blockEntity)[0], 'Welcome');
  };
  await check(sam);
  await check(await server.join('Kim'));

  await server.restart();
  const later = await server.join('Kim');
  await check(later);
  const sent = later.received('map_chunk').flatMap((it) => it.blockEntities);
  assert.equal(sent.length, 2, 'a chest is drawn only if its chunk names it');
});

test('check says what is wrong with a schematic or a file of edits', async (t) => {
  const world = { 'data/world/level.dat': levelDat(8, 70, 8), 'data/world/region/r.0.0.mca': region([chunk(0, 'stone')]) };
  const cases = [
    [{ 'data/world/hub.schem': LOBBY.subarray(0, 60) }, 1, /hub\.schem.*cut short/],
    [{ 'data/world/a.schem': LOBBY, 'data/world/b.schem': LOBBY }, 1, /a\.schem and b\.schem are both schematics/],
    [{ 'data/world/a.schem': LOBBY, ...world }, 0, /a\.schem.*not used/],
    [{ 'config/lobby.yml': 'edits: { enabled: true }', 'data/edits/island.txt': '1 2' }, 1, /island\.txt.*line 1/],
  ];
  for (const [files, expected, message] of cases) {
    const { code, stdout, stderr } = await (await Server.prepare(t, { files })).cli('check');
    assert.match(`${stdout}${stderr}`, message);
    assert.equal(code, expected);
  }
});
