// Moving an account and erasing one, while their players are connected.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { HOTBAR, KEY, carried, carries } from './lib/items.js';
import { OPEN, rcon } from './lib/ports.js';
import { Cluster, skipWithoutPostgres } from './lib/postgres.js';
import { Server } from './lib/server.js';

const GONE = /moved or removed your account/;

/** Previews a command and confirms it, through a function that resolves with each reply. */
async function confirmed(send, command) {
  const [, code] = /account confirm (\d+)/.exec(await send(command));
  return send(`account confirm ${code}`);
}

const atConsole = (server) => (line) => server.command(line);

test('a transfer sends the old player off, hands the new one their things, and a chargeback follows', async (t) => {
  const server = await Server.start(t);
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  await server.command('keys give Alex emotes 5 ref:order-1', 'keys item Alex emotes 2');
  await carries(alex, { [HOTBAR]: `2 ${KEY}` });

  assert.match(await confirmed(atConsole(server), 'account transfer Alex Sam'), /backup is .+before-transfer-/);
  assert.match(await alex.kicked(), GONE);
  await carries(sam, { [HOTBAR]: `2 ${KEY}` });
  assert.equal((await server.account('Sam')).crates.emotes.keys, 7);

  await server.kill();
  await server.start();
  assert.deepEqual(carried(await server.join('Alex')), {});
  await server.command('revoke order-1');
  const keys = async (name) => (await server.account(name)).crates.emotes.keys;
  assert.deepEqual([await keys('Alex'), await keys('Sam')], [0, 2]);
  await server.assertAuditIsClean();
});

test('an erasure over RCON leaves no byte of the player, and the reports still add up', async (t) => {
  const settings = { rcon: { ...OPEN, password: 'everything' } };
  const server = await Server.start(t, { settings });
  const [zelda] = await Promise.all([server.join('Zelda'), server.join('Sam')]);
  const panel = await rcon(t, server, 'everything');
  await panel.send('keys give Zelda emotes 5 ref:order-1');
  await server.command('op Zelda', 'backup');
  await zelda.ask('/keys give Sam emotes 1');

  const reply = await confirmed((line) => panel.send(line), 'account erase Zelda');
  assert.match(reply, /still hold them:\n.+manual-/);
  assert.match(await zelda.kicked(), GONE);
  for (const file of ['keyfall.db', 'keyfall.db-wal']) {
    const bytes = readFileSync(join(server.folder, 'data', file), 'latin1');
    assert.ok(!new RegExp(`zelda|${zelda.wire.uuid}`, 'i').test(bytes), file);
  }
  assert.match(await panel.send('keys give Zelda emotes 5 ref:order-1'), /^Error: /);
  assert.match(await panel.send('history Sam'), /given \(\[erased\]\) keys \+1/);
  assert.match(await panel.send('audit'), /^The books add up/);
  assert.match(await panel.send('sales'), /Total emotes bought 5, .+ removed 6, opened 0, unspent 2/);
  assert.match(await panel.send('odds vote'), /in the long run with pity/);
  assert.match(await panel.send('stats vote Sam'), /^0 draws/);
});

test('players on another hub are sent off, or get their things', { skip: skipWithoutPostgres('support.test.js') }, async (t) => {
  const cluster = await Cluster.create();
  const { east, west } = await cluster.network(t, {}).finally(() => t.after(() => cluster.remove()));
  const [alex, sam, zelda] = await Promise.all(['Alex', 'Sam', 'Zelda'].map((name) => west.join(name)));
  await east.command('keys item Alex emotes 2');
  await carries(alex, { [HOTBAR]: `2 ${KEY}` });

  await confirmed(atConsole(east), 'account transfer Alex Sam');
  assert.match(await alex.kicked(), GONE);
  await carries(sam, { [HOTBAR]: `2 ${KEY}` });

  assert.match(await confirmed(atConsole(east), 'account erase Zelda'), /PostgreSQL keeps deleted rows/);
  assert.match(await zelda.kicked(), GONE);
  assert.match(await west.command('list'), /Sam/);
  await west.assertAuditIsClean();
});
