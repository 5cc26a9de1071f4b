// The hub's chat, as players read it.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { Cluster, skipWithoutPostgres } from './lib/postgres.js';
import { Server } from './lib/server.js';
import { OLD, onEachVersion } from './lib/versions.js';

const LOBBY = `
ranks: { groups: { vip: { prefix: '&6[VIP]', color: gold } } }
chat: { format: '%rank_prefix%%rank_color%%player%: &f%message%', block-repeats: 1m }
chat-filter: { words: [toast] }
join-messages: { join: '%player% came', quit: '%player% went' }
`;
const OPTIONS = { settings: { 'view-distance': 2 }, files: { 'config/lobby.yml': LOBBY } };
const MARKUP = '%online% <red>a &cb {primary}c';

onEachVersion(
  'players chat with ranks, write in private, and are moderated',
  async (t, version) => {
    const server = await Server.start(t, { ...OPTIONS, version });
    const alex = await server.visit(t, 'Alex');
    const sam = await server.visit(t, 'Sam');
    await alex.hears(/^Sam came$/);

    await server.command('rank add Alex vip');
    assert.equal(await alex.ask(MARKUP), `[VIP] Alex: ${MARKUP}`);
    assert.match(await alex.ask(MARKUP), /just said that/);
    assert.match(await alex.ask('t0ast'), /not allowed/);
    assert.match(await alex.ask('join other.net'), /not allowed/);
    await alex.ask('/msg Sam psst');
    await sam.hears(/^\[Alex » you\] psst$/);
    await sam.ask('/r yes');
    await alex.hears(/^\[Sam » you\] yes$/);

    await server.command('broadcast &cBig <bold>sale');
    await alex.hears(/^Big sale$/);
    assert.match(JSON.stringify(alex.received('system_chat').at(-1)), /#ff5555/);

    for (const [command, notice, refusal] of [
      ['chat slow 1h', /slow mode on/, /in slow mode/],
      ['chat lock', /locked the chat/, /Chat is locked/],
      ['mute Alex 1h spam', /You are muted/, /You are muted for .* spam/],
    ]) {
      await server.command(command);
      await alex.hears(notice);
      assert.match(await alex.ask('unheard'), refusal);
    }
    await server.command('chat clear');
    await sam.hears(/cleared the chat/);
    assert.doesNotMatch(sam.chat.join('\n'), /unheard|t0ast|other\.net/);

    sam.hangUp();
    await alex.hears(/^Sam went$/);
    server.write('config/lobby.yml', "announcements: { every: 1s, messages: ['A tip for %player%'] }");
    await server.command('reload');
    await alex.hears(/^A tip for Alex$/);
  },
  [OLD, '26.1'],
);

/** Has a player write to themselves until the answer matches, since one hub hears of another's commit a moment later. */
async function comesToRead(client, pattern) {
  for (let tries = 0; !pattern.test(await client.ask(`/msg ${client.name} line ${tries}`)); tries++) {
    assert.ok(tries < 30, `never read ${pattern}`);
    await client.ticks(5);
  }
}

describe('chat on a network', { skip: skipWithoutPostgres('hub-chat.test.js') }, () => {
  let cluster;
  before(async () => (cluster = await Cluster.create()));
  after(() => cluster?.remove());

  test('a mute from one hub holds on the other, and over its restart', async (t) => {
    const { east, west } = await cluster.network(t, OPTIONS);
    const alex = await west.visit(t, 'Alex');
    await east.command('mute Alex 1h spam');
    await comesToRead(alex, /You are muted for .* spam/);

    await west.restart();
    const again = await west.visit(t, 'Alex', { version: '26.1' });
    assert.match(await again.ask('hello'), /You are muted/);
    await east.command('unmute Alex');
    await comesToRead(again, /You » Alex/);

    const reasons = (await west.history('Alex')).map(({ reason }) => reason);
    assert.deepEqual(reasons.slice(-2), ['mute', 'unmute']);
    await east.assertAuditIsClean();
  });
});
