// What the game's own client does and expects, which mineflayer does not. lib/terrain.js has its rules for terrain.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import nbt from 'prismarine-nbt';

import { SPAWN } from './lib/crates.js';
import { carried, carries, select, settled, stack, swapHands, useItem } from './lib/items.js';
import { Server } from './lib/server.js';

const SELF = 0;
const START_GLIDING = 8;
const GLIDING = 0x80;

test('a glide ends on landing, and does not begin without elytra', async (t) => {
  const server = await Server.start(t);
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
    alex.send('entity_action', { entityId: SELF, actionId: START_GLIDING, jumpBoost: 0 });
    await alex.ticks();
    return isGliding(alex, SELF, from);
  };
  assert.equal(await jump(), false);

  await server.command('give Alex elytra');
  await carries(alex, { 36: '1 elytra' });
  useItem(alex);
  await carries(alex, { 6: '1 elytra' });
  assert.equal(await jump(), true);
  await sam.until('the glide', () => isGliding(sam, id));
  alex.move(SPAWN);
  await alex.until('the landing', () => isGliding(alex, SELF) === false);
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

test('the hands are empty while an emote has the camera, and nothing in them is lost', async (t) => {
  const server = await Server.start(t);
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
  for (const slot of [37, 45]) alex.send('set_creative_slot', { slot, item: { present: false } });
  alex.type('/emote cancel');
  await carries(alex, all);
  await settled(alex);
  assert.deepEqual(carried(alex), all);
});

test("the head of a player who is online wears the skin that they logged in with", async (t) => {
  const files = { 'menus/servers.yml': 'size: 9\nitems:\n  head: { slot: 0, material: playerhead-Sam }' };
  const server = await Server.start(t, { settings: { auth: 'bungeecord' }, files });
  const join = (name, digit, properties) => {
    const fakeHost = ['hub', '192.0.2.7', digit.repeat(32), JSON.stringify(properties)].join('\0');
    return server.connect(name, { fakeHost }).joined();
  };
  const alex = await join('Alex', '1', []);
  const owner = async () => {
    alex.type('/servers');
    const { slots } = await alex.menu(9);
    alex.closeWindow();
    return slots[0].tag.SkullOwner;
  };
  assert.equal(await owner(), 'Sam');
  await join('Sam', '2', [{ name: 'textures', value: 'e30=' }]);
  assert.deepEqual((await owner()).Properties.textures, [{ Value: 'e30=' }]);
});

test('creative mode cannot make a legacy key', async (t) => {
  const server = await Server.start(t);
  const alex = await server.connect('Alex').joined();
  await server.command('gamemode creative Alex');
  const nbtData = nbt.comp({ PublicBukkitValues: nbt.comp({ 'exyliaemotes:crate_key': nbt.byte(1) }) }, '');
  alex.send('set_creative_slot', { slot: 36, item: { ...stack(1, 'stone'), nbtData } });
  alex.send('set_creative_slot', { slot: 37, item: stack(1, 'stone') });
  await settled(alex);
  await carries(alex, { 37: '1 stone' });
  await alex.hears(/Creative mode cannot/);
});
