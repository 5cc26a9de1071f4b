// The server as a panel or a service manager sees it.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';

import { HOST } from './lib/client.js';
import { Server } from './lib/server.js';

test('a fresh folder starts without a warning, and prints the line that panels wait for', async (t) => {
  const server = await Server.start(t);
  await server.join('Alex');
  await server.stop();
  assert.match(server.run.stdout[0], /^Done \(\d+\.\d\ds\)! For help, type "help"$/);
  assert.doesNotMatch(server.run.stderr.join('\n'), /warn|error/i);
});

test('a port that is taken ends the start with status 1, and is named', async (t) => {
  const squatter = createServer().listen(0, HOST);
  t.after(() => squatter.close());
  await once(squatter, 'listening');
  const bind = `${HOST}:${squatter.address().port}`;

  const server = await Server.prepare(t, { settings: { bind } });
  const { code, stdout, stderr } = await server.cli('run');
  assert.deepEqual([code, stdout], [1, '']);
  assert.ok(stderr.includes(bind), stderr);
});

test('a second server in the same folder is refused, and the first carries on', async (t) => {
  const server = await Server.start(t);
  const { code, stdout, stderr } = await server.cli('run');
  assert.deepEqual([code, stdout], [1, '']);
  assert.match(stderr, /another|already/i);

  await server.join('Alex');
  assert.match(await server.command('keys give Alex emotes 1'), /now has 2 keys/);
});

const GIVE = 'keys give Alex armortrims 5';

/** The log shows `say` in the tick that accepts the give, without waiting for its commit. */
const giveAndSignal = (signal) => async (server) => {
  server.type(GIVE, 'say Last call');
  await server.logged(/Last call/);
  return server.kill(signal);
};

const ENDINGS = {
  stop: (server) => {
    server.type(GIVE, 'stop');
    return server.run.exited();
  },
  SIGTERM: giveAndSignal('SIGTERM'),
  SIGINT: giveAndSignal('SIGINT'),
};

for (const [name, giveAndEnd] of Object.entries(ENDINGS)) {
  test(`${name} keeps a give that was just sent, tells the players and exits 0`, async (t) => {
    const server = await Server.start(t);
    const alex = await server.join('Alex');
    const { code, stdout } = await giveAndEnd(server);

    assert.equal(code, 0);
    assert.match(stdout, /Alex now has 5 keys for the Trim Crate/);
    assert.equal(await alex.kicked(), 'The server is stopping. Your keys and prizes are saved.');
    assert.equal((await server.account('Alex')).crates.armortrims.keys, 5);
    await server.assertAuditIsClean();
  });
}

test('the server runs the last line of its input, and keeps running after it', async (t) => {
  const server = await Server.start(t);
  server.run.child.stdin.end(GIVE);
  await server.run.until('the reply', () => server.run.stdout.some((line) => line.includes('5 keys')));

  const alex = await server.join('Alex');
  await alex.ticks(10);
  assert.match(await alex.ask('/list'), /: Alex$/);
  assert.equal((await server.kill('SIGTERM')).code, 0);
});
