// Holograms and NPCs.

import assert from 'node:assert/strict';

import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const LOBBY = `# The guide
npcs:
  placed:
    guide: # keep me
      at: 0.5, 65, -2.5
      holds: COMPASS
      skin: { value: e30=, signature: c2lnbmVk }
      text: Ask me, %player%
      actions: [keyfall:servers]
`;
const [USE, USE_AT] = [0, 2];

onEachVersion('an NPC has a skin, looks at the player and opens a menu, and an op places a hologram', async (t, version) => {
  const server = await Server.start(t, { version, files: { 'config/lobby.yml': LOBBY } });
  const alex = await server.join('Alex');
  const isNpc = (entity) => entity.type === 'player' && entity.username.startsWith('#');
  const npc = await alex.until('the NPC', () => Object.values(alex.bot.entities).find(isNpc));
  const reads = (text) => JSON.stringify(alex.labels).includes(text);
  await alex.until('its text', () => reads('Ask me, Alex'));

  const profile = alex.received('player_info').flatMap(({ data }) => data).find(({ uuid }) => uuid === npc.uuid);
  assert.deepEqual(profile.player.properties, [{ name: 'textures', value: 'e30=', signature: 'c2lnbmVk' }]);
  assert.ok(!profile.listed);
  const { equipments } = alex.received('entity_equipment').find(({ entityId }) => entityId === npc.id);
  assert.equal(alex.dialect.item(equipments.at(-1).item).material, 'compass');

  await server.command('tp Alex -1.5 65 -2.5');
  const head = () => alex.received('entity_head_rotation').findLast(({ entityId }) => entityId === npc.id);
  await alex.until('the NPC to look west', () => Math.abs(head().headYaw - 64) <= 1);

  const from = alex.packets.length;
  alex.send('use_entity', { target: npc.id, mouse: USE_AT, x: 0, y: 1, z: 0, hand: 0, sneaking: false });
  alex.send('use_entity', { target: npc.id, mouse: USE, hand: 0, sneaking: false });
  await alex.packet('open_window', from);
  await alex.ticks();
  assert.equal(alex.received('open_window', from).length, 1);
  alex.closeWindow();

  await server.command('op Alex');
  assert.match(await alex.ask('/hologram create sign &6Hi %player%'), /sign now stands here/);
  await alex.until('the hologram', () => reads('Hi Alex'));
  assert.match(await alex.ask('/npc remove guide'), /guide is removed/);
  await alex.until('the NPC to go', () => !alex.bot.entities[npc.id]);
  assert.match(await server.read('config/lobby.yml'), /^# The guide\n[^]*# keep me\n[^]*at: "-1.5, 66.5, -2.5"/);
});
