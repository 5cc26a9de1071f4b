// What a client is sent of the other players.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { SPAWN } from './lib/crates.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const names = (viewer, has) =>
  Object.values(viewer.bot.players)
    .filter(has)
    .map(({ username }) => username)
    .sort()
    .join(' ');

onEachVersion('a walk, a leap, a crouch, a swing and a game mode reach the other player exactly', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  const body = () => alex.bot.players.Sam?.entity;
  await alex.until('Sam to appear', body);
  const standsAt = (spot) => alex.until('Sam to get there', () => body().position.distanceTo(spot) < 1 / 4096);

  let spot = SPAWN;
  for (let step = 0; step < 40; step += 1) {
    spot = { ...spot, z: spot.z - 0.1001 };
    // Mineflayer repeats its own idea of the position once a second.
    sam.bot.entity.position.set(spot.x, spot.y, spot.z);
    sam.move(spot);
    if (step % 4 === 0) await sam.ticks();
  }
  await standsAt(spot);
  await server.command('tp Sam 12.25 65 3.75');
  await standsAt({ x: 12.25, y: 65, z: 3.75 });

  sam.bot.setControlState('sneak', true);
  await alex.until('Sam to crouch', () => body().metadata[6] === 5);
  sam.bot.swingArm();
  assert.equal((await alex.packet('animation')).entityId, body().id);
  await server.command('gamemode creative Sam');
  await alex.until('the new mode', () => alex.bot.players.Sam.gamemode === 1);

  const kim = await server.join('Kim');
  await kim.until('Sam to be crouching for a newcomer', () => kim.bot.players.Sam?.entity?.metadata[6] === 5);
  assert.equal(kim.bot.players.Sam.gamemode, 1);
});

test('in a crowd the nearest are seen, and the next nearest are in the tab list', async (t) => {
  const server = await Server.start(t, { settings: { crowd: { players: 1, 'tab-list': 3 } } });
  const [alex] = await Promise.all(['Alex', 'Bo', 'Cy', 'Di'].map((name) => server.join(name)));
  const has = (seen, listed) =>
    alex.until(
      `${seen} in view and ${listed} in the list`,
      () => names(alex, (it) => it.entity && it.username !== 'Alex') === seen && names(alex, () => true) === listed,
    );

  for (const line of ['Bo 1 65 0', 'Cy 5 65 0', 'Di 18 65 0']) await server.command(`tp ${line}`);
  await has('Bo', 'Alex Bo Cy');
  await server.command('tp Alex 17 65 0');
  await server.command('tp Cy 13 65 0');
  await has('Di', 'Alex Cy Di');
  assert.equal(await alex.ask('/list'), 'There are 4 of a max of 1000 players online: Alex, Bo, Cy, Di');
});
