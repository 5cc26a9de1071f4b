// Dailies and vote parties across hubs, and what Discord is told.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { Cluster, skipWithoutPostgres } from './lib/postgres.js';
import { Server } from './lib/server.js';
import { DiscordMock, RconMock, SECRET_FILE } from './lib/targets.js';
import { until } from './lib/wait.js';

const GOLD = {
  crate: { name: 'Gold *Crate*', 'spin-frames': 1, tiers: { legendary: { chance: 1 } } },
  rewards: { crown: { name: '@everyone Crown', tier: 'legendary', items: ['GOLDEN_HELMET'] } },
};
const NEWS = { wins: 'news', purchases: 'news', faults: 'news', tiers: ['legendary'] };

const hears = (player, pattern) => player.until(`${pattern}`, () => player.chat.some((line) => pattern.test(line)));

function withDiscord(discord, { targets, ...settings } = {}, rewards = {}) {
  return {
    settings: { ...settings, targets: { news: discord.settings, ...targets } },
    files: {
      ...discord.files,
      ...SECRET_FILE,
      'config/crates/gold.yml': JSON.stringify(GOLD),
      'config/rewards.yml': JSON.stringify({ 'key-shop': { gold: { price: 5 } }, discord: NEWS, ...rewards }),
    },
  };
}

describe('rewards', { concurrency: true }, () => {
  test('Discord hears of a purchase and a rare win in harmless text, after the pause that it asks for', async (t) => {
    const discord = await DiscordMock.start(t);
    discord.statuses = [429];
    const server = await Server.start(t, withDiscord(discord));
    const alex = await server.join('_Alex_');
    await server.command('eco give _Alex_ 5');
    alex.type('/keys buy gold');
    await hears(alex, /You bought 1/);
    alex.type('/crate gold 1');

    const posts = await discord.gets(2);
    assert.deepEqual(posts.map(({ content }) => content).sort(), [
      String.raw`:coin: **\_Alex\_** bought 1 Gold \*Crate\* key.`,
      String.raw`:tada: **\_Alex\_** won **\@everyone Crown** in the Gold \*Crate\*!`,
    ]);
    for (const post of posts) assert.deepEqual(post.allowed_mentions, { parse: [] });
    assert.ok(discord.attempts[1] - discord.attempts[0] > 1900, 'the usual pause would be one second');
    assert.ok(!(await server.history('_Alex_')).some(({ reason }) => reason === 'delivered'));
    assert.doesNotMatch(server.run.stderr.join('\n'), new RegExp(DiscordMock.TOKEN));
    await server.assertAuditIsClean();
  });

  test('a failed delivery is reported once, even if Discord refuses that report', async (t) => {
    const [discord, survival] = await Promise.all([DiscordMock.start(t), RconMock.start(t)]);
    [discord.statuses, survival.reply] = [[400], () => 'Error: no such kit'];
    const votifier = { rewards: { default: ['@survival kit %player%'] } };
    const server = await Server.start(t, withDiscord(discord, { targets: { survival: survival.settings }, votifier }));
    await server.command('vote test Sam one');
    await server.logged(/was refused by news/);
    await server.assertAuditIsClean();
    await server.command('vote test Sam two');
    const [{ content }] = await discord.gets(1);
    assert.match(content, /2 deliveries wait for an admin/);
    assert.equal(discord.attempts.length, 2);
  });

  test('a failed backup reaches Discord', async (t) => {
    const discord = await DiscordMock.start(t);
    const options = withDiscord(discord, { backups: { every: '1s' } });
    await Server.start(t, { ...options, files: { ...options.files, 'data/backups': 'in the way' } });
    assert.match((await discord.gets(1))[0].content, /\*\*backup\*\* failed/);
  });

  test('a vote link can be clicked', async (t) => {
    const votes = { links: [{ name: 'List', url: 'https://example.org/vote?id=1' }] };
    const server = await Server.start(t, { files: { 'config/rewards.yml': JSON.stringify({ votes }) } });
    const alex = await server.join('Alex');
    const lines = [];
    alex.bot.on('message', (line) => lines.push(JSON.stringify(line.json)));
    alex.type('/vote');
    await until('the link', () => lines.some((line) => line.includes('open_url')));
    assert.ok(lines.some((line) => line.includes('"value":"https://example.org/vote?id=1"')));
  });

  describe('on a network', { skip: skipWithoutPostgres('rewards.test.js') }, () => {
    let cluster;
    before(async () => (cluster = await Cluster.create()));
    after(() => cluster?.remove());

    test('two hubs that race pay one daily, throw one party and post one message', async (t) => {
      const discord = await DiscordMock.start(t);
      const rewards = { daily: { days: [{ money: 5 }] }, votes: { party: { goal: 4, keys: { charms: 1 } } } };
      const { east, west } = await cluster.network(t, withDiscord(discord, { 'view-distance': 2 }, rewards));
      const names = ['Alex', 'Sam', 'Kai', 'Noor'];
      const race = async (name) => {
        const twins = await Promise.all([east, west].map((hub) => hub.connect(name).joined()));
        for (const twin of twins) twin.type('/daily claim');
        await Promise.all(twins.map((twin) => hears(twin, /Day 1|The next is ready/)));
        assert.equal(twins.flatMap(({ chat }) => chat).filter((line) => /Day 1/.test(line)).length, 1);
        return twins;
      };
      const players = await Promise.all(names.map(race));
      names.forEach((name, index) => [east, west][index % 2].type(`vote test ${name}`));
      await Promise.all(players.flat().map((twin) => hears(twin, /Vote party!/)));
      await until('the prizes', () => players.every((twins) => twins.some(({ chat }) => /You helped/.test(chat.join()))));
      for (const name of names) {
        const { balances, crates } = await east.account(name);
        assert.deepEqual([Number(balances.coins), crates.charms.keys], [5, 1]);
      }

      players[0][0].type('/keys buy gold');
      await discord.gets(1);
      assert.match(await west.command('top votes'), /4\. \w+ 1/);
      assert.match(await west.command('top openings all', 'top collections month'), /nobody yet[^]*nobody yet/);
      await east.assertAuditIsClean();
      assert.equal(discord.received.length, 1);
    });
  });
});
