// The place where players stand.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ping } from './lib/client.js';
import { SPAWN } from './lib/crates.js';
import { Server } from './lib/server.js';
import { parts, plain } from './lib/text.js';
import { onEachVersion } from './lib/versions.js';

onEachVersion('a player is welcomed at the spawn in adventure mode, and cannot break the floor', async (t, version) => {
  const server = await Server.start(t, { version });
  const alex = await server.join('Alex');
  assert.deepEqual(alex.chat, [
    'Keyfall » Welcome, Alex! Click a crate to spend your keys.',
    'Rewards » Your daily reward is ready. [Claim it] or see /daily',
  ]);
  assert.deepEqual({ ...alex.bot.entity.position }, SPAWN);
  assert.equal(alex.bot.game.gameMode, 'adventure');

  const floor = { x: 0, y: 64, z: 0 };
  const material = alex.blockAt(floor);
  alex.dig(floor);
  await alex.ticks();
  assert.notEqual(material, 'air');
  assert.equal((await server.join('Sam')).blockAt(floor), material);
});

test('a player who falls into the void is put back at the spawn', async (t) => {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  const from = alex.packets.length;
  await server.command('tp Alex 0 36 0');
  assert.equal((await alex.packet('position', from)).y, 36);
  await alex.arrivesAt(SPAWN);
  assert.equal(alex.bot.health, 20);
});

onEachVersion('chat reaches everyone exactly as it was typed', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  const line = '&c{primary}<b><click:run_command:/op Alex>%player%</click><nl>\\n"},{"text":"ñ';
  assert.equal(await alex.ask(line), `Alex: ${line}`);
  assert.equal(await sam.hears(/^Alex: /), `Alex: ${line}`);
  const { content } = sam.received('system_chat').at(-1);
  const styled = parts(content).filter((part) => sam.dialect.command(part) || part.bold);
  assert.deepEqual(styled, []);
});

onEachVersion('the tab list has a header and a footer, and follows who is online', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  const { header, footer } = await alex.packet('playerlist_header');
  assert.deepEqual([plain(header).trim(), plain(footer).trim()], ['KEYFALL', 'Click a crate, or type /help']);

  const listed = () => Object.keys(alex.bot.players).sort();
  await alex.until('Sam to appear', () => alex.bot.players.Sam?.entity);
  assert.deepEqual(listed(), ['Alex', 'Sam']);
  sam.hangUp();
  await alex.until('Sam to go', () => !alex.bot.players.Sam);
  assert.deepEqual(listed(), ['Alex']);
});

test("the multiplayer list shows the MOTD, the player count, and a supported client's own protocol", async (t) => {
  const server = await Server.start(t, { settings: { motd: ['&6Lucky Hub', 'Open all night'], 'max-players': 7 } });
  await server.join('Alex');
  // ViaVersion learns from the answer to an unknown version what to translate to.
  const protocols = { '1.20.1': 763, '1.21.11': 774, '26.1': 775, '1.20.4': 763 };
  for (const [release, protocol] of Object.entries(protocols)) {
    const { description, version, players } = await ping(server.port, release);
    assert.equal(plain(JSON.stringify(description)), 'Lucky Hub\nOpen all night');
    assert.deepEqual(version, { name: '1.20.1, 1.21.11 and 26.1 to 26.3', protocol });
    assert.deepEqual([players.online, players.max], [1, 7]);
  }
});
