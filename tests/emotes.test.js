// Emotes over a socket: what the player, a bystander and a late viewer receive, and every way out.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { EMOTES, SPAWN } from './lib/crates.js';
import { Server } from './lib/server.js';
import { parts } from './lib/text.js';
import { MODERN, onEachVersion } from './lib/versions.js';

/** A torso, a head and four limbs of two halves. */
const BODY = 10;
/** Longer than the time in which a player's keys and clicks are ignored. */
const GRACE_TICKS = 7;
/** The entity that every client is told that it is. From 26.2 the game refuses 0. */
const SELF = 2 ** 31 - 1;
const HELMET = 5;
const cooldown = (time) => ({ [EMOTES.config]: (text) => text.replace('cooldown: 3s', `cooldown: ${time}`) });
const NO_COOLDOWN = cooldown('0s');

/** The entities of one kind that a client has now, as their spawn packets. */
function entities(client, kind) {
  const alive = new Map();
  for (const { name, data } of client.packets) {
    if (client.dialect.spawned({ name, data }) === kind) alive.set(data.entityId, data);
    if (name === 'entity_destroy') data.entityIds.forEach((id) => alive.delete(id));
  }
  return [...alive.values()];
}

const camera = (client) => client.received('camera').at(-1)?.cameraId ?? SELF;
const body = (viewer, player) => viewer.bot.players[player.name]?.entity;

/** The displays that a client has, but for the one that it sees through. */
function puppet(client) {
  const lens = camera(client);
  return entities(client, 'item_display').flatMap(({ entityId }) => (entityId === lens ? [] : [entityId]));
}

function frames(client, ids, from) {
  return client.received('entity_metadata', from).filter(({ entityId }) => ids.includes(entityId));
}

async function play(server, alex, sam, emote) {
  assert.match(await server.command(`emotesadmin play ${alex.name} ${emote}`), /is playing/);
  await sam.until('the puppet', () => puppet(sam).length >= BODY && !body(sam, alex));
  await alex.ticks(GRACE_TICKS);
  assert.notEqual(camera(alex), SELF);
}

async function restored(player, ...viewers) {
  await player.until('their own eyes', () => camera(player) === SELF && puppet(player).length === 0);
  for (const kind of ['armor_stand', 'boat', 'interaction']) assert.deepEqual(entities(player, kind), []);
  for (const viewer of viewers) {
    await viewer.until(`${player.name} again`, () => body(viewer, player) && puppet(viewer).length === 0);
  }
}

onEachVersion('an emote that was won plays for everyone, and ends by itself', async (t, version) => {
  const server = await Server.start(t, { version, files: cooldown('1h') });
  const [alex, sam] = [await server.join('Alex'), await server.join('Sam')];
  assert.match(await alex.ask('/emote play wave'), /^Error:.*You do not have Wave/);
  assert.match(await alex.ask('/emote play wvae'), /^Error:.*Did you mean "wave"/);
  assert.deepEqual([puppet(sam), camera(alex)], [[], SELF]);
  assert.ok((await alex.complete('/emote play wa')).includes('wave'));

  await server.command('emotesadmin unlocks grant Alex wave');
  alex.type('/emote');
  const { slots } = await alex.menu(54);
  assert.equal(slots[10].name, 'Wave');
  await alex.click(10);
  await sam.until('the puppet', () => puppet(sam).length >= BODY && !body(sam, alex));
  const ids = puppet(sam);
  await alex.hears(/Playing Wave/);
  assert.match(await alex.ask('/emote play wave'), /^Error:.*(already playing|can play Wave in)/);
  assert.equal(alex.window, null);
  assert.notEqual(alex.received('camera')[0].cameraId, SELF);

  await restored(alex, sam);
  const itemField = sam.dialect.field('item_display', 'item_stack');
  const shown = frames(sam, ids).flatMap(({ metadata }) => metadata.filter(({ key }) => key === itemField));
  assert.equal(shown.filter(({ value }) => sam.dialect.item(value).owner).length, 1);
  assert.ok(frames(sam, ids).length > 2 * ids.length, 'it moved');
  assert.deepEqual(frames(alex, ids), frames(sam, ids));
  assert.deepEqual(sam.received('camera'), []);
  await alex.arrivesAt(SPAWN);
});

test('a late viewer joins the same frames, and gets the player back with their armor', async (t) => {
  const server = await Server.start(t);
  const [alex, sam] = [await server.join('Alex'), await server.join('Sam')];
  await server.command('give Alex iron_helmet');
  await alex.until('the helmet', () => alex.bot.inventory.slots[36]);
  await alex.click(36, { mode: 1 });
  await sam.until('the helmet', () => body(sam, alex).equipment[HELMET]);
  await play(server, alex, sam, 'twist');

  const kim = await server.join('Kim');
  const [ids, from] = [puppet(kim), kim.packets.length];
  assert.deepEqual([ids, body(kim, alex) ?? null], [puppet(sam), null]);
  await kim.until('some frames', () => frames(kim, ids, from).length > BODY);
  alex.type('/emote cancel');
  await restored(alex, sam, kim);
  await Promise.all([sam.ticks(), kim.ticks()]);
  const late = frames(kim, ids, from);
  assert.deepEqual(late, frames(sam, ids).slice(-late.length));
  for (const viewer of [sam, kim]) {
    await viewer.until('the helmet', () => body(viewer, alex).equipment[HELMET]?.name === 'iron_helmet');
  }
});

onEachVersion('every way out restores the player', async (t, version) => {
  const server = await Server.start(t, { version, files: NO_COOLDOWN });
  const [alex, sam] = [await server.join('Alex'), await server.join('Sam')];
  const hitbox = () => entities(alex, 'interaction')[0].entityId;
  const ends = {
    async walking() {
      alex.bot.setControlState('back', true);
      await alex.until('their own eyes', () => camera(alex) === SELF);
      alex.bot.setControlState('back', false);
    },
    sneaking() {
      for (const actionId of ['start_sneaking', 'stop_sneaking']) {
        alex.send('entity_action', { entityId: SELF, actionId, jumpBoost: 0 });
      }
    },
    'a swing': () => alex.swing(),
    'a right click on nothing': () => alex.send('use_entity', { target: hitbox(), mouse: 0, hand: 0, sneaking: false }),
    'a hit on themselves': () => alex.send('use_entity', { target: SELF, mouse: 1, sneaking: false }),
    'a click on a crate': () => alex.rightClick(EMOTES.block),
    'a teleport': () => server.command('tp Alex 2.5 65 0.5'),
    'an admin': () => server.command('emotesadmin cancel Alex'),
    'a reload': () => server.command('reload'),
  };
  for (const [name, end] of Object.entries(ends)) {
    await t.test(name, async () => {
      await alex.until('standing still', () => Math.hypot(alex.bot.entity.velocity.x, alex.bot.entity.velocity.z) < 0.01);
      await play(server, alex, sam, 'twist');
      await end();
      await restored(alex, sam);
      assert.deepEqual([alex.ended, alex.window], [false, null]);
    });
  }
  await alex.arrivesAt({ x: 2.5, y: 65, z: 0.5 });

  await play(server, alex, sam, 'twist');
  alex.hangUp();
  await sam.until('no puppet', () => puppet(sam).length === 0);
  const again = await server.join('Alex');
  await restored(again, sam);

  await play(server, again, sam, 'twist');
  await server.stop();
  await again.kicked();
  assert.equal(camera(again), SELF);
});

test('a 1.20.1 client that sits in the boat, as vanilla does, gets out by its keys and back to the ground', async (t) => {
  const server = await Server.start(t, { files: NO_COOLDOWN });
  const [alex, sam] = [await server.connect('Alex').joined(), await server.join('Sam')];
  /** What a passenger sends in one tick. `keys` has 1 for jumping and 2 for sneaking. */
  const ride = (boat, { keys = 0, ahead = 0 }) => {
    alex.send('steer_boat', { leftPaddle: ahead > 0, rightPaddle: ahead > 0 });
    alex.send('look', { yaw: 40, pitch: 10, onGround: false });
    alex.send('steer_vehicle', { sideways: 0, forward: 0, jump: keys });
    alex.send('vehicle_move', { x: boat.x, y: boat.y, z: boat.z + ahead, yaw: 0, pitch: 0 });
  };
  for (const pressed of [{ ahead: 0.04 }, { ahead: -0.005 }, { keys: 1 }, { keys: 2 }]) {
    await play(server, alex, sam, 'twist');
    const [boat] = entities(alex, 'boat');
    assert.deepEqual(alex.received('set_passengers').at(-1), { entityId: boat.entityId, passengers: [SELF] });
    assert.equal(camera(alex), entities(alex, 'armor_stand')[0].entityId);
    assert.deepEqual(entities(sam, 'boat'), []);
    ride(boat, {});
    await alex.ticks();
    assert.notEqual(camera(alex), SELF);

    const from = alex.packets.length;
    // The client goes on for a few ticks before it hears that it is over.
    for (let tick = 0; tick < 3; tick++) ride(boat, pressed);
    await restored(alex, sam);
    const { x, y, z, yaw, flags } = await alex.packet('position', from);
    assert.deepEqual([x, Math.round(y), z, yaw], [SPAWN.x, SPAWN.y, SPAWN.z, 0]);
    assert.equal(flags, 0, 'nothing is relative');
    assert.ok(body(sam, alex).position.distanceTo(SPAWN) < 0.01);
  }
});

onEachVersion(
  'a modern client sees through a gliding display, needs no boat, and gets out by its keys',
  async (t, version) => {
    const server = await Server.start(t, { version, files: NO_COOLDOWN });
    const [alex, sam] = [await server.connect('Alex').joined(), await server.join('Sam')];
    const hold = (...keys) => alex.send('player_input', { inputs: Object.fromEntries(keys.map((key) => [key, true])) });
    const glide = alex.dialect.field('item_display', 'pos_rot_interpolation_duration');
    for (const key of ['forward', 'backward', 'left', 'right', 'jump', 'shift']) {
      hold(key);
      await play(server, alex, sam, 'twist');
      const lens = camera(alex);
      assert.ok(entities(alex, 'item_display').some(({ entityId }) => entityId === lens));
      assert.ok(frames(alex, [lens]).some(({ metadata }) => metadata.some((it) => it.key === glide && it.value > 0)));
      assert.ok(!puppet(sam).includes(lens));

      hold();
      await alex.ticks();
      assert.equal(camera(alex), lens, 'letting go of a key is no way out');
      hold(key);
      await restored(alex, sam);
      assert.ok(body(sam, alex).position.distanceTo(SPAWN) < 0.01);
    }
    const kinds = new Set(alex.packets.flatMap((packet) => alex.dialect.spawned(packet) ?? []));
    assert.deepEqual([...kinds].filter((kind) => /boat|armor_stand/.test(kind)), []);
    assert.deepEqual(alex.received('set_passengers'), []);
  },
  MODERN,
);

onEachVersion('a duet is declined, then accepted by its button, and either player ends it', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam, kim] = [await server.join('Alex'), await server.join('Sam'), await server.join('Kim')];
  await server.command('emotesadmin unlocks grant Alex hug', 'emotesadmin unlocks grant Sam hug', 'tp Sam 2.5 65 0.5');
  await sam.arrivesAt({ x: 2.5, y: 65, z: 0.5 });
  assert.match(await alex.ask('/emote play hug'), /^Error:.*takes two/);
  const clicks = (client) =>
    parts(client.received('system_chat').at(-1).content).flatMap((it) => client.dialect.command(it) ?? []);
  assert.equal(clicks(alex)[0], '/emote play hug ');

  await alex.ask('/emote play hug Sam');
  await sam.hears(/Alex invites you to Hug/);
  const [accept, decline] = clicks(sam);
  sam.type(decline);
  await Promise.all([alex.hears(/Sam declined/), sam.hears(/You declined/)]);
  assert.match(await sam.ask(accept), /^Error:.*no such invitation/);

  await alex.ask('/emote play hug Sam');
  sam.type(accept);
  await kim.until('two puppets', () => puppet(kim).length >= 2 * BODY && !body(kim, alex) && !body(kim, sam));
  await Promise.all([alex.hears(/Playing Hug/), sam.ticks(GRACE_TICKS)]);
  sam.swing();
  await restored(alex, sam, kim);
  await restored(sam, alex, kim);
  await alex.until('the sound of an early end', () => alex.sounds().includes('entity.item.pickup'));
});
