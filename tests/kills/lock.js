// Another program that holds the write lock of the SQLite file.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

const HOLD = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1], timeout=60, isolation_level=None)
db.execute("BEGIN IMMEDIATE")
print("locked", flush=True)
sys.stdin.read()`;

export class Lock {
  isHeld = false;
  taken = 0;
  #database;

  constructor(server) {
    this.#database = join(server.folder, 'data/keyfall.db');
  }

  /** Takes the lock, and holds it until what `during` returns has resolved. */
  async hold(during) {
    const holder = spawn('python3', ['-c', HOLD, this.#database], { stdio: ['pipe', 'pipe', 'inherit'] });
    const exited = once(holder, 'exit');
    try {
      await Promise.race([once(holder.stdout, 'data'), exited]);
      assert.equal(holder.exitCode, null, 'The database could not be locked');
      this.isHeld = true;
      this.taken++;
      await during();
    } finally {
      this.isHeld = false;
      // If it closed the file properly after a kill, it would do the recovery that the server should do.
      holder.kill('SIGKILL');
      await exited;
    }
  }
}
