// The database's files are tampered with while the server runs.

import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { OPEN, page } from './lib/ports.js';
import { Server } from './lib/server.js';
import { until } from './lib/wait.js';

test('a deleted log makes the server unhealthy, and nothing that it had answered is lost', async (t) => {
  const server = await Server.start(t, { settings: { metrics: OPEN } });
  const alex = await server.join('Alex');
  await server.command('keys give Alex emotes 4');
  await alex.hears(/received 4 keys/);
  assert.match(await alex.ask('/history'), /History of Alex/);
  rmSync(join(server.folder, 'data/keyfall.db-wal'));
  await until('/healthz to say so', async () => (await page(server, '/healthz')).status === 503);
  await server.logged(/was removed while the server ran\. Nothing is lost/);
  await server.kill();
  await server.start();
  assert.equal((await server.account('Alex')).crates.emotes.keys, 5);
  await server.assertAuditIsClean();
});
