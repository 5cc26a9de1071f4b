// A wall clock for the server that the trial can set, through libfaketime. The monotonic clock is left alone.

import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const FILE = 'clock-offset';
const LIBRARY = ['', ...readdirSync('/usr/lib')]
  .map((folder) => join('/usr/lib', folder, 'faketime/libfaketimeMT.so.1'))
  .find(existsSync);

const today = () => Math.floor(Date.now() / 86_400_000);

/**
 * The `skip` option for a test that needs the clock. `KEYFALL_REQUIRE_FAKETIME` makes a skip a failure, and
 * `KEYFALL_SKIPPED` names a file to list it in.
 */
export function skipWithoutFaketime() {
  if (LIBRARY) return false;
  assert.ok(!('KEYFALL_REQUIRE_FAKETIME' in process.env), 'libfaketime was not found');
  const line = 'skipped for lack of libfaketime: the jumps of the clock';
  if (process.env.KEYFALL_SKIPPED) appendFileSync(process.env.KEYFALL_SKIPPED, `${line}\n`);
  return line;
}

export class Clock {
  jumps = { forward: 0, back: 0 };
  #server;
  #days = 0;
  #offsets = new Set([0]);
  #firstDay = today();

  constructor(server) {
    this.#server = server;
    if (!LIBRARY) return;
    server.write(FILE, '+0d');
    Object.assign(server.environment, {
      LD_PRELOAD: LIBRARY,
      FAKETIME_TIMESTAMP_FILE: join(server.folder, FILE),
      FAKETIME_NO_CACHE: '1',
      FAKETIME_DONT_FAKE_MONOTONIC: '1',
      NO_FAKE_STAT: '1',
    });
  }

  /** From now on the server's clock is this many days ahead, or behind if they are negative. */
  set(days) {
    if (!LIBRARY || days === this.#days) return;
    this.jumps[days > this.#days ? 'forward' : 'back']++;
    this.#days = days;
    this.#offsets.add(days);
    // The file is read at every look at the clock, so it must never be half written.
    this.#server.write(`${FILE}.new`, `${days < 0 ? '' : '+'}${days}d`);
    renameSync(join(this.#server.folder, `${FILE}.new`), join(this.#server.folder, FILE));
  }

  /** How many dates the server can have seen so far. */
  get datesShown() {
    return this.#offsets.size * (today() - this.#firstDay + 1);
  }

  /** libfaketime makes two files for each process, and one that is killed cannot remove them. */
  tidyAfter(child) {
    const files = [`/dev/shm/faketime_shm_${child.pid}`, `/dev/shm/sem.faketime_sem_${child.pid}`];
    child.once('exit', () => files.forEach((file) => rmSync(file, { force: true })));
  }
}
