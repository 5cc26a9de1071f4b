// Another program that holds SQLite's write lock.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

const HOLD = `import sqlite3, sys
database = sqlite3.connect(sys.argv[1], timeout=30, isolation_level=None)
database.execute("BEGIN IMMEDIATE")
print("locked", flush=True)
sys.stdin.read()`;

/** Resolves once the server's database is locked, with a function that resolves once it no longer is. */
export async function lockDatabase(t, server) {
  const holder = spawn('python3', ['-c', HOLD, join(server.folder, 'data/keyfall.db')]);
  const ended = once(holder, 'close');
  t.after(() => holder.kill());
  await once(holder.stdout, 'data');
  return () => {
    holder.stdin.end();
    return ended;
  };
}
