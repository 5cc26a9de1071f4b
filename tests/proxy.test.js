// Behind a proxy, which these tests act out.

import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { test } from 'node:test';

import { Server } from './lib/server.js';

const UUID = '0f1e2d3c-4b5a-4978-8695-a4b3c2d1e0f9';
const BARE_UUID = UUID.replaceAll('-', '');
const SKIN = { name: 'textures', value: 'e30=', signature: 'c2ln' };

const string = (text) => [text.length, ...Buffer.from(text)];

/** Logs in as Velocity does. */
function viaVelocity(server, name, secret) {
  const skin = [...string(SKIN.name), ...string(SKIN.value), 1, ...string(SKIN.signature)];
  const player = Buffer.from([1, ...string('192.0.2.7'), ...Buffer.from(BARE_UUID, 'hex'), ...string(name), 1, ...skin]);
  const client = server.connect(name);
  client.wire.removeAllListeners('login_plugin_request');
  client.wire.on('login_plugin_request', ({ messageId, channel }) => {
    assert.equal(channel, 'velocity:player_info');
    const signature = createHmac('sha256', secret).update(player).digest();
    client.send('login_plugin_response', { messageId, data: Buffer.concat([signature, player]) });
  });
  return client;
}

function viaBungeeCord(server, name, properties) {
  return server.connect(name, { fakeHost: ['hub', '192.0.2.7', BARE_UUID, JSON.stringify(properties)].join('\0') });
}

test('Velocity vouches for a player, uncompressed, who leaves by the selector', async (t) => {
  const server = await Server.start(t, { settings: { auth: 'velocity' }, files: { 'forwarding.secret': 'hush\r\n' } });
  const alex = await viaVelocity(server, 'Alex', 'hush').joined();
  assert.deepEqual(await alex.packet('success'), { uuid: UUID, username: 'Alex', properties: [SKIN] });
  assert.deepEqual(alex.received('compress'), []);
  await server.logged(/Alex .* joined from 192\.0\.2\.7/);

  alex.type('/servers');
  await alex.menu(27);
  const from = alex.packets.length;
  await alex.click(11);
  const { channel, data } = await alex.packet('custom_payload', from);
  assert.deepEqual([channel, data.toString()], ['bungeecord:main', '\0\x07Connect\0\x08survival']);

  assert.match(await viaVelocity(server, 'Alex', 'other').kicked(), /cannot verify the proxy/);
  await server.logged(/Refused a login as Alex .*secret is wrong/);
  assert.match(await server.connect('Alex').kicked(), /through this network's proxy/);
  await server.logged(/Refused a login as Alex .*did not come through the proxy/);
  assert.match(await alex.ask('/list'), /: Alex$/);
});

test('the secret may come from the environment, and Velocity mode does not start without one', async (t) => {
  const server = await Server.prepare(t, { settings: { auth: 'velocity' } });
  const { code, stderr } = await server.cli('run');
  assert.equal(code, 1);
  assert.match(stderr, /needs the proxy's secret/);

  server.environment = { KEYFALL_PROXY_SECRET: 'hush' };
  await server.start();
  await viaVelocity(server, 'Alex', 'hush').joined();
  assert.equal((await server.account('Alex')).uuid, UUID);
});

test('BungeeCord forwards a player, and its token is checked and shown to nobody', async (t) => {
  const server = await Server.start(t, { settings: { auth: 'bungeecord' }, files: { 'forwarding.secret': 'hush' } });
  const token = (value) => ({ name: 'bungeeguard-token', value });
  const alex = await viaBungeeCord(server, 'Alex', [SKIN, token('hush')]).joined();
  assert.deepEqual(await alex.packet('success'), { uuid: UUID, username: 'Alex', properties: [SKIN] });
  assert.deepEqual(alex.received('compress'), []);
  assert.match(await viaBungeeCord(server, 'Alex', [token('other')]).kicked(), /cannot verify the proxy/);
  assert.match(await server.connect('Sam').kicked(), /through this network's proxy/);
  await server.logged(/ip_forward: true/);
});

test('without a proxy the selector says so', async (t) => {
  const alex = await (await Server.start(t)).join('Alex');
  alex.type('/servers');
  await alex.menu(27);
  await alex.click(11);
  await alex.hears(/not connected to other servers/);
});
