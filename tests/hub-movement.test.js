// Moving about the shipped lobby: the spawn, a launch pad, the portal, double jump and flight.

import assert from 'node:assert/strict';

import { SPAWN } from './lib/crates.js';
import { Server } from './lib/server.js';
import { OLD, onEachVersion } from './lib/versions.js';

const FLYING = 0x02;
const MAY_FLY = 0x04;
const UUID = '069a79f444e94726a5befca90e38aaf5';

/** The velocities that a client was given for itself, in blocks a tick, to two decimals. */
function launches(client, version, from) {
  const unit = version === OLD ? 8000 : 1;
  const own = client.received('entity_velocity', from).filter(({ entityId }) => entityId === client.id);
  return own.map(({ velocity: { x, y, z } }) => [x, y, z].map((axis) => Math.round((axis / unit) * 100) / 100 + 0));
}

onEachVersion('a player moves about the shipped lobby', async (t, version) => {
  const server = await Server.start(t, { version, furnished: true, settings: { auth: 'bungeecord' } });
  const connect = (name, uuid) => server.connect(name, { fakeHost: ['hub', '192.0.2.7', uuid, '[]'].join('\0') }).joined();
  const alex = await connect('Alex', UUID);
  const abilities = () => alex.received('abilities').at(-1);
  const step = (x, y, z, onGround) => alex.send('position', { x, y, z, onGround });

  await t.test('a double jump throws them once, and comes back when they land', async () => {
    const from = alex.packets.length;
    assert.deepEqual([abilities().flags, abilities().flyingSpeed], [MAY_FLY, 0]);
    step(0.5, 66, 0.5, false);
    alex.send('abilities', { flags: FLYING });
    alex.send('abilities', { flags: FLYING });
    await alex.ticks();
    assert.deepEqual([launches(alex, version, from), abilities().flags], [[[0, 0.7, 0.6]], 0]);
    step(0.5, 65, 3.5, true);
    await alex.ticks();
    assert.equal(abilities().flags, MAY_FLY);
  });

  await t.test('the pad throws them at the portal, which asks the proxy once for survival', async () => {
    const from = alex.packets.length;
    step(0.5, 65, 7.2, true);
    await alex.ticks();
    assert.deepEqual(launches(alex, version, from), [[0, 0.7, 1.1]]);
    assert.ok(alex.sounds(from).includes('entity.firework_rocket.launch'));
    for (const z of [11, 14, 17.5, 19.5, 18.5, 17.5]) step(0.5, 66, z, false);
    await alex.ticks();
    const asked = alex.received('custom_payload', from).map(({ data }) => data.toString());
    assert.deepEqual(asked.filter((data) => data.includes('Connect')), ['\0\x07Connect\0\x08survival']);
    assert.deepEqual(alex.received('position', from), []);
  });

  await t.test('/spawn brings them back', async () => {
    const from = alex.packets.length;
    alex.type('/spawn');
    const { x, y, z } = await alex.packet('position', from);
    assert.deepEqual({ x, y, z }, SPAWN);
  });

  await t.test('/fly lasts as long as its permission', async () => {
    const from = alex.packets.length;
    await server.command('perm add Alex keyfall.command.fly');
    alex.type('/fly');
    await alex.hears(/You can fly/);
    alex.send('abilities', { flags: FLYING });
    await alex.ticks();
    assert.deepEqual([abilities().flags, abilities().flyingSpeed > 0, launches(alex, version, from)], [MAY_FLY, true, []]);
    await server.command('perm remove Alex keyfall.command.fly');
    await alex.hears(/no longer fly/);
    await alex.ticks();
    assert.deepEqual([abilities().flags, abilities().flyingSpeed], [MAY_FLY, 0]);
  });

  await t.test('/setspawn is saved, and the next player joins there', async () => {
    await server.command('op Alex');
    step(2.25, 65, -3.5, true);
    alex.type('/setspawn');
    await alex.hears(/The spawn is now at 2\.25, 65, -3\.5/);
    assert.match(await server.read('config/server.yml'), /2\.25, 65, -3\.5/);
    const { x, y, z } = await (await connect('Sam', UUID.replace('0', '1'))).packet('position');
    assert.deepEqual([x, y, z], [2.25, 65, -3.5]);
  });
});
