// What the reels show. Time is counted in frames: a reel at full speed moves once in each tick.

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
  hasLanded,
  prizes,
  quick,
  replay,
} from './lib/crates.js';
import { Server } from './lib/server.js';
import { plain } from './lib/text.js';
import { onEachVersion } from './lib/versions.js';

const TICK_MS = 50;

const names = (faces) => faces.map(({ name }) => name);

/** Lets a player watch `count` reels to their end. */
async function watch(t, crate, count, files, version) {
  const server = await Server.start(t, { version, files });
  const alex = await server.join('Alex');
  await server.command(`${crate.admin} keys set Alex ${count}`);
  const began = performance.now();
  alex.type(`${crate.command} ${count}`);
  await prizes(alex, count);
  return { alex, elapsed: performance.now() - began, ...replay(alex) };
}

for (const crate of [EMOTES, TRIMS]) {
  test(`four reels of the shipped ${crate.title}`, async (t) => {
    const { alex, elapsed, frames, landings } = await watch(t, crate, 4);

    await t.test('fill the height of the chest with faces that have a name and lore', () => {
      for (const faces of COLUMNS.flatMap((index) => frames[index])) {
        assert.equal(faces.length, 6);
        for (const { name, lore } of faces) {
          assert.match(name, /^[^%{}&]+$/);
          assert.match(lore[0], /^(Common|Rare|Epic|Legendary)$/);
          assert.match(lore[1], /^[^%{}&]+$/);
        }
      }
    });

    await t.test('move down one row in each frame', () => {
      for (const shown of COLUMNS.map((index) => frames[index])) {
        for (let frame = 1; frame < shown.length; frame++) {
          assert.deepEqual(names(shown[frame].slice(1)), names(shown[frame - 1].slice(0, -1)));
        }
      }
    });

    await t.test('fall in the columns of the choices, for 34, 74, 114 and 154 frames', () => {
      assert.deepEqual(
        COLUMNS.map((index) => landings.at(-1).steps[index]),
        [34, 74, 114, 154],
      );
      for (const between of COLUMNS.flatMap((index) => frames[index + 1].flat())) {
        assert.match(between.material, /glass_pane$/);
      }
    });

    await t.test('land from left to right, each with the chat line of its prize', () => {
      assert.equal(landings.length, 4);
      landings.forEach(({ prize, window }, reel) => {
        const landed = COLUMNS.filter((index) => hasLanded(column(window, index)));
        assert.deepEqual(landed, COLUMNS.slice(0, reel + 1));
        assert.equal(prize.name, column(window, COLUMNS[reel])[PRIZE_ROW].name);
      });
    });

    await t.test('land forty ticks apart, from tick 61 on', () => {
      const ticks = landings.slice(0, 3).map(({ steps }) => steps[COLUMNS[3]]);
      assert.deepEqual(ticks, [61, 101, 141]);
      assert.ok(elapsed >= 180 * TICK_MS, `the last reel landed after only ${elapsed} ms`);
    });

    await t.test('leave their near misses on the screen', async () => {
      await alex.ticks(10);
      // A prize's advice on what to do next changes with the prizes after it.
      const shown = (window, index) => column(window, index).map((face, row) => (row === PRIZE_ROW ? face.name : face));
      landings.forEach(({ window }, reel) => {
        assert.deepEqual(shown(alex.window, COLUMNS[reel]), shown(window, COLUMNS[reel]));
      });
    });

    await t.test('tick while they fall, and sound once for each prize', () => {
      const heard = alex.sounds();
      const endings = { 'entity.player.levelup': false, 'block.note_block.bass': true };
      assert.deepEqual(
        heard.filter((sound) => sound in endings).map((sound) => endings[sound]),
        landings.map(({ prize }) => prize.duplicate),
      );
      // The last reel moves in every tick until it brakes, and a tick is heard for every second frame.
      const ticking = heard.filter((sound) => sound === 'block.note_block.hat').length;
      assert.ok(ticking >= 154 / 2 && ticking <= 181 / 2, `${ticking} ticks were heard`);
    });

    await t.test('offer to open more only after the last landing', async () => {
      assert.equal(landings[2].window.slots[45].name, 'The reels are falling');
      assert.equal(alex.window.slots[45].name, 'Open more');
      await alex.click(45);
      assert.equal((await alex.menu(QUESTION_SIZE)).title, crate.title);
    });
  });
}

onEachVersion('seven reels stand side by side, and land stagger-seconds apart', async (t, version) => {
  const settings = { 'max-at-once': 7, 'spin-frames': 8, 'stagger-seconds': 0.5 };
  const { landings } = await watch(t, EMOTES, 7, quick(EMOTES, settings), version);
  assert.deepEqual(landings.at(-1).steps.slice(1, 8), [8, 18, 28, 38, 48, 58, 68]);
  // The seventh reel is still at full speed while the first three land.
  assert.deepEqual(
    landings.slice(0, 3).map(({ steps }) => steps[7]),
    [35, 45, 55],
  );
});

test('without a stagger all reels land together', async (t) => {
  const { landings } = await watch(t, EMOTES, 4, quick(EMOTES, { 'stagger-seconds': 0 }));
  assert.deepEqual(
    COLUMNS.filter((index) => hasLanded(column(landings[0].window, index))),
    COLUMNS,
  );
});

test('a single reel falls where its choice stood', async (t) => {
  const server = await Server.start(t, { files: quick(EMOTES) });
  const alex = await server.join('Alex');
  alex.type(EMOTES.command);
  await alex.menu(QUESTION_SIZE);
  await alex.click(CHOICES[0]);
  await alex.menu(REELS_SIZE);
  const [prize] = await prizes(alex, 1);

  const [winner, ...lanes] = alex.window.slots.slice(19, 26);
  assert.equal(winner.name, prize.name);
  assert.deepEqual(new Set(names(lanes)), new Set([winner.lore[0]]), 'its row shows its tier');
});

onEachVersion('all six parts of an effect reach the winner, and nobody else', async (t, version) => {
  const effect = {
    title: { text: '{success}%reward%', subtitle: '%tier%', 'fade-in': 0.5, stay: 2, 'fade-out': 1 },
    'action-bar': { text: 'Well done, %player%' },
    'boss-bar': { text: 'New: %reward%', colour: 'GREEN', overlay: 'NOTCHED_10', progress: 0.5, duration: 0.25 },
    sound: { name: 'BLOCK_BELL_USE', volume: 0.5, pitch: 2, category: 'PLAYERS' },
    particle: { name: 'FLAME', count: 20, spread: 0.5 },
    firework: { colours: ['#ff0000'], fades: ['#0000ff'], shape: 'STAR', trail: true },
  };
  const server = await Server.start(t, { version, files: { ...ONLY_WAVE, ...quick(EMOTES, { 'on-win': effect }) } });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  alex.type(`${EMOTES.command} 1`);
  await prizes(alex, 1);

  assert.equal(plain((await alex.packet('set_title_text')).text), 'Wave');
  assert.equal(plain((await alex.packet('set_title_subtitle')).text), 'Common');
  assert.deepEqual(await alex.packet('set_title_time'), { fadeIn: 10, stay: 40, fadeOut: 20 });

  const actionBars = (player) => player.received('system_chat').filter(({ isActionBar }) => isActionBar);
  assert.equal(plain(actionBars(alex)[0].content), 'Well done, Alex');

  const bar = await alex.packet('boss_bar');
  assert.deepEqual([plain(bar.title), bar.health, bar.color, bar.dividers], ['New: Wave', 0.5, 3, 2]);
  await alex.until('the boss bar to go', () => alex.bot.bossBars.length === 0);

  const bell = alex.received('sound_effect').find((sound) => alex.dialect.soundName(sound) === 'block.bell.use');
  assert.deepEqual([bell.volume, bell.pitch, bell.soundCategory], [0.5, 2, 'player']);

  // The crates' idle particles come one at a time.
  const bursts = (player) => player.received('world_particles').filter((it) => player.dialect.particles(it).count > 1);
  const [flames] = bursts(alex);
  assert.deepEqual([alex.dialect.particles(flames), flames.offsetX], [{ name: 'flame', count: 20 }, 0.5]);

  const rockets = (player) => player.spawns('firework_rocket');
  const ofRocket = (name) => alex.received(name).find(({ entityId }) => entityId === rockets(alex)[0].entityId);
  assert.deepEqual(alex.dialect.item(ofRocket('entity_metadata').metadata[0].value).bursts, [
    { shape: 'star', colors: [0xff0000], fadeColors: [0x0000ff], hasTrail: true, hasTwinkle: false },
  ]);
  assert.equal(ofRocket('entity_status').entityStatus, 17, 'the rocket bursts');

  await sam.ticks();
  const kinds = ['set_title_text', 'boss_bar', 'sound_effect'];
  const seen = [...kinds.flatMap((name) => sam.received(name)), ...bursts(sam), ...actionBars(sam), ...rockets(sam)];
  assert.deepEqual(seen, []);
});
