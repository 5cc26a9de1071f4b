// From the lobby to an owned prize, with both shipped crates.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  CHOICES,
  COLUMNS,
  EMOTES,
  PRIZE_ROW,
  QUESTION_SIZE,
  REELS_SIZE,
  TRIMS,
  column,
  prizes,
  quick,
} from './lib/crates.js';
import { OPEN, rcon, vote } from './lib/ports.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

/** Shows each face's id as its first line of lore, which ties a cell to the account. */
const withIds = (menu) => menu.replaceAll("- '%reward_tier%'", "- '%reward_id%'");

const WAYS_IN = {
  command: (player, crate) => player.type(crate.command),
  'a right click on its block': (player, crate) => player.rightClick(crate.block),
  'a left click on its block': async (player, crate) => {
    await player.lookAt(crate.block);
    player.swing();
  },
};

for (const crate of [EMOTES, TRIMS]) {
  for (const [way, open] of Object.entries(WAYS_IN)) {
    onEachVersion(`the ${crate.title}, opened by ${way}, pays prizes that outlive a restart`, async (t, version) => {
      const files = { ...quick(crate), [`menus/${crate.id}/crate_open.yml`]: withIds };
      const server = await Server.start(t, { version, files });
      const alex = await server.join('Alex');
      await server.command(`${crate.admin} keys set Alex 5`);

      await open(alex, crate);
      assert.equal((await alex.menu(QUESTION_SIZE)).title, crate.title);
      await alex.click(CHOICES[2]);
      assert.equal((await alex.menu(REELS_SIZE)).title, crate.title);
      const told = await prizes(alex, 3);

      const winners = COLUMNS.slice(0, 3).map((index) => column(alex.window, index)[PRIZE_ROW]);
      assert.deepEqual(
        told,
        winners.map(({ name, lore }) => ({ name, duplicate: !lore.includes('Unlocked!') })),
      );
      assert.equal(alex.received('open_window').length, 2, 'one question and one reel screen');
      const unlocked = [...new Set(winners.map(({ lore }) => lore[0]))].sort();
      const keys = 5 - unlocked.length;
      assert.equal(alex.window.slots[0].name, `${keys} keys`);

      await server.restart();
      const stored = (await server.account('Alex')).crates[crate.id];
      assert.deepEqual({ keys: stored.keys, unlocked: stored.unlocked.toSorted() }, { keys, unlocked });
      const back = await server.join('Alex');
      back.type(crate.command);
      const counter = (await back.menu(QUESTION_SIZE)).slots[4];
      assert.equal(counter.name, `${keys} keys`);
      assert.match(counter.lore[0], new RegExp(`: ${unlocked.length}/\\d+$`));
      await server.assertAuditIsClean();
    });
  }

  test(`the ${crate.title} offers one to four, and says how many keys are missing`, async (t) => {
    const server = await Server.start(t);
    const alex = await server.join('Alex');
    await server.command(`${crate.admin} keys set Alex 2`);
    alex.type(crate.command);
    await alex.menu(QUESTION_SIZE);

    const choices = () => CHOICES.map((slot) => alex.window.slots[slot]);
    assert.deepEqual(
      choices().map(({ material, count, name, lore }) => [material, count, name, lore[0]]),
      [
        [crate.chest, 1, 'Open 1', 'Costs 1 key'],
        [crate.chest, 2, 'Open 2', 'Costs 2 keys'],
        ['gray_dye', 3, 'Open 3', 'You still need 1 key'],
        ['gray_dye', 4, 'Open 4', 'You still need 2 keys'],
      ],
    );
    for (const slot of [11, 13, 15]) assert.equal(alex.window.slots[slot].material, 'black_stained_glass_pane');

    await server.command(`${crate.admin} keys give Alex 1`);
    await alex.ticks();
    assert.deepEqual(
      choices().map(({ lore }) => lore[0]),
      ['Costs 1 key', 'Costs 2 keys', 'Costs 3 keys', 'You still need 1 key'],
    );
  });
}

test("from an empty folder, both crates, a vote and a store's give all outlive a kill", async (t) => {
  const settings = { rcon: { ...OPEN, password: 'for the owner', 'give-password': 'for the store' }, votifier: OPEN };
  const server = await Server.start(t, { settings });
  const alex = await server.join('Alex');
  const order = 'keys give Alex armortrims 3 ref:order-1';
  const sell = async () => (await rcon(t, server, 'for the store')).send(order);
  assert.equal(await sell(), 'OK');

  for (const [opened, crate] of [EMOTES, TRIMS].entries()) {
    alex.rightClick(crate.block);
    await alex.menu(QUESTION_SIZE);
    await alex.click(CHOICES[0]);
    await prizes(alex, opened + 1);
    alex.closeWindow();
    await alex.ticks(5);
  }
  const [emote] = await prizes(alex, 2);
  assert.deepEqual(await vote(server, 'Alex'), { status: 'ok' });
  await server.kill();

  await server.start();
  assert.equal(await sell(), 'OK');
  const { emotes, armortrims } = (await server.account('Alex')).crates;
  assert.deepEqual([emotes.keys, armortrims.keys], [1, 2]);
  const events = (await server.history('Alex')).filter(({ keys }) => keys !== 0);
  assert.deepEqual(
    events.map(({ reason, crate, keys, won }) => [reason, crate, keys, won.length]),
    [
      ['start', 'emotes', 1, 0],
      ['give', 'armortrims', 3, 0],
      ['open', 'emotes', -1, 1],
      ['open', 'armortrims', -1, 1],
      ['vote', 'emotes', 1, 0],
    ],
  );
  assert.deepEqual([emotes.unlocked, armortrims.unlocked], [events[2].won, events[3].won]);

  const back = await server.join('Alex');
  assert.ok((await back.ask('/emote list')).includes(emote.name));
  back.type(TRIMS.command);
  const counter = (await back.menu(QUESTION_SIZE)).slots[4];
  assert.equal(counter.name, '2 keys');
  assert.match(counter.lore[0], /: 1\/\d+$/);
  await server.assertAuditIsClean();
});

test('a newcomer gets one emote key and no trim key, once', async (t) => {
  const server = await Server.start(t);
  (await server.join('Alex')).hangUp();
  await server.join('Alex');
  assert.deepEqual((await server.account('Alex')).crates, {
    emotes: { keys: 1, unlocked: [] },
    armortrims: { keys: 0, unlocked: [] },
    charms: { keys: 0, unlocked: [] },
    vote: { keys: 0, unlocked: [] },
  });
});

test('keys given to a name that never joined are paid at its first login', async (t) => {
  const server = await Server.start(t);
  assert.match(await server.command('keys give alex armortrims 3'), /Held for their first login: 3 keys/);
  assert.equal((await server.cli('account', 'Alex')).code, 1);

  const alex = await server.join('Alex');
  alex.type(TRIMS.command);
  assert.equal((await alex.menu(QUESTION_SIZE)).slots[4].name, '3 keys');
  await server.assertAuditIsClean();
});
