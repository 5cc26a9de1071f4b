// The hotbar's tools, the owner's commands, and the ways to other servers.

import assert from 'node:assert/strict';

import { Server } from './lib/server.js';
import { OLD, onEachVersion } from './lib/versions.js';
import { commandForms } from './lib/view.js';

const VERSIONS = [OLD, '26.1'];
const LOBBY = 'config/lobby.yml';
const LOOK = "commands: { look: { message: '%status.survival% %players.survival%' } }";
const HOTBAR = 36;

async function useSlot(player, slotId) {
  player.send('held_item_slot', { slotId });
  await player.ticks(6);
  player.send('use_item', { hand: 0, sequence: 0, rotation: { x: 0, y: 0 } });
}

async function looksUntil(player, pattern) {
  for (let tries = 0; tries < 30; tries++) {
    if (pattern.test(await player.ask('/look'))) return;
    await player.ticks(6);
  }
  assert.fail(`the server never was ${pattern}`);
}

const javaString = (text) => [0, text.length, ...Buffer.from(text)];

onEachVersion(
  'the shipped tools open menus, hide players, and never become items',
  async (t, version) => {
    const server = await Server.start(t, { version, furnished: true });
    const [alex, sam] = [await server.join('Alex'), await server.join('Sam')];
    const filled = () => alex.inventory.slots.flatMap((item, slot) => (item ? [slot - HOTBAR] : []));
    await alex.until('the tools', () => filled().length === 4);

    for (const slot of [0, 1, 7]) {
      await useSlot(alex, slot);
      await alex.until('a menu', () => alex.window);
      alex.closeWindow();
    }

    const from = alex.packets.length;
    await useSlot(alex, 8);
    await alex.hears(/now hidden/);
    await alex.packet('entity_destroy', from);
    assert.deepEqual(alex.received('player_remove', from), []);
    assert.match(await sam.ask('/help rules'), /Read the rules/);

    await server.command('gamemode creative Alex');
    const { items } = alex.received('window_items').findLast(({ windowId }) => windowId === 0);
    const before = alex.packets.length;
    alex.send('set_creative_slot', { slot: HOTBAR, item: alex.dialect.stack(0) });
    if (version === OLD) alex.send('set_creative_slot', { slot: 9, item: items[HOTBAR] });
    await alex.packet('window_items', before);
    assert.deepEqual(filled(), [0, 1, 7, 8]);
  },
  VERSIONS,
);

onEachVersion(
  'a reload brings a command and a server, to which a transfer leads while it is up',
  async (t, version) => {
    const [hub, survival] = await Promise.all([Server.start(t, { version }), Server.start(t, { version })]);
    const [alex, sam] = [await hub.join('Alex'), await survival.join('Sam')];
    let from = alex.packets.length;
    hub.write(LOBBY, `${LOOK}\nservers: { refresh: 1s, list: { survival: { address: '127.0.0.1:${survival.port}' } } }`);
    await hub.command('reload');
    assert.ok(commandForms(await alex.packet('declare_commands', from)).some((form) => /\blook\b/.test(form)));
    await looksUntil(alex, /Online 1/);

    alex.type('/servers');
    await alex.menu(27);
    await alex.click(11);
    if (version === OLD) await alex.hears(/cannot be sent to survival/);
    else assert.deepEqual(await alex.packet('transfer'), { host: '127.0.0.1', port: survival.port });

    sam.hangUp();
    await survival.stop();
    await looksUntil(alex, /Offline 0/);

    from = alex.packets.length;
    hub.write(LOBBY, '');
    await hub.command('reload');
    assert.ok(!commandForms(await alex.packet('declare_commands', from)).some((form) => /\blook\b/.test(form)));
  },
  VERSIONS,
);

onEachVersion(
  'a proxy is asked for the players of a server that has no address',
  async (t, version) => {
    const files = { [LOBBY]: `${LOOK}\nservers: { list: { survival: {} } }` };
    const server = await Server.start(t, { version, settings: { auth: 'bungeecord' }, files });
    const fakeHost = ['hub', '192.0.2.7', '0f1e2d3c4b5a49788695a4b3c2d1e0f9', '[]'].join('\0');
    const alex = await server.connect('Alex', { fakeHost }).joined();
    const question = () => alex.received('custom_payload').find(({ channel }) => channel === 'bungeecord:main');
    await alex.until('the question', question);
    assert.deepEqual([...question().data], [...javaString('PlayerCount'), ...javaString('survival')]);

    const data = Buffer.from([...javaString('PlayerCount'), ...javaString('Survival'), 0, 0, 1, 4]);
    alex.send('custom_payload', { channel: 'bungeecord:main', data });
    await looksUntil(alex, /Online 260/);
  },
  VERSIONS,
);
