// The sidebar, the tab list, the boss bar and the look of names.

import assert from 'node:assert/strict';

import { Server } from './lib/server.js';
import { plain } from './lib/text.js';
import { onEachVersion } from './lib/versions.js';

const LOBBY = `
sidebar: { title: '&6Hub', lines: ['%player%', 'Online: %online%', 'Gone: %of_no_plugin%'] }
tab-list: { header: 'Hello %player%', footer: '%online% here' }
boss-bar: { color: green, progress: 0.5, messages: ['Welcome %player%'] }
names: { tab-list: '[Tab] %player%', name-tag: '[Tag] &6%player%' }
`;

/** Each text that a line of the sidebar was given. 1.20.1 has it as the prefix of a team. */
function lines(client, from) {
  if (client.dialect.isModern) return client.received('scoreboard_score', from).map((it) => plain(it.display_name));
  const changes = client.received('teams', from).filter(({ mode }) => mode === 2);
  return changes.map(({ prefix }) => plain(prefix));
}

onEachVersion('the boards show each player their values, send what changes, and go at a reload', async (t, version) => {
  const server = await Server.start(t, { version, files: { 'config/lobby.yml': LOBBY } });
  const alex = await server.join('Alex');
  const objective = await alex.packet('scoreboard_objective');
  assert.equal(plain(objective.displayText), 'Hub');
  assert.equal(objective.number_format, alex.dialect.isModern ? 0 : undefined);
  assert.equal((await alex.packet('scoreboard_display_objective')).position, 1);
  assert.deepEqual(lines(alex), ['Online: 1', 'Alex']);
  const { title, health, color } = await alex.packet('boss_bar');
  assert.deepEqual([plain(title), health, color], ['Welcome Alex', 0.5, 3]);

  const from = alex.packets.length;
  await server.visit(t, 'Sam');
  const { header, footer } = await alex.packet('playerlist_header', from);
  assert.deepEqual([plain(header), plain(footer)], ['Hello Alex', '2 here']);
  assert.deepEqual(lines(alex, from), ['Online: 2']);
  assert.deepEqual([...alex.received('boss_bar', from), ...alex.received('scoreboard_objective', from)], []);

  const team = await alex.until('a name tag', () => alex.received('teams').find((it) => it.players?.[0] === 'Sam'));
  assert.deepEqual([plain(team.prefix), team.formatting], ['[Tag] ', 6]);
  const listed = () => alex.bot.players.Sam.displayName.toString();
  await alex.until('a name in the tab list', () => listed() === '[Tab] Sam');

  const before = alex.packets.length;
  server.write('config/lobby.yml', '');
  await server.command('reload');
  assert.equal((await alex.packet('scoreboard_objective', before)).action, 1);
  assert.equal((await alex.packet('boss_bar', before)).action, 1);
  await alex.until('the name tag to go', () => alex.received('teams', before).some((it) => it.team === team.team));
});
