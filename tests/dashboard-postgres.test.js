// The dashboard's pages on PostgreSQL.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ask, linkIn } from './lib/browser.js';
import { Cluster, PASSWORD, skipWithoutPostgres } from './lib/postgres.js';
import { Server } from './lib/server.js';
import { until } from './lib/wait.js';

const READERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'";

test('pages share a connection, and replace one that is lost', { skip: skipWithoutPostgres('the dashboard') }, async (t) => {
  const cluster = await Cluster.create();
  t.after(() => cluster.remove());
  const url = await cluster.database();
  const server = await Server.prepare(t, { settings: { web: { bind: '127.0.0.1:0' }, storage: { url } } });
  server.environment.KEYFALL_STORAGE_PASSWORD = PASSWORD;
  await server.start();
  await server.join('Alex');
  await server.command('keys give Alex emotes 5 ref:order-7');

  const { port, hash } = new URL(linkIn(await server.command('dashboard')));
  const [cookie] = (await ask(port, '/enter', { form: `token=${hash.slice(1)}` })).headers['set-cookie'][0].split(';');
  const page = async (path) => (await ask(port, path, { headers: { cookie } })).text;
  const connections = async () => String(await cluster.query(url, `SELECT pid ${READERS} ORDER BY pid`)).match(/\d+/g);

  const others = await connections();
  const kept = async () => (await connections()).filter((pid) => !others.includes(pid));
  assert.match(await page('/players/Alex'), /order-7/);
  const first = await kept();
  assert.equal(first.length, 1);
  await server.command('keys give Alex emotes 1 ref:order-8');
  assert.match(await page('/players/Alex'), /order-8/);
  assert.match(await page('/players?q=al'), /Alex/);
  assert.deepEqual(await kept(), first);

  await cluster.query(url, `SELECT pg_terminate_backend(${first[0]}, 5000)`);
  assert.match(await page('/players?q=order-8'), /Alex/);
  await until('the sums', async () => (await page('/')).includes('Keys by source'));
  assert.match(await page('/odds/emotes'), /Odds of/);
  await server.stop();
  assert.doesNotMatch(server.run.stderr.join('\n'), /panicked/);
});
