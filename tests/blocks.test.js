// The blocks that open a crate, and the labels above them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { EMOTES, ONLY_WAVE, QUESTION_SIZE, TRIMS, prizes, quick } from './lib/crates.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const FLOOR = { x: 0, y: 64, z: -1 };

const label = (crate, keys) => `${crate.title}\n${keys}\nClick to open`;

async function joinAsOp(server) {
  await server.command('op Alex');
  return server.join('Alex');
}

async function opensNothing(player, block) {
  player.rightClick(block);
  await player.ticks();
  assert.equal(player.window, null);
}

onEachVersion("the label over each crate shows the viewer's own keys", async (t, version) => {
  const server = await Server.start(t, { version, files: { ...ONLY_WAVE, ...quick(EMOTES) } });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  await server.command('keys give Sam emotes 6', 'keys give Sam armortrims 1');
  alex.type(`${EMOTES.command} 1`);
  await prizes(alex, 1);
  await sam.ticks();

  const charms = { '-12,66,3': label({ title: 'Charm Crate' }, '0 keys') };
  const complete = 'Emote Crate\n0 keys\nCollection complete';
  assert.deepEqual(alex.labels, { ...charms, '3,66,4': complete, '-3,66,4': label(TRIMS, '0 keys') });
  assert.deepEqual(sam.labels, { ...charms, '3,66,4': label(EMOTES, '7 keys'), '-3,66,4': label(TRIMS, '1 key') });
});

test('digging a bound block asks the question once, and leaves the block standing', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  await alex.until('the crate', () => alex.blockAt(TRIMS.block));
  const material = alex.blockAt(TRIMS.block);
  assert.notEqual(material, 'air');

  await alex.lookAt(TRIMS.block);
  alex.dig(TRIMS.block);
  assert.equal((await alex.menu(QUESTION_SIZE)).title, TRIMS.title);
  await alex.ticks();
  assert.equal(alex.received('open_window').length, 1);
  assert.equal(alex.blockAt(TRIMS.block), material);
});

test("a bound block works at once and after a restart, and the owner's comments stay", async (t) => {
  const annotate = (text) =>
    `# Ask Sam before changing this.\n${text.replace('  blocks:', '  blocks: # by the fountain')}`;
  const server = await Server.start(t, { files: { [EMOTES.config]: annotate } });
  const original = server.read(EMOTES.config);
  const alex = await joinAsOp(server);
  await alex.lookAt(FLOOR);

  assert.match(await alex.ask('/emotesadmin crate block add'), /now opens the Emote Crate/);
  const lines = server.read(EMOTES.config).split('\n');
  const isNew = (line) => line.includes('world,0.0,64.0,-1.0,');
  assert.equal(lines.filter(isNew).length, 1);
  assert.equal(lines.filter((line) => !isNew(line)).join('\n'), original);
  assert.equal(await alex.ask('/emotesadmin crate block list'), 'Blocks of the Emote Crate:\n- 3, 66, 4\n- 0, 64, -1');
  assert.equal(alex.labels['0,64,-1'], label(EMOTES, '1 key'));
  alex.rightClick(FLOOR);
  assert.equal((await alex.menu(QUESTION_SIZE)).title, EMOTES.title);

  await server.restart();
  const back = await server.join('Alex');
  back.rightClick(FLOOR);
  assert.equal((await back.menu(QUESTION_SIZE)).title, EMOTES.title);
  back.closeWindow();

  await back.lookAt(FLOOR);
  assert.match(await back.ask('/emotesadmin crate block remove'), /no longer opens the Emote Crate/);
  assert.equal(server.read(EMOTES.config), original);
  await back.ticks(5);
  assert.equal(back.labels['0,64,-1'], undefined);
  await opensNothing(back, FLOOR);
});

test("clearing a crate's blocks keeps every comment, and the other crate", async (t) => {
  const server = await Server.start(t);
  const comments = () => server.read(TRIMS.config).match(/^ *#.*$/gm);
  const before = comments();
  const alex = await server.join('Alex');

  assert.equal(await server.command('armortrimsadmin crate block clear'), 'Unbound 1 block.');
  assert.equal(await server.command('armortrimsadmin crate block list'), 'No block opens the Trim Crate.');
  assert.deepEqual(comments(), before);
  assert.doesNotMatch(server.read(TRIMS.config), /66\.0/);
  assert.equal((await server.cli('check', '--strict')).code, 0);
  await opensNothing(alex, TRIMS.block);
  assert.deepEqual(Object.keys(alex.labels).sort(), ['-12,66,3', '3,66,4']);
});

test('binding is refused without a block in reach, and on the block of another crate', async (t) => {
  const server = await Server.start(t);
  const original = server.read(EMOTES.config);
  const alex = await joinAsOp(server);

  await alex.lookAt({ x: 0, y: 100, z: 1 });
  assert.equal(await alex.ask('/emotesadmin crate block add'), 'Error: Look at a block within six blocks of you.');
  await alex.lookAt(TRIMS.block);
  assert.match(await alex.ask('/emotesadmin crate block add'), /^Error: .* already opens the crate "armortrims"/);
  assert.match(await alex.ask('/emotesadmin crate block remove'), /^Error: .* does not open the Emote Crate/);
  assert.equal(await server.command('emotesadmin crate block add'), 'Error: Only a player can do that.');
  assert.equal(server.read(EMOTES.config), original);
});
