// Opening all, choices, rerolls, seasons and players' own keys, through real clients.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { EMOTES, QUESTION_SIZE } from './lib/crates.js';
import { Server, withValues } from './lib/server.js';

const GEMS = { ruby: { name: 'Ruby', money: 1 }, jade: { name: 'Jade', money: 100, tier: 'legendary' } };

/** A server with the crate `box` on the emote crate's block. */
function withBox(t, settings, version) {
  const blocks = [`world,${Object.values(EMOTES.block)},0,0`];
  const box = JSON.stringify({ crate: { name: 'Box', blocks, ...settings }, rewards: GEMS });
  return Server.start(t, { version, files: { 'config/crates/box.yml': box, [EMOTES.config]: withValues({ blocks: [] }) } });
}

describe('crates', { concurrency: 3 }, () => {
  for (const version of ['1.20.1', '26.1']) {
    test(`on ${version}, a sneaking click with a stack opens all 1,000 keys into one summary`, async (t) => {
      const server = await withBox(t, { 'start-keys': 936 }, version);
      const alex = await server.join('Alex');
      await server.command('keys item Alex box 64');
      await alex.hears(/handed 64 keys/);
      alex.bot.setControlState('sneak', true);
      await alex.ticks(3);
      await alex.rightClick(EMOTES.block);
      await alex.hears(/1000 openings of the Box: 1000 prizes/);
      const { slots } = await alex.menu(54);
      assert.deepEqual([slots[10].name, slots[11].name, alex.received('open_window').length], ['Jade', 'Ruby', 1]);
      assert.equal((await server.account('Alex')).crates.box.keys, 0);
      await server.assertAuditIsClean();
    });
  }

  test('one key pays three prizes, and a kill before the reels land loses none', async (t) => {
    const server = await withBox(t, { 'start-keys': 2, prizes: 3 });
    const alex = await server.join('Alex');
    alex.type('/crate box 1');
    await alex.menu(54);
    await server.kill();

    assert.equal((await server.history('Alex')).flatMap(({ won }) => won).length, 3);
    assert.equal((await server.account('Alex')).crates.box.keys, 1);
    await server.assertAuditIsClean();
  });

  test('another player wins while someone opens all, and a kill in the middle loses no key', async (t) => {
    const server = await withBox(t, { 'start-keys': 10_000, 'spin-frames': 1 });
    const [alex, sam] = [await server.join('Alex'), await server.join('Sam')];
    alex.type('/crate box all');
    await alex.ticks(2);
    sam.type('/crate box 1');
    await sam.hears(/You won/);
    await server.kill();

    const openings = (await server.history('Alex')).flatMap(({ won }) => won).length;
    assert.ok(openings > 0 && openings < 10_000, `${openings}`);
    assert.equal((await server.account('Alex')).crates.box.keys, 10_000 - openings);
    await server.assertAuditIsClean();
  });

  test('an offer that was rerolled outlives a kill, and pays the prize that is clicked', async (t) => {
    const server = await withBox(t, { 'start-keys': 1, choices: 3, rerolls: 1 });
    const offered = (player) => [11, 13, 15].map((slot) => player.window.slots[slot].name);
    const alex = await server.join('Alex');
    alex.type('/crate box 1');
    await alex.menu(QUESTION_SIZE);
    await alex.click(22);
    await alex.until('the last reroll to go', () => !alex.window.slots[22]?.name?.includes('Draw again'));
    const before = offered(alex);
    await server.kill();

    await server.start();
    const back = await server.join('Alex');
    await back.hears(/You have yet to choose a prize of the Box/);
    await back.rightClick(EMOTES.block);
    await back.menu(QUESTION_SIZE);
    assert.deepEqual(offered(back), before);
    await back.click(13);
    await back.hears(new RegExp(`You won ${before[1]}`));
    const { balances, crates } = await server.account('Alex');
    assert.deepEqual([balances.coins, crates.box.keys], [before[1] === 'Jade' ? '100' : '1', 0]);
    await server.assertAuditIsClean();
  });

  test('a hologram follows its season to the end, and leftover keys can be sent and exchanged', async (t) => {
    const server = await withBox(t, { 'start-keys': 3 });
    const [alex, sam] = [await server.join('Alex'), await server.join('Sam')];
    const label = () => alex.labels[Object.values(EMOTES.block).join()];
    const file = JSON.parse(server.read('config/crates/box.yml'));
    Object.assign(file.crate, { ends: new Date(Date.now() + 4000).toISOString(), leftover: { money: 7 } });
    server.write('config/crates/box.yml', JSON.stringify(file));
    await server.command('reload');
    await alex.until('the end', () => label()?.includes('The season is over'));

    assert.match(await alex.ask('/keys send Sam box 2'), /You sent 2 keys/);
    await sam.hears(/Alex sent you 2 keys/);
    assert.match(await sam.ask('/keys'), /Box: 5 keys/);
    assert.match(await sam.ask('/crate box exchange'), /You exchanged 5 keys for 35 coins/);
  });
});
