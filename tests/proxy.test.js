// Behind a proxy, which these tests act out.

import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { test } from 'node:test';

import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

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

onEachVersion('Velocity vouches for a player, uncompressed, who leaves by the selector', async (t, version) => {
  const files = { 'forwarding.secret': 'hush\r\n' };
  const server = await Server.start(t, { version, settings: { auth: 'velocity' }, files });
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

onEachVersion('BungeeCord forwards a player, and its token is checked and shown to nobody', async (t, version) => {
  const files = { 'forwarding.secret': 'hush' };
  const server = await Server.start(t, { version, settings: { auth: 'bungeecord' }, files });
  const token = (value) => ({ name: 'bungeeguard-token', value });
  const alex = await viaBungeeCord(server, 'Alex', [SKIN, token('hush')]).joined();
  assert.deepEqual(await alex.packet('success'), { uuid: UUID, username: 'Alex', properties: [SKIN] });
  assert.deepEqual(alex.received('compress'), []);
  assert.match(await viaBungeeCord(server, 'Alex', [token('other')]).kicked(), /cannot verify the proxy/);
  assert.match(await server.connect('Sam').kicked(), /through this network's proxy/);
  await server.logged(/ip_forward: true/);
});

test('BungeeCord without a secret needs loopback or the addresses of the proxy', async (t) => {
  // `check` opens no port.
  const check = async (settings, files) => {
    const server = await Server.prepare(t, { settings: { auth: 'bungeecord', bind: '0.0.0.0:25565', ...settings }, files });
    return server.cli('check');
  };
  const open = await check({});
  assert.equal(open.code, 1);
  assert.match(open.stderr, /anyone who can reach 0\.0\.0\.0:25565 .*proxy\.addresses/);
  assert.match((await check({ proxy: { addresses: ['0.0.0.0/0'] } })).stderr, /is every address/);
  assert.equal((await check({ proxy: { addresses: ['10.0.0.2'] } })).code, 0);
  assert.equal((await check({ bind: '127.0.0.1:25565' })).code, 0);
  assert.equal((await check({}, { 'forwarding.secret': 'hush' })).code, 0);
});

test('only the addresses of the proxy get in', async (t) => {
  const from = (addresses) => Server.start(t, { settings: { auth: 'bungeecord', proxy: { addresses } } });
  await viaBungeeCord(await from(['127.0.0.0/30']), 'Alex', []).joined();

  const server = await from(['127.0.0.2']);
  const stranger = viaBungeeCord(server, 'Alex', []);
  await server.logged(/Refused 127\.0\.0\.1:\d+: its address is not under proxy\.addresses/);
  await stranger.until('the end', () => stranger.ended);
  assert.deepEqual(stranger.packets, []);
});

test('a Bedrock player joins with the prefix of the network, and with the data that Floodgate adds', async (t) => {
  const server = await Server.start(t, { settings: { auth: 'bungeecord', 'bedrock-prefix': '*' } });
  const fakeHost = ['hub', '^Floodgate^>aXY=!ZGF0YQ==', '192.0.2.7', BARE_UUID, '[]'].join('\0');
  await server.connect('*Mira_Bel', { fakeHost }).joined();
  await server.logged(/\*Mira_Bel .* joined from 192\.0\.2\.7/);
  const { keys } = (await server.account('*Mira_Bel')).crates.emotes;
  await server.command('emotesadmin keys give *Mira_Bel 2', 'emotesadmin keys give * 5');
  assert.equal((await server.account('*Mira_Bel')).crates.emotes.keys, keys + 2);

  for (const name of ['*', '+Mira']) assert.match(await viaBungeeCord(server, name, []).kicked(), /A player name has/);
  await server.logged(/Refused a login as \+Mira .*bedrock-prefix is "\*"/);
});

test('without a proxy the selector says so', async (t) => {
  const alex = await (await Server.start(t)).join('Alex');
  alex.type('/servers');
  await alex.menu(27);
  await alex.click(11);
  await alex.hears(/not connected to other servers/);
});
