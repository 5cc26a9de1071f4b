// What a broken or dishonest client costs: its own connection at most.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';

import { HOST } from './lib/client.js';
import { EMOTES, QUESTION_SIZE, SPAWN } from './lib/crates.js';
import { carried, settled } from './lib/items.js';
import { Server } from './lib/server.js';
import { MODERN, dialectOf, onEachVersion } from './lib/versions.js';
import { until } from './lib/wait.js';

/** A server with a bystander, and a check that they are the only one left and are still served. */
async function withBystander(t, options) {
  const server = await Server.start(t, options);
  const sam = await server.join('Sam');
  const assertOnlySamPlays = async () => assert.match(await sam.ask('/list'), /^There are 1 of .*: Sam$/);
  return { server, sam, assertOnlySamPlays };
}

const varInt = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...varInt(value >> 7)]);

/** A packet as it goes over the wire, compressed. */
function deflated(...parts) {
  const plain = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const body = Buffer.from([...varInt(plain.length), ...deflateSync(plain)]);
  return Buffer.from([...varInt(body.length), ...body]);
}

/** How a packet begins that puts a stone into slot 36, with a compound that holds a list. */
const CREATIVE_LIST = [0x2b, 0, 36, 1, 1, 1, 10, 0, 0, 9, 0, 0];
/** How a list of this many compounds begins. */
const compounds = (count) => [10, 0, count >> 16, (count >> 8) & 255, count & 255];

test('a flood is counted by what it inflates to, also when the packets are of no use', async (t) => {
  const { server, assertOnlySamPlays } = await withBystander(t);
  const filling = Buffer.alloc(250_000);
  const packets = {
    'a creative item that fails at its end': deflated(CREATIVE_LIST, compounds(filling.length), filling),
    'a kind that the server drops': deflated([0x0d], filling),
  };
  for (const [what, packet] of Object.entries(packets)) {
    const flooder = await server.connect('Flooder').joined();
    flooder.wire.socket.write(Buffer.alloc(200 * packet.length, packet));
    assert.equal(await flooder.kicked(), 'Your client sent too many packets.', what);
  }
  await assertOnlySamPlays();
});

test('lists that claim more members than they have reserve no memory', { skip: process.platform !== 'linux' }, async (t) => {
  const server = await Server.start(t);
  const alex = await server.connect('Alex').joined();
  await server.command('gamemode creative Alex');
  const peak = () => Number(/VmPeak:\s*(\d+)/.exec(readFileSync(`/proc/${server.run.child.pid}/status`, 'utf8'))[1]);
  const before = peak();
  for (const members of [28_000, 250_000]) {
    // The first compound of each list holds the next list.
    const lists = Array(250).fill([...compounds(members), 9, 0, 0]).flat();
    alex.wire.socket.write(deflated(CREATIVE_LIST, lists, Buffer.alloc(members, 0xff)));
  }
  await alex.ticks(4);
  assert.ok(peak() - before < 100 * 1024, `${peak() - before} KiB more`);
  assert.deepEqual(alex.inventory.slots.filter(Boolean), []);
});

test('a packet flood costs only the client that sends it', async (t) => {
  const { server, assertOnlySamPlays } = await withBystander(t);
  const flooder = await server.connect('Flooder').joined();
  // Length, no compression, the id of an arm swing, the main hand.
  const swing = Buffer.from([3, 0, 0x2f, 0]);
  flooder.wire.socket.write(Buffer.alloc(30_000 * swing.length, swing));
  assert.equal(await flooder.kicked(), 'Your client sent too many packets.');
  await assertOnlySamPlays();
});

test('a packet is compressed exactly when it is as long as the announced threshold', async (t) => {
  const server = await Server.start(t);
  const alex = await server.connect('Alex').joined();
  const [{ threshold }] = alex.received('compress');
  const plain = [];
  const compressed = [];
  // A frame begins with the size that it inflates to, or with 0.
  alex.wire.splitter.on('data', (frame) =>
    frame[0] === 0 ? plain.push(frame.length - 1) : compressed.push((frame[0] & 127) + 128 * frame[1]),
  );
  await server.command(...Array.from({ length: 240 }, (_, more) => `say ${'x'.repeat(1 + more)}`), 'say done');
  await alex.hears(/done/);
  assert.deepEqual([threshold, Math.max(...plain), Math.min(...compressed)], [256, 255, 256]);
});

onEachVersion('a second login of an account replaces the first', async (t, version) => {
  const { server, sam } = await withBystander(t, { version });
  const second = await server.join('Sam');
  assert.equal(await sam.kicked(), 'You logged in from another place.');
  assert.match(await second.ask('/list'), /^There are 1 of .*: Sam$/);
  assert.equal((await server.account('Sam')).crates.emotes.keys, 1);
});

test('of several logins of one account at the same moment, one stays', async (t) => {
  const server = await Server.start(t);
  const twins = Array.from({ length: 4 }, () => server.connect('Alex'));
  const left = () => twins.filter(({ ended }) => !ended);
  await until('all but one to be sent away', () => left().length <= 1);
  const [survivor] = left();
  await survivor.joined();
  assert.match(await survivor.ask('/list'), /^There are 1 of .*: Alex$/);
  assert.equal((await server.account('Alex')).crates.emotes.keys, 1);
});

test('a name that the game would not allow is refused with the rule', async (t) => {
  const { server, assertOnlySamPlays } = await withBystander(t);
  for (const name of ['', 'two words', '§cRed', 'Ñandú', ' Alex', 'a'.repeat(17), 'a'.repeat(5000)]) {
    const client = server.connect('Placeholder');
    client.wire.username = name;
    assert.equal(await client.kicked(), 'A player name has 1 to 16 letters, digits or underscores.');
  }
  await assertOnlySamPlays();
});

onEachVersion('a line that no client can type costs the connection, and reaches nobody', async (t, version) => {
  const { server, sam, assertOnlySamPlays } = await withBystander(t, { version });
  for (const line of ['a'.repeat(257), 'a'.repeat(30_000), `/${'a'.repeat(257)}`, '§cred', 'two\nlines']) {
    const client = await server.connect('Alex').joined();
    client.type(line);
    assert.equal(await client.kicked(), 'Your client sent a line that is too long or holds illegal characters.');
  }
  await sam.ticks();
  assert.deepEqual(sam.chat.slice(2), []);
  assert.equal(await sam.ask('a'.repeat(256)), `Sam: ${'a'.repeat(256)}`);
  await assertOnlySamPlays();
});

test('a crate cannot be clicked from out of reach', async (t) => {
  const server = await Server.start(t);
  const alex = await server.connect('Alex').joined();
  alex.move({ ...SPAWN, z: -4 });
  alex.rightClick(EMOTES.block);
  alex.dig(EMOTES.block);
  alex.rightClick({ x: 9000, y: 66, z: 9000 });
  await alex.ticks();
  assert.equal(alex.window, null);

  alex.move(SPAWN);
  alex.rightClick(EMOTES.block);
  assert.equal((await alex.menu(QUESTION_SIZE)).title, EMOTES.title);
});

test('a position outside any world costs only that connection', async (t) => {
  const { server, assertOnlySamPlays } = await withBystander(t);
  for (const x of [1e300, -30_000_001]) {
    const client = await server.connect('Alex').joined();
    client.move({ ...SPAWN, x });
    assert.equal(await client.kicked(), 'Your client sent an impossible position.');
  }
  await assertOnlySamPlays();
});

onEachVersion('a position or a look that is not a finite number costs only that connection', async (t, version) => {
  const { server, assertOnlySamPlays } = await withBystander(t, { version });
  const packets = [
    ['position', { ...SPAWN, y: NaN }],
    ['position_look', { ...SPAWN, z: -Infinity, yaw: 0, pitch: 0 }],
    ['look', { yaw: NaN, pitch: 0 }],
  ];
  for (const [name, data] of packets) {
    const client = await server.connect('Alex').joined();
    client.send(name, { ...data, onGround: true });
    assert.equal(await client.kicked(), 'Your client sent a packet that the server cannot read.');
  }
  await assertOnlySamPlays();
});

test('a leap is put back', async (t) => {
  const server = await Server.start(t);
  const alex = await server.connect('Alex').joined();
  const from = alex.packets.length;
  alex.move({ ...SPAWN, x: 9.5 });
  await alex.ticks();
  assert.deepEqual(alex.received('position', from), []);

  alex.move({ ...SPAWN, x: 29_000_000 });
  const { x, y, z } = await alex.packet('position', from);
  assert.deepEqual({ x, y, z }, { ...SPAWN, x: 9.5 });
});

test('a leap to a crate does not bring it within reach', async (t) => {
  const server = await Server.start(t);
  const alex = await server.connect('Alex').joined();
  for (const z of [-8, -16]) alex.move({ ...SPAWN, z });
  await alex.ticks();
  alex.move(SPAWN);
  alex.rightClick(EMOTES.block);
  await alex.ticks();
  assert.equal(alex.window, null);
});

onEachVersion('a client sees no farther than view-distance, whatever it asks for', async (t, version) => {
  const server = await Server.start(t, { version, settings: { 'view-distance': 2 } });
  const [modest, greedy] = await Promise.all(['Sam', 'Alex'].map((name) => server.connect(name).joined()));
  modest.sendSettings({ viewDistance: 2 });
  greedy.sendSettings({ viewDistance: 32 });
  await Promise.all([modest.ticks(4), greedy.ticks(4)]);

  const told = [...greedy.received('login'), ...greedy.received('update_view_distance')];
  assert.deepEqual(new Set(told.map(({ viewDistance }) => viewDistance)), new Set([2]));
  const chunks = (client) => new Set(client.received('map_chunk').map(({ x, z }) => `${x},${z}`));
  assert.ok(chunks(greedy).has('0,0'));
  assert.deepEqual(chunks(greedy), chunks(modest));
});

const GARBAGE = {
  'an endless length': Buffer.alloc(64, 0xff),
  'a negative length': Buffer.from([0xff, 0xff, 0xff, 0xff, 0x0f]),
  'a length of two gigabytes': Buffer.from([0xff, 0xff, 0xff, 0xff, 0x07]),
  'an empty packet': Buffer.from([0]),
  'nonsense where zlib should be': Buffer.from([6, 0x80, 0x04, 1, 2, 3, 4]),
};

const cutShort = (id) => Buffer.from([3, 0, id, 1]);

test('garbage in place of a handshake closes only that socket', async (t) => {
  const { server, assertOnlySamPlays } = await withBystander(t);
  for (const [what, bytes] of Object.entries({ ...GARBAGE, 'a packet cut short': cutShort(0x14) })) {
    // A reset closes it as well as a goodbye does.
    const socket = connect(server.port, HOST).on('error', () => {});
    t.after(() => socket.destroy());
    socket.resume().write(bytes);
    await until(`the socket to close after ${what}`, () => socket.closed);
    assert.equal(socket.bytesRead, 0, what);
  }
  await assertOnlySamPlays();
});

onEachVersion('garbage from a player costs only their connection', async (t, version) => {
  const { server, assertOnlySamPlays } = await withBystander(t, { version });
  const move = cutShort(dialectOf(version).packetId('play', 'position'));
  for (const [what, bytes] of Object.entries({ ...GARBAGE, 'a packet cut short': move })) {
    const client = await server.connect('Alex').joined();
    client.wire.socket.write(bytes);
    assert.equal(await client.kicked(), 'Your client sent a packet that the server cannot read.', what);
  }
  await assertOnlySamPlays();
});

onEachVersion(
  'malformed bytes from a modern client cost only its connection',
  async (t, version) => {
    const { server, assertOnlySamPlays } = await withBystander(t, { version });
    /** Sends a packet of this kind with any bytes for its fields. */
    const forge = ({ wire, dialect }, kind, bytes) =>
      wire.writeRaw(Buffer.from([dialect.packetId(wire.state, kind), ...bytes]));
    const huge = varInt(2 ** 31 - 1);

    await t.test('while it is configured', async () => {
      const garbage = Object.entries(GARBAGE).map(([what, bytes]) => [what, (it) => it.wire.socket.write(bytes)]);
      const answers = {
        ...Object.fromEntries(garbage),
        'more packs than bytes': (it) => forge(it, 'select_known_packs', huge),
        'a pack that is no text': (it) => forge(it, 'select_known_packs', [1, 1, 0xff, 0, 0]),
        'settings cut short': (it) => forge(it, 'settings', [5, 0x65]),
        'finishing unasked': (it) => forge(it, 'finish_configuration', []),
        'chatter without end': (it) => Array.from({ length: 200 }, () => forge(it, 'pong', [0, 0, 0, 0])),
      };
      for (const [what, answer] of Object.entries(answers)) {
        const client = server.connect('Alex');
        client.answerPacks(() => answer(client));
        await client.until(`the end after ${what}`, () => client.ended);
        assert.deepEqual([client.received('select_known_packs').length, client.received('registry_data')], [1, []], what);
      }
      await assertOnlySamPlays();
    });

    await t.test('while it plays', async () => {
      const packets = [
        ['player_input', []],
        ['player_input', [1, 1]],
        ['position', []],
        ['chat_command', huge],
        ['chat_message', [1, 0xff]],
        ['window_click', [...huge, 0, 0, 0, 0, 0, 0, 0]],
        ['use_entity', [1]],
        ['block_place', [0, 1, 2]],
        ['entity_action', [0, ...huge, 0]],
        ['set_creative_slot', [0]],
      ];
      for (const [kind, bytes] of packets) {
        const client = await server.connect('Alex').joined();
        forge(client, kind, bytes);
        assert.equal(await client.kicked(), 'Your client sent a packet that the server cannot read.', kind);
      }
      await assertOnlySamPlays();
    });

    await t.test('and a creative item that cannot be read costs only the item', async () => {
      const alex = await server.connect('Alex').joined();
      await server.command('gamemode creative Alex');
      const stone = [0, 36, 1, 1];
      for (const bytes of [[0, 36, 1, ...huge, 0, 0], [...stone, ...huge, 0], [...stone, 1, 0, 0, ...huge], stone]) {
        forge(alex, 'set_creative_slot', bytes);
      }
      await settled(alex);
      assert.deepEqual(carried(alex), {});
    });
  },
  MODERN,
);

onEachVersion('a full server refuses a newcomer until someone leaves', async (t, version) => {
  const { server, sam, assertOnlySamPlays } = await withBystander(t, { version, settings: { 'max-players': 1 } });
  assert.equal(await server.connect('Alex').kicked(), 'The server is full.');
  await assertOnlySamPlays();

  sam.hangUp();
  await server.logged(/Sam left/);
  assert.match(await (await server.join('Alex')).ask('/list'), /: Alex$/);
});

test('a client of another version is told which ones can join', async (t) => {
  const server = await Server.start(t);
  for (const version of ['1.8.8', '1.20.4', '1.21.8']) {
    const reason = await server.connect('Alex', { version }).kicked();
    assert.match(reason, /Minecraft 1\.20\.1, 1\.21\.11 and 26\.1 to 26\.3\.[^]*ViaVersion/, version);
  }
});

test("an offline player has vanilla's UUID, whichever one their client claims", async (t) => {
  const server = await Server.start(t);
  const vanillas = 'b50ad385-829d-3141-a216-7e7d7539ba7f';
  const client = server.connect('Notch');
  client.wire.uuid = '00000000-0000-4000-8000-000000000001';
  assert.equal((await client.packet('success')).uuid, vanillas);
  assert.equal((await server.account('Notch')).uuid, vanillas);
});
