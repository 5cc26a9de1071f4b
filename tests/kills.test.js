// A few kills, and that the comparison after each can fail. `npm run kills` does hundreds.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

import { Trial } from './kills/trial.js';
import { until } from './lib/wait.js';

const SCRIPT = fileURLToPath(new URL('kills.js', import.meta.url));

test('three kills lose nothing and double nothing', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [SCRIPT, '3', '7']);
  assert.match(stdout, /^Seed: 7\nKills: 3\n/);
  assert.match(stdout, /\nDiscrepancies: 0\n$/);
});

test('an older database is found out, though its own audit passes', async (t) => {
  const trial = await Trial.begin(t, 'older');
  const { server, customers } = trial;
  const [database, older] = ['data/keyfall.db', 'older.db'].map((path) => join(server.folder, path));
  assert.equal((await server.cli('backup', older)).code, 0);
  await trial.shop.stock();
  const busy = () => customers.some(({ openings }) => openings.some(({ shown }) => shown));
  await trial.playUntil(until('an opening', busy));

  for (const suffix of ['-wal', '-shm']) rmSync(database + suffix, { force: true });
  copyFileSync(older, database);
  const discrepancies = (await trial.restart()).join('\n');
  assert.match(discrepancies, /^Alex: the give order-8 was acknowledged, and is lost$/m);
  assert.match(discrepancies, /: the openings were \[.+\], and are stored as \[\]$/m);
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
