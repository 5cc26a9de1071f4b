// What the game's own client does and expects, which mineflayer does not. lib/terrain.js has its rules for terrain.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import nbt from 'prismarine-nbt';

import { SPAWN } from './lib/crates.js';
import { carried, carries, select, settled, swapHands, useItem } from './lib/items.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const GLIDING = 0x80;

onEachVersion('a glide ends on landing, and does not begin without elytra', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam] = [await server.connect('Alex').joined(), await server.join('Sam')];
  const { id } = await sam.until('Alex', () => sam.bot.players.Alex?.entity);
  const isGliding = (viewer, entity, from) => {
    const fields = viewer.received('entity_metadata', from).flatMap((it) => (it.entityId === entity ? it.metadata : []));
    const flags = fields.findLast(({ key }) => key === 0);
    return flags && (flags.value & GLIDING) !== 0;
  };
  const jump = async () => {
    const from = alex.packets.length;
    alex.send('position', { ...SPAWN, y: SPAWN.y + 1, onGround: false });
    alex.send('entity_action', { entityId: alex.id, actionId: 'start_fall_flying', jumpBoost: 0 });
    await alex.ticks();
    return isGliding(alex, alex.id, from);
  };
  assert.equal(await jump(), false);

  await server.command('give Alex elytra');
  await carries(alex, { 36: '1 elytra' });
  useItem(alex);
  await carries(alex, { 6: '1 elytra' });
  assert.equal(await jump(), true);
  await sam.until('the glide', () => isGliding(sam, id));
  alex.move(SPAWN);
  await alex.until('the landing', () => isGliding(alex, alex.id) === false);
  await sam.until('the landing', () => isGliding(sam, id) === false);
});

test('control characters and direction marks that are pasted reach neither chat nor the log', async (t) => {
  const server = await Server.start(t);
  const alex = await server.connect('Alex').joined();
  assert.equal(await alex.ask('a\u0080b\u009b2Jc\u202ed\u200f\u2066e\u2028 שלום'), 'Alex: ab2Jcde שלום');
  assert.match(await alex.ask('/li\u0085st\u202e'), /: Alex$/);
  await server.logged(/Alex: ab2Jcde שלום/);
  assert.doesNotMatch(server.run.stderr.join('\n'), /[\u0080-\u009f\u200f\u2028\u202e\u2066]/);
});

onEachVersion('the hands are empty while an emote has the camera, and nothing in them is lost', async (t, version) => {
  const server = await Server.start(t, { version });
  const alex = await server.connect('Alex').joined();
  await server.command('give Alex shield', 'gamemode creative Alex');
  await carries(alex, { 36: '1 shield' });
  swapHands(alex);
  await carries(alex, { 45: '1 shield' });
  await server.command('give Alex apple', 'give Alex stone');
  const all = { 36: '1 apple', 37: '1 stone', 45: '1 shield' };
  await carries(alex, all);

  await server.command('emotesadmin play Alex twist');
  await carries(alex, { 37: '1 stone' });
  select(alex, 1);
  await carries(alex, { 36: '1 apple' });
  // The creative inventory reports each slot as the client sees it.
  for (const slot of [37, 45]) alex.send('set_creative_slot', { slot, item: alex.dialect.stack(0) });
  alex.type('/emote cancel');
  await carries(alex, all);
  await settled(alex);
  assert.deepEqual(carried(alex), all);
});

onEachVersion("the head of a player who is online wears the skin that they logged in with", async (t, version) => {
  const files = { 'menus/servers.yml': 'size: 9\nitems:\n  head: { slot: 0, material: playerhead-Sam }' };
  const server = await Server.start(t, { version, settings: { auth: 'bungeecord' }, files });
  const join = (name, digit, properties) => {
    const fakeHost = ['hub', '192.0.2.7', digit.repeat(32), JSON.stringify(properties)].join('\0');
    return server.connect(name, { fakeHost }).joined();
  };
  const alex = await join('Alex', '1', []);
  const owner = async () => {
    alex.type('/servers');
    const { slots } = await alex.menu(9);
    alex.closeWindow();
    return slots[0].owner;
  };
  assert.deepEqual(await owner(), { name: 'Sam', textures: [] });
  await join('Sam', '2', [{ name: 'textures', value: 'e30=' }]);
  assert.deepEqual((await owner()).textures, ['e30=']);
});

onEachVersion('creative mode cannot make a legacy key', async (t, version) => {
  const server = await Server.start(t, { version });
  const alex = await server.connect('Alex').joined();
  await server.command('gamemode creative Alex');
  const stone = alex.dialect.stack(1, 'stone');
  const PublicBukkitValues = nbt.comp({ 'exyliaemotes:crate_key': nbt.byte(1) });
  const forged = alex.dialect.withData(stone, (data) => Object.assign(data, { PublicBukkitValues }));
  alex.send('set_creative_slot', { slot: 36, item: forged });
  alex.send('set_creative_slot', { slot: 37, item: stone });
  await settled(alex);
  await carries(alex, { 37: '1 stone' });
  await alex.hears(/Creative mode cannot/);
});
