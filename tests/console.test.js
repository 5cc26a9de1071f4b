// The console on a terminal, and on pipes that nobody reads.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

import { Server } from './lib/server.js';
import { until } from './lib/wait.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const gives = (count) => times(count, (n) => `keys give Alex armortrims 1 ref:order-${n}`);
const keys = async (server) => (await server.account('Alex')).crates.armortrims.keys;

/** Resolves with a server that Alex has joined once, and that now runs on a terminal. */
async function onTerminal(t) {
  const server = await Server.start(t);
  await server.connect('Alex').joined();
  await server.stop();
  const { binary } = server;
  server.environment.TERMINAL_PROGRAM = binary;
  server.binary = fileURLToPath(new URL('lib/terminal.py', import.meta.url));
  const run = (server.run = server.spawn(['run']));
  server.binary = binary;
  await run.until('the Done line', () => run.stdout.some((line) => line.includes('Done (')));
  return server;
}

test('lines that are written to a terminal at once all run, and are all answered', async (t) => {
  const server = await onTerminal(t);
  const answers = () => server.run.stdout.filter((line) => line.includes('Alex now has')).length;
  server.type(...gives(10));
  await until('ten answers', () => answers() === 10);
  assert.equal(await keys(server), 10);

  // More than the terminal's own buffer holds, with the line ends of Windows, and `stop` right behind.
  server.type(...[...gives(310).slice(10), 'stop'].map((line) => `${line}\r`));
  const { code, stderr } = await server.run.exited();
  assert.equal(code, 0, stderr);
  assert.deepEqual([answers(), await keys(server)], [310, 310]);
  assert.match(server.run.stdout.join('\n'), /Stopping the server/);
});

test('Ctrl-C on a terminal stops the server', async (t) => {
  const server = await onTerminal(t);
  server.type('list');
  await until('the answer', () => server.run.stdout.some((line) => line.includes('players online')));
  server.run.child.stdin.write('\x03');
  const { code, stderr } = await server.run.exited();
  assert.equal(code, 0, stderr);
});

/** Enough lines to fill a pipe and the queue behind it. */
const FLOOD = 8000;
const PADDING = 'a'.repeat(200);

test('a log that nobody reads holds up nothing, and the lines that it lost are counted', async (t) => {
  const server = await Server.start(t);
  const { child, stderr } = server.run;
  child.stderr.pause();
  await server.command(...times(FLOOD, (n) => `say flood-${n} ${PADDING}`));
  const alex = await server.connect('Alex').joined();
  alex.type('Anyone there?');
  await alex.hears(/Anyone there/);
  assert.match(await server.command(...gives(1)), /Alex now has 1 key/);

  child.stderr.resume();
  const dropped = Number((await server.logged(/Dropped (\d+) lines of the log/))[1]);
  const others = dropped + stderr.filter((line) => line.includes('flood-')).length - FLOOD;
  assert.ok(others >= 0 && others < 10, `${others} lines besides the flood were dropped`);
});

test('with neither stream read, commands still run and the server still stops', async (t) => {
  const server = await Server.start(t);
  const alex = await server.connect('Alex').joined();
  const { child } = server.run;
  child.stdout.pause();
  server.type(...times(FLOOD, (n) => `unknown-${n}-${PADDING}`), ...gives(1), 'say Still here');
  await alex.hears(/Still here/);
  await server.logged(/Nothing reads the console's replies/);

  alex.hangUp();
  child.stderr.pause();
  server.type(...times(FLOOD, () => `say ${PADDING}`), 'stop');
  await until('the server to stop', () => child.exitCode !== null);
  assert.deepEqual([child.exitCode, await keys(server)], [0, 1]);
});

test('a reader who only pauses gets every reply', async (t) => {
  const server = await Server.start(t);
  const { stdout } = server.run.child;
  stdout.pause();
  const replies = server.command(...times(FLOOD, (n) => `unknown-${n}-${PADDING}`));
  await sleep(3000);
  stdout.resume();
  assert.equal((await replies).match(/unknown-\d+/g).length, FLOOD);
});
