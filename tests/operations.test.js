// What an owner does to a running server, and what watches it.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { EMOTES, prizes, quick } from './lib/crates.js';
import { OPEN, page, portOf, rcon, sendRaw } from './lib/ports.js';
import { Server } from './lib/server.js';
import { until } from './lib/wait.js';

test('the metrics follow players, openings, commits and deliveries', async (t) => {
  const server = await Server.start(t, { settings: { metrics: OPEN }, files: quick(EMOTES) });
  const alex = await server.join('Alex');
  alex.type(`${EMOTES.command} 1`);
  await prizes(alex, 1);
  await server.command('give Sam diamond');
  const text = await until('the delivery to be counted', async () => {
    const latest = await page(server, '/metrics');
    return /^keyfall_deliveries_waiting 1$/m.test(latest.text) && latest.text;
  });
  assert.match(text, /^keyfall_players 1$/m);
  assert.match(text, /^keyfall_openings_total\{crate="emotes"\} 1$/m);
  assert.match(text, /^keyfall_storage_queue_depth \d+$/m);
  for (const histogram of ['tick', 'commit']) assert.match(text, RegExp(`^keyfall_${histogram}_seconds_count [1-9]`, 'm'));
  assert.equal((await page(server, '/healthz')).status, 200);
});

test('a rank opens a command at once, and closes it when it runs out', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  const trees = () => alex.received('declare_commands').map((tree) => JSON.stringify(tree).includes('"banlist"'));
  await server.command('rank add Alex moderator 2s');
  await alex.until('the rank to come and go', () => trees().length === 3);
  assert.deepEqual(trees(), [false, true, false]);
  assert.match(await alex.ask('/banlist'), /do not have permission/);
});

test('a reload that changes a group changes the commands of those in it', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  const hasBanlist = () => JSON.stringify(alex.received('declare_commands').at(-1)).includes('"banlist"');
  assert.equal(hasBanlist(), false);
  server.write('config/permissions.yml', "groups: {default: {permissions: ['*']}}");
  await server.command('reload');
  await alex.until('the new commands', hasBanlist);
});

test('bans and the whitelist keep players out, with the reason on their screen', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  await server.command('tempban Alex 1h Too loud', 'whitelist on');
  assert.match(await alex.kicked(), /banned from this server until .*\nToo loud/);
  assert.match(await server.connect('Alex').kicked(), /Too loud/);
  await server.command('pardon Alex');
  assert.match(await server.connect('Alex').kicked(), /not on the whitelist/);
  await server.command('whitelist add Alex');
  await server.connect('Alex').joined();
});

test('a reload reaches those who are online, each in their language', async (t) => {
  const server = await Server.start(t);
  const [alex, ana] = [await server.join('Alex'), await server.connect('Ana').joined()];
  ana.sendSettings({ locale: 'es_mx' });
  server.write('messages/es/server.yml', 'no-permission: Tú no\n');
  server.write('config/server.yml', `${server.read('config/server.yml')}world: {time: midnight}\n`);
  assert.match(await server.command('reload'), /^Reloaded every file, with 0 warnings/);
  await alex.until('midnight', () => alex.bot.time.timeOfDay === 18000);
  assert.equal(await ana.ask('/stop'), 'Error: Tú no');
  assert.match(await alex.ask('/stop'), /do not have permission/);
});

test('an address has only so many connections, and gets each one back', async (t) => {
  const server = await Server.start(t, { settings: { limits: { 'connections-per-address': 2, exempt: [] } } });
  const [alex] = [await server.connect('Alex').joined(), await server.connect('Sam').joined()];
  const third = server.connect('Eve');
  await third.until('the third connection to close', () => third.ended);
  await server.logged(/has reached limits\.connections-per-address/);
  alex.hangUp();
  await server.logged(/Alex left/);
  await server.connect('Eve').joined();
});

test('malformed bytes on any port cost only their connection, and do not flood the log', async (t) => {
  const settings = { rcon: { ...OPEN, password: 'secret' }, votifier: OPEN, metrics: OPEN };
  const server = await Server.start(t, { settings });
  const alex = await server.join('Alex');
  const others = await Promise.all(['RCON', 'Votifier', 'Metrics'].map((name) => portOf(server, name)));
  const before = server.run.stderr.length;
  for (let round = 0; round < 100; round++) {
    const noise = Buffer.from(Array.from({ length: 40 + round }, (_, at) => (at * 131 + round * 29) ** 2 % 251));
    await Promise.all([server.port, ...others].map((port) => sendRaw(port, noise)));
  }
  assert.match(await alex.ask('/list'), /: Alex$/);
  assert.match(await (await rcon(t, server, 'secret')).send('list'), /: Alex$/);
  assert.ok(server.run.stderr.length - before <= 80, server.run.stderr.join('\n'));
});
