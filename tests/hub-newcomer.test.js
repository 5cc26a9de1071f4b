// The shipped server, as someone meets it who knows no command.

import assert from 'node:assert/strict';

import { CHOICES, EMOTES, ONLY_WAVE, QUESTION_SIZE, prizes, quick } from './lib/crates.js';
import { Server } from './lib/server.js';
import { OLD, onEachVersion } from './lib/versions.js';

const COSMETICS = 7;

async function useTool(player, slot) {
  player.bot.setQuickBarSlot(slot);
  await player.ticks(6);
  player.bot.activateItem();
  await player.until('a menu', () => player.window);
}

async function press(player, name) {
  const slot = () => player.window?.slots.findIndex((item) => name.test(item?.name ?? ''));
  await player.until(`the button ${name}`, () => slot() >= 0);
  await player.click(slot());
}

onEachVersion(
  'a newcomer reaches a crate, their prize and another server without typing a command',
  async (t, version) => {
    const files = { ...quick(EMOTES), ...ONLY_WAVE };
    const server = await Server.start(t, { version, furnished: true, settings: { auth: 'bungeecord' }, files });
    const fakeHost = ['hub', '192.0.2.7', '0f1e2d3c4b5a49788695a4b3c2d1e0f9', '[]'].join('\0');
    const alex = await server.join('Alex', { fakeHost });

    // Their hand holds the compass, which must not answer this click too.
    await alex.lookAt(EMOTES.block);
    await alex.bot.activateBlock(alex.bot.blockAt(alex.bot.entity.position.clone().set(3, 66, 4)));
    alex.bot.activateItem();
    await alex.menu(QUESTION_SIZE);
    assert.match(alex.window.title, /Emote Crate/i);
    await alex.click(CHOICES[0]);
    assert.deepEqual(await prizes(alex, 1), [{ name: 'Wave', duplicate: false }]);
    alex.closeWindow();

    await useTool(alex, COSMETICS);
    await press(alex, /Emotes/i);
    const from = alex.packets.length;
    await press(alex, /^Wave/i);
    await alex.packet('camera', from);
    await alex.until('the emote to end', () => alex.received('camera', from).at(-1).cameraId === alex.id);

    await useTool(alex, 0);
    await press(alex, /Survival/);
    const isConnect = ({ data }) => data.toString() === '\0\x07Connect\0\x08survival';
    await alex.until('the request to the proxy', () => alex.received('custom_payload').some(isConnect));
    await server.assertAuditIsClean();
  },
  [OLD, '26.1'],
);
