// A few kills, and that the comparison after each can fail. `npm run kills` does hundreds.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

import { skipWithoutFaketime } from './kills/clock.js';
import { Trial } from './kills/trial.js';
import { until } from './lib/wait.js';

const SCRIPT = fileURLToPath(new URL('kills.js', import.meta.url));

test('three kills lose nothing and double nothing', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [SCRIPT, '3', '7']);
  assert.match(stdout, /^Seed: 7\nKills: 3\n/);
  assert.match(stdout, /\nPrizes chosen: [1-9]\d*\nRerolls paid: [1-9]/);
  assert.match(stdout, /\nDiscrepancies: 0\n$/);
});

test('orders that are answered during a lock outlive a kill during that lock', async (t) => {
  const trial = await Trial.begin(t, 'lock');
  const { lock, store } = trial.surroundings;
  const answered = () => store.orders.filter(({ wasLocked }) => wasLocked).length >= 10;
  await lock.hold(() => trial.playUntil(until('ten answers', answered)));
  assert.deepEqual(await trial.restart(), []);
});

test('a kill after a choice and a reroll keeps the prize, the charge and the next offer', async (t) => {
  const trial = await Trial.begin(t, 'choices');
  const { chooser } = trial.surroundings;
  await trial.playUntil(until('a prize and a rerolled offer', () => chooser.hasChosen && chooser.hasJustRerolled));
  assert.deepEqual(await trial.restart(), []);
  assert.ok(chooser.figures['Prizes chosen'] > 0 && chooser.figures['Rerolls paid'] > 0);
  assert.equal(chooser.figures['Offers that waited through a kill'], 1);
});

test('a start with a clock that is a year ahead or behind costs no rank', { skip: skipWithoutFaketime() }, async (t) => {
  const trial = await Trial.begin(t, 'clock');
  for (const days of [400, -400]) {
    trial.surroundings.clock.set(days);
    await trial.playUntil(sleep(1500));
    assert.deepEqual(await trial.restart(), []);
  }
  const offsets = (await trial.server.history('Remy')).map(({ time }) => (Date.parse(time) - Date.now()) / 86_400_000);
  assert.deepEqual([Math.min(...offsets), Math.max(...offsets)].map(Math.round), [-400, 400]);
});

test('an older database is found out, though its own audit passes', async (t) => {
  const trial = await Trial.begin(t, 'older');
  const { server, customers, surroundings } = trial;
  const [database, older] = ['data/keyfall.db', 'older.db'].map((path) => join(server.folder, path));
  assert.equal((await server.cli('backup', older)).code, 0);
  await trial.shop.stock();
  const busy = () => customers.some(({ openings }) => openings.some(({ shown }) => shown));
  const sold = () => surroundings.store.orders.some(({ reply }) => reply);
  const won = () => surroundings.looter.hasLooted && surroundings.chooser.hasChosen;
  await trial.playUntil(until('an opening, a sale, a chest and a choice', () => busy() && sold() && won()));
  surroundings.catchUpMs = 0;

  for (const suffix of ['-wal', '-shm']) rmSync(database + suffix, { force: true });
  copyFileSync(older, database);
  const discrepancies = (await trial.restart()).join('\n');
  assert.match(discrepancies, /^Alex: the give order-8 was acknowledged, and is lost$/m);
  assert.match(discrepancies, /: the openings were \[.+\], and are stored as \[\]$/m);
  assert.match(discrepancies, /^Remy: ".+" was answered "OK", and is lost$/m);
  assert.match(discrepancies, /^Mira: of \d+ lootings, [1-9]\d* were shown and 0 are stored$/m);
  assert.match(discrepancies, /^Cleo: .+ was shown, and .+ is stored$/m);
  assert.doesNotMatch(discrepancies, /audit|order-[0-7] /);
});

test('keys that nobody was told of are found out', async (t) => {
  const trial = await Trial.begin(t, 'extra');
  await trial.server.command('keys item Sam emotes 8');
  await trial.playUntil(Promise.resolve());

  const discrepancies = await trial.restart();
  assert.equal(discrepancies.length, 1, discrepancies.join('\n'));
  assert.match(discrepancies[0], /^Sam: nobody asked for .*"key_items":8/);
});
