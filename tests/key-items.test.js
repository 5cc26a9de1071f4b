// Keys in the hand, what waits for a player, and the history that explains both.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  EMOTES,
  ONLY_WAVE,
  PRIZE_ROW,
  QUESTION_SIZE,
  REELS_SIZE,
  SPAWN,
  TRIMS,
  column,
  prizes,
  prizesIn,
  quick,
} from './lib/crates.js';
import {
  HOTBAR,
  KEY,
  asSent,
  carried,
  carries,
  dropOne,
  dropStack,
  select,
  settled,
  standAt,
  swapHands,
} from './lib/items.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const FILES = { ...ONLY_WAVE, ...quick(EMOTES, { 'start-keys': 0, 'duplicate-refund': 0 }) };
const MIDDLE = 4;
const FULL = 36 * 64;

/** Spends the key in the hand, and leaves the reels once they have stopped. */
async function useKey(player) {
  const told = prizesIn(player.chat).length;
  player.rightClick(EMOTES.block);
  await prizes(player, told + 1);
  player.closeWindow();
  // A second click within five ticks would count as the same one.
  await player.ticks(5);
}

async function asksInstead(player) {
  await player.menu(QUESTION_SIZE);
  player.closeWindow();
  await settled(player);
  assert.deepEqual(prizesIn(player.chat), []);
}

onEachVersion('a key item', async (suite, version) => {
  const server = await Server.start(suite, { version, files: FILES });
  const unlocked = async ({ name }) => (await server.account(name)).crates.emotes.unlocked;
  const withKeys = async (t, name, count) => {
    const player = await server.visit(t, name);
    await server.command(`emotesadmin item key ${name} ${count}`);
    await carries(player, { 36: `${count} ${KEY}` });
    return player;
  };

  await suite.test('stacks, and a right click spends one on one reel in the middle', async (t) => {
    const alex = await server.join('Alex');
    t.after(() => alex.hangUp());
    await server.command('emotesadmin item key Alex 2', 'keys item alex emotes 1');
    await carries(alex, { 36: `3 ${KEY}` });
    const { name, lore } = alex.inventory.slots[HOTBAR];
    assert.deepEqual([name, lore], ['Emote Crate Key', ['Right-click the crate to open it.']]);

    await alex.until('the crate', () => alex.blockAt(EMOTES.block));
    await alex.bot.activateBlock(alex.bot.findBlock({ matching: (block) => block.name === EMOTES.chest }));
    await alex.menu(REELS_SIZE);
    assert.deepEqual(await prizes(alex, 1), [{ name: 'Wave', duplicate: false }]);
    assert.equal(column(alex.window, MIDDLE)[PRIZE_ROW].lore.at(-1), 'Unlocked!');
    assert.equal(alex.received('open_window').length, 1);
    assert.deepEqual([carried(alex), await unlocked(alex)], [{ 36: `2 ${KEY}` }, ['wave']]);
  });

  await suite.test('is spent once by a click that arrives for each hand, from the selected slot', async (t) => {
    const player = await withKeys(t, 'Twice', 4);
    player.sendClick(HOTBAR, { mouseButton: 1 });
    player.sendClick(45, { mouseButton: 1 });
    player.sendClick(44);
    select(player, 8);
    await useKey(player);
    await settled(player);
    assert.deepEqual(carried(player), { 36: `2 ${KEY}`, 45: `1 ${KEY}` });
    assert.equal(prizesIn(player.chat).length, 1);
  });

  await suite.test('is not spent by a left click, from the off hand, or on the floor', async (t) => {
    const player = await withKeys(t, 'Lefty', 1);
    player.dig(EMOTES.block);
    await asksInstead(player);
    player.rightClick({ x: 0, y: 64, z: -1 });
    swapHands(player);
    player.rightClick(EMOTES.block);
    await asksInstead(player);
    assert.deepEqual([carried(player), await unlocked(player)], [{ 45: `1 ${KEY}` }, []]);
  });

  await suite.test('names its own crate at another, once', async (t) => {
    const player = await withKeys(t, 'Lost', 1);
    player.rightClick(TRIMS.block);
    await settled(player);
    const told = player.chat.filter((line) => line.startsWith('Trims'));
    assert.deepEqual(told, ['Trims » That key opens the Emote Crate, not this one.']);
    assert.deepEqual([carried(player), player.window], [{ 36: `1 ${KEY}` }, null]);
  });

  await suite.test('is not imitated by an item that looks the same', async (t) => {
    const player = await withKeys(t, 'Forger', 1);
    const lookalike = player.dialect.withData(asSent(player, HOTBAR), (data) => delete data.keyfall);
    await server.command('gamemode creative Forger');
    player.send('set_creative_slot', { slot: 37, item: lookalike });
    select(player, 1);
    player.rightClick(EMOTES.block);
    await asksInstead(player);

    const [key, fake] = player.inventory.slots.slice(HOTBAR);
    assert.deepEqual([fake.name, fake.lore, fake.count, key.count], [key.name, key.lore, 1, 1]);
  });

  await suite.test('that is cloned in creative mode opens once, and the extra try is logged', async (t) => {
    const player = await withKeys(t, 'Cloner', 1);
    const clones = { ...asSent(player, HOTBAR), itemCount: 64 };
    await server.command('gamemode creative Cloner');
    player.send('set_creative_slot', { slot: HOTBAR, item: clones });
    await useKey(player);
    player.rightClick(EMOTES.block);

    assert.equal(await player.hears(/copy/), 'Emotes » That key is a copy or was revoked, and opens nothing.');
    assert.deepEqual([prizesIn(player.chat).length, carried(player)], [1, { 36: `63 ${KEY}` }]);
    await server.logged(/Cloner tried a copied or revoked key/);
    assert.match(await server.command('batch list Cloner emotes'), /1 issued, 1 redeemed/);
    assert.equal((await server.history('Cloner')).at(-1).reason, 'key-used-up');
  });

  await suite.test("works for whoever picks it up, and shows in both players' own history", async (t) => {
    const [giver, taker] = await Promise.all([withKeys(t, 'Giver', 1), server.visit(t, 'Taker')]);
    dropOne(giver);
    standAt(taker, { ...SPAWN, z: 3.5 });
    await carries(taker, { 36: `1 ${KEY}` });
    await useKey(taker);

    const history = async (player) => {
      const from = player.chat.length;
      player.type('/history');
      await player.hears(/^Page 1, the last/);
      return player.chat.slice(from, -1).map((line) => line.replace(/^[\d-]+ [\d:]+ |batch \w+(, )?/g, ''));
    };
    assert.deepEqual(await history(giver), [
      'History of Giver (newest first, UTC)',
      'emotes picked up by another (Taker) 1 to Taker',
      'emotes dropped (Giver) key items -1, ',
      'emotes given (console) key items +1, ',
    ]);
    assert.deepEqual((await history(taker)).slice(1), [
      'emotes opened (Taker) key items -1, won Wave, ',
      'emotes picked up (Taker) key items +1, from Giver',
    ]);
    assert.equal(await taker.ask('/history Giver'), 'Error: You do not have permission to do that.');
  });

  await server.assertAuditIsClean();
});

test('a delivery', async (suite) => {
  const server = await Server.start(suite, { files: FILES });
  const count = ({ inventory }, material) =>
    inventory.slots.reduce((sum, held) => sum + (held?.material === material ? held.count : 0), 0);
  const pending = async ({ name }) => (await server.account(name)).pending;
  const withStone = async (t, name, amount) => {
    const player = await server.visit(t, name);
    await server.command(`give ${name} stone ${amount}`);
    await player.until('the stone', () => count(player, 'stone') === amount);
    return player;
  };

  await suite.test('for someone offline arrives at their login, with a message', async (t) => {
    await server.command('emotesadmin item key Away 3', 'give Away cake');
    const player = await server.visit(t, 'Away');
    assert.equal(await player.hears(/waiting/), 'Emotes » You received 2 waiting rewards.');
    await carries(player, { 36: `3 ${KEY}`, 37: '1 cake' });
    assert.equal(await player.ask('/claim'), 'Keyfall » Nothing is waiting for you.');
  });

  await suite.test('fills the one free slot, and the rest follows when room appears', async (t) => {
    const player = await withStone(t, 'Packed', FULL - 64);
    await server.command(`give Packed diamond ${5 * 64}`);
    assert.equal(await player.hears(/full/), 'Keyfall » Your inventory is full. 1 delivery waits until you make room.');
    await settled(player);
    assert.deepEqual([count(player, 'diamond'), await pending(player)], [64, 1]);

    swapHands(player);
    await player.until('a second stack', () => count(player, 'diamond') === 128);
    await server.command('clear Packed');
    await carries(player, { 36: '64 diamond', 37: '64 diamond', 38: '64 diamond' });
    assert.equal(await pending(player), 0);
  });

  await suite.test('is taken by /claim into a slot that the cursor has freed', async (t) => {
    const player = await withStone(t, 'Claimer', FULL);
    await server.command('give Claimer cake');
    await player.hears(/full/);
    player.sendClick(HOTBAR);
    await player.until('the cursor', () => player.inventory.cursor);
    assert.equal(count(player, 'cake'), 0);

    player.type('/claim');
    assert.equal(await player.hears(/waiting reward/), 'Crates » You received 1 waiting reward.');
    await player.until('the cake', () => player.inventory.slots[HOTBAR]?.material === 'cake');
  });

  await suite.test('of a key that waits through three logins is one key', async (t) => {
    let player = await withStone(t, 'Hopper', FULL);
    await server.command('emotesadmin item key Hopper');
    for (let login = 0; login < 3; login++) {
      player.hangUp();
      player = await server.visit(t, 'Hopper');
    }
    await settled(player);
    assert.deepEqual([count(player, KEY), await pending(player)], [0, 1]);

    dropStack(player);
    assert.equal(await player.hears(/waiting reward/), 'Emotes » You received 1 waiting reward.');
    await settled(player);
    assert.deepEqual([count(player, KEY), await pending(player)], [1, 0]);
  });

  await server.assertAuditIsClean();
});
