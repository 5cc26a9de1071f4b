// Openings that are refused, interrupted or land on a duplicate.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  CHOICES,
  COLUMNS,
  EMOTES,
  ONLY_WAVE,
  PRIZE_ROW,
  QUESTION_SIZE,
  REELS_SIZE,
  TRIMS,
  column,
  prizes,
  prizesIn,
  quick,
} from './lib/crates.js';
import { Server, withValues } from './lib/server.js';

/** Reels that no test sees the end of, and whose prizes give no keys back. */
const ENDLESS = { 'spin-frames': 200, 'stagger-seconds': 60, 'duplicate-refund': 0 };

const holdings = async (server, crate = EMOTES) => (await server.account('Alex')).crates[crate.id];

/** Starts `count` emote reels with the last keys of a player. */
async function spin(t, count, files) {
  const server = await Server.start(t, { files });
  const alex = await server.join('Alex');
  await server.command(`emotesadmin keys set Alex ${count}`);
  alex.type(`${EMOTES.command} ${count}`);
  await alex.menu(REELS_SIZE);
  return { server, alex };
}

test('closing the window mid-spin still pays every reel, and the window stays closed', async (t) => {
  const { server, alex } = await spin(t, 2, { ...ONLY_WAVE, ...quick(EMOTES, { 'stagger-seconds': 2 }) });
  alex.closeWindow();
  await alex.ticks();
  const closedAt = alex.packets.length;

  assert.deepEqual(await prizes(alex, 2), [
    { name: 'Wave', duplicate: false },
    { name: 'Wave', duplicate: true },
  ]);
  assert.equal(alex.window, null);
  assert.deepEqual(alex.received('set_slot', closedAt), []);
  assert.ok(!alex.sounds(closedAt).includes('block.note_block.hat'), 'closed reels are silent');
  assert.deepEqual(await holdings(server), { keys: 1, unlocked: ['wave'] });
});

test('a player who quits mid-spin owns the prize at their next login, and can open again', async (t) => {
  const { server, alex } = await spin(t, 3, { ...ONLY_WAVE, ...quick(EMOTES, ENDLESS) });
  alex.hangUp();
  await server.logged(/Alex left/);

  const back = await server.join('Alex');
  assert.deepEqual(await holdings(server), { keys: 0, unlocked: ['wave'] });
  await server.command('emotesadmin keys give Alex 1');
  back.type(`${EMOTES.command} 1`);
  assert.equal((await back.menu(REELS_SIZE)).slots[0].lore[0], 'Your emotes: 1/1');
  await server.assertAuditIsClean();
});

test('a player who is kicked mid-spin reads every prize first', async (t) => {
  const { server, alex } = await spin(t, 4, quick(EMOTES, ENDLESS));
  await server.command('kick Alex');
  await alex.kicked();

  const told = prizesIn(alex.chat);
  const { keys, unlocked } = await holdings(server);
  assert.equal(told.length, 4);
  assert.deepEqual([keys, unlocked.length], [0, told.filter(({ duplicate }) => !duplicate).length]);
});

test('a server that is killed mid-spin has kept the prize', async (t) => {
  const { server } = await spin(t, 1, { ...ONLY_WAVE, ...quick(EMOTES, ENDLESS) });
  await server.kill();
  await server.start();
  assert.deepEqual(await holdings(server), { keys: 0, unlocked: ['wave'] });
  await server.assertAuditIsClean();
});

test('a duplicate gives back duplicate-refund keys', async (t) => {
  const { server, alex } = await spin(t, 2, { ...ONLY_WAVE, ...quick(EMOTES, { 'duplicate-refund': 3 }) });
  await prizes(alex, 2);

  assert.deepEqual(alex.chat.slice(-2), [
    'Emotes » You won the emote Wave (Common)!',
    'Emotes » You already know Wave: 3 keys back.',
  ]);
  assert.equal(column(alex.window, COLUMNS[1])[PRIZE_ROW].lore.at(-1), 'Duplicate: 3 keys back');
  assert.deepEqual(
    alex.sounds().filter((sound) => /levelup|bass/.test(sound)),
    ['entity.player.levelup', 'block.note_block.bass'],
  );
  assert.deepEqual(await holdings(server), { keys: 3, unlocked: ['wave'] });
  await server.assertAuditIsClean();
});

test('a prize held only by permission is no duplicate', async (t) => {
  const server = await Server.start(t, { files: { ...ONLY_WAVE, ...quick(EMOTES) } });
  const alex = await server.join('Alex');
  await server.command('op Alex');
  alex.type(EMOTES.command);
  assert.equal((await alex.menu(QUESTION_SIZE)).slots[4].lore[0], 'Your emotes: 1/1');
  await alex.click(CHOICES[0]);

  assert.deepEqual(await prizes(alex, 1), [{ name: 'Wave', duplicate: false }]);
  assert.deepEqual(await holdings(server), { keys: 0, unlocked: ['wave'] });
});

test('a disabled crate says so, by command and by block', async (t) => {
  const server = await Server.start(t, { files: { [EMOTES.config]: 'crate: { enabled: false }' } });
  const alex = await server.join('Alex');
  alex.rightClick(EMOTES.block);
  alex.type(EMOTES.command);
  alex.type(`${EMOTES.command} 1`);
  await alex.ticks();

  assert.deepEqual(alex.chat.slice(2), Array(3).fill('Emotes » The emote crate is closed.'));
  assert.equal(alex.window, null);
  assert.deepEqual(await holdings(server), { keys: 1, unlocked: [] });
});

test('a choice that costs too much names the cost, and spends nothing', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  alex.type(EMOTES.command);
  await alex.menu(QUESTION_SIZE);
  await alex.click(CHOICES[2]);

  assert.equal(await alex.hears(/costs/), 'Emotes » That costs 3 keys, and you have 1.');
  assert.deepEqual((await alex.ask(`${TRIMS.command} 1`)).split('\n'), [
    'Trims » That costs 1 key, and you have 0.',
    '  • Day 1 of /daily pays these keys.',
    '  • Buy one for 400 coins in /keys shop.',
  ]);
  assert.equal(alex.window.slots.length, QUESTION_SIZE);
  assert.deepEqual(await holdings(server), { keys: 1, unlocked: [] });
});

test('a second opening is refused while the first is falling, in either crate', async (t) => {
  const server = await Server.start(t, { files: quick(EMOTES, ENDLESS) });
  const alex = await server.join('Alex');
  await server.command('keys set Alex emotes 9', 'keys set Alex armortrims 9');
  alex.type(`${EMOTES.command} 2`);
  alex.type(`${EMOTES.command} 2`);
  assert.equal(await alex.hears(/falling/), 'Emotes » Your last opening is still falling.');
  await alex.menu(REELS_SIZE);
  alex.closeWindow();

  assert.equal(await alex.ask(`${TRIMS.command} 1`), 'Trims » Your last opening is still falling.');
  assert.equal((await holdings(server)).keys, 7);
  assert.equal((await holdings(server, TRIMS)).keys, 9);
});

test('an empty crate says so, and spends nothing', async (t) => {
  const server = await Server.start(t, { files: { [EMOTES.catalogue]: withValues({ emotes: {} }) } });
  const alex = await server.join('Alex');
  assert.equal(await alex.ask(`${EMOTES.command} 1`), 'Emotes » There are no emotes in the crate.');
  assert.deepEqual(await holdings(server), { keys: 1, unlocked: [] });
});
