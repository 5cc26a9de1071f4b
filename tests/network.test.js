// Two hubs on one PostgreSQL.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { Trial } from './kills/trial.js';
import { EMOTES, QUESTION_SIZE, prizes, prizesIn, quick } from './lib/crates.js';
import { HEAD } from './lib/items.js';
import { OPEN, page } from './lib/ports.js';
import { Cluster, PASSWORD, skipWithoutPostgres } from './lib/postgres.js';
import { Server } from './lib/server.js';
import { RconMock, SECRET_FILE, WebhookMock } from './lib/targets.js';
import { until } from './lib/wait.js';

const RACES = 500;
/** A race takes some eight ticks, so several players share them. With 1, one player runs all 500. */
const RACERS = Number(process.env.KEYFALL_RACERS ?? 10);

const SETTINGS = { 'view-distance': 2 };
const FILES = quick(EMOTES, { 'start-keys': 0, 'duplicate-refund': 0 });
const PLAIN = { settings: SETTINGS, files: FILES };

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const withReason = async (hub, name, reason) => (await hub.history(name)).filter((event) => event.reason === reason);

function showsKeys(client, count) {
  const label = () => client.labels[Object.values(EMOTES.block).join()];
  return client.until(`${count} keys on the label`, () => label()?.includes(`\n${count} key`));
}

/** Gives one key, and opens the crate over both connections once both hubs show it. Resolves with who won. */
async function race(seller, twins) {
  seller.type(`keys give ${twins[0].name} emotes 1`);
  await Promise.all(twins.map((twin) => showsKeys(twin, 1)));
  for (const twin of twins) {
    twin.chat = [];
    // Reading a label replays the packets, so the old texts go.
    twin.packets = twin.packets.filter(({ name }) => name === 'spawn_entity');
    twin.type(`${EMOTES.command} 1`);
  }
  const won = (twin) => prizesIn(twin.chat).length;
  const isOver = (twin) => won(twin) > 0 || twin.chat.some((line) => line.includes('That costs'));
  await Promise.all(twins.map((twin) => twin.until('a prize or a refusal', () => isOver(twin))));
  await Promise.all(twins.map((twin) => showsKeys(twin, 0)));
  return twins.map(won);
}

describe('a network', { skip: skipWithoutPostgres('network.test.js') }, () => {
  let cluster;
  before(async () => (cluster = await Cluster.create()));
  after(() => cluster?.remove());

  test('one key opened on both hubs at once gives one prize, 500 times over', async (t) => {
    const { east, west } = await cluster.network(t, PLAIN);
    const wins = [0, 0];
    const racer = async (index) => {
      const name = `Racer${index}`;
      const twins = await Promise.all([east.visit(t, name), west.visit(t, name)]);
      for (let round = 0; round < RACES / RACERS; round++) {
        const won = await race(round % 2 ? east : west, twins);
        assert.equal(won[0] + won[1], 1, `${name} won ${won} in round ${round}`);
        wins[won.indexOf(1)]++;
      }
      const openings = await withReason(east, name, 'open');
      assert.deepEqual(
        openings.map(({ keys, won, duplicates }) => [keys, won.length + duplicates.length]),
        times(RACES / RACERS, () => [-1, 1]),
      );
    };
    await Promise.all(times(RACERS, racer));
    t.diagnostic(`east won ${wins[0]} and west ${wins[1]}`);
    await west.assertAuditIsClean();
  });

  test('a limit for the whole server holds across hubs, and an open preview follows it', async (t) => {
    const rewards = { rare: { name: 'Rare', weight: 1000, money: 1, limit: { server: 7 } }, dull: { money: 1 } };
    const box = JSON.stringify({ crate: { 'start-keys': 4, 'spin-frames': 1, 'stagger-seconds': 0 }, rewards });
    const { east, west } = await cluster.network(t, { settings: SETTINGS, files: { 'config/crates/box.yml': box } });
    const [watcher, ...players] = await Promise.all(times(9, (n) => (n % 2 ? east : west).visit(t, `Player${n}`)));
    const chance = () => watcher.window?.slots.find((slot) => slot?.name === 'Rare')?.lore.at(-1);
    watcher.type('/crate box odds');
    const atFirst = await watcher.until('the preview', chance);

    const wins = (what) => players.flatMap(({ chat }) => chat).filter((line) => line.includes(`You won ${what}`)).length;
    for (const player of players) player.type('/crate box 4');
    await until('every prize', () => wins('') === 32);
    assert.equal(wins('Rare'), 7);
    const stats = JSON.parse((await west.cli('stats', 'box', '--json')).stdout);
    assert.equal(stats.rewards.find(({ id }) => id === 'rare').count, 7);
    await watcher.until('the preview to change', () => chance() !== atFirst);

    // Only the other hub's news can change it now.
    const soldOut = chance();
    const [, code] = /confirm (\d+)/.exec(await east.command('reset season box'));
    assert.match(await east.command(`reset confirm ${code}`), /The backup is .+data\/backups\/before-reset-/);
    await watcher.until(`the preview to leave "${soldOut}"`, () => chance() === atFirst);
    await east.assertAuditIsClean();
  });

  test('one ref sent to both hubs applies once, and a hub with a live id is refused', async (t) => {
    const { east, west, url } = await cluster.network(t, PLAIN);
    await east.visit(t, 'Alex');
    const gives = times(100, (n) => (n % 2 ? `keys give Alex emotes 1 ref:k${n}` : `eco give Alex 1 ref:m${n}`));
    const replies = await Promise.all([east.command(...gives), west.command(...gives.toReversed())]);
    assert.equal(replies.join('\n').match(/That ref was applied before/g).length, 100, replies.join('\n'));
    const { crates, balances } = await west.account('Alex');
    assert.deepEqual([crates.emotes.keys, balances.coins], [50, '50']);

    const twin = await Server.prepare(t, { settings: { 'server-id': 'West', storage: { url } } });
    twin.environment.KEYFALL_STORAGE_PASSWORD = 'not the password';
    const wrong = await twin.cli('run');
    assert.match(wrong.stderr, /password authentication failed/);
    twin.environment = west.environment;
    const { code, stderr } = await twin.cli('run');
    assert.equal(code, 1);
    assert.match(stderr, /another server is running on .+ as "west"; give each server its own server-id/);
    assert.ok(!stderr.includes(PASSWORD) && !wrong.stderr.includes('not the password'));
  });

  test('labels, menus, ranks, trims, deliveries and bans follow the other hub, and inventories stay apart', async (t) => {
    const { east, west } = await cluster.network(t, PLAIN);
    const alex = await west.join('Alex');
    alex.type(EMOTES.command);
    await alex.menu(QUESTION_SIZE);
    await east.command('keys give Alex emotes 9');
    await showsKeys(alex, 9);
    await alex.until('the menu to follow', () => alex.window.slots.some((slot) => slot?.name === '9 keys'));
    alex.closeWindow();

    await east.command('rank add Alex moderator', 'give Alex diamond 3');
    await alex.until('the rank', () => JSON.stringify(alex.received('declare_commands').at(-1)).includes('"banlist"'));
    const diamonds = (player) => player.bot.inventory.items().filter(({ name }) => name === 'diamond').length;
    await alex.until('the diamonds', () => diamonds(alex) === 1);

    await west.command('keys take Alex emotes 5', 'armortrimsadmin set Alex tide/gold');
    const hopped = await east.join('Alex');
    assert.match(hopped.labels['3,66,4'], /\n4 keys/);
    assert.equal(diamonds(hopped), 0);
    await hopped.until('the trim', () => hopped.inventory.slots[HEAD]?.tag.Trim?.pattern === 'minecraft:tide');

    await east.command('ban Alex Cheating');
    assert.match(await alex.kicked(), /Cheating/);
  });

  test('while the database is away players stay, a give waits, and then all recovers by itself', async (t) => {
    const { east, west, url } = await cluster.network(t, { settings: { ...SETTINGS, metrics: OPEN }, files: FILES });
    const alex = await west.join('Alex');
    await west.command('keys give Alex emotes 2');
    // No notice tells of this, so only reading everything again can.
    await cluster.query(url, `INSERT INTO operators (holder) VALUES ('${alex.wire.uuid}')`);
    const isHealthy = async (hub) => (await page(hub, '/healthz')).status === 200;

    await cluster.kill();
    await until('both hubs to say so', async () => !(await isHealthy(east)) && !(await isHealthy(west)));
    assert.match((await page(west, '/healthz')).text, /storage/);
    assert.match(await alex.ask(`${EMOTES.command} 1`), /cannot open just now\. You keep your keys/);
    assert.match(await east.command('keys give Alex emotes 5'), /is saved and will be applied/);
    assert.match(await east.connect('Sam').kicked(), /cannot be loaded just now/);
    assert.equal((await east.cli('audit')).code, 1);

    await cluster.start();
    await until('both hubs to recover', async () => (await isHealthy(east)) && isHealthy(west));
    await alex.until('the refresh', () => JSON.stringify(alex.received('declare_commands').at(-1)).includes('"stop"'));
    await east.command('keys give Alex emotes 1');
    await showsKeys(alex, 8);
    alex.type(`${EMOTES.command} 1`);
    await prizes(alex, 1);
    assert.equal((await east.account('Alex')).crates.emotes.keys, 7);
  });

  test('either hub killed, and PostgreSQL killed, under load: nothing acknowledged is lost', async (t) => {
    const trials = await Trial.beginOnNetwork(t, 'network', cluster);
    /** Resolves once each hub's players have been shown another opening. */
    const busy = (...among) => {
      const shown = ({ customers }) => customers.flatMap(({ openings }) => openings).filter((it) => it.shown).length;
      const earlier = among.map(shown);
      return until('openings', () => among.every((trial, index) => shown(trial) > earlier[index]));
    };
    const round = async (moments) => {
      await Promise.all(trials.map((trial, index) => trial.playUntil(moments[index])));
      assert.deepEqual(await Promise.all(trials.map((trial) => trial.restart())), [[], []]);
    };
    for (const survivor of trials) {
      const first = sleep(1000).then(() => busy(...trials));
      await round(trials.map((trial) => (trial === survivor ? first.then(() => busy(survivor)) : first)));
    }
    const outages = async () => {
      for (let outage = 0; outage < 2; outage++) {
        await busy(...trials);
        await cluster.kill();
        await sleep(300);
        await cluster.start();
      }
      await busy(...trials);
    };
    await round(Array(2).fill(outages()));
    for (const { figures } of trials) t.diagnostic(JSON.stringify(figures));
  });

  test('each waiting prize is handed over by one hub, to its target or to a player who is on both', async (t) => {
    const [survival, site] = [await RconMock.start(t), await WebhookMock.start(t)];
    const lines = ['@survival pay %site%', '@site pay %site%', 'say paid %site%', 'give %player% emerald'];
    const targets = { survival: survival.settings, site: site.settings };
    const settings = { ...SETTINGS, targets, votifier: { rewards: { default: lines } } };
    const { east, west } = await cluster.network(t, { settings, files: SECRET_FILE });
    const twins = await Promise.all([east.visit(t, 'Alex'), west.visit(t, 'Alex')]);
    const sites = times(20, (n) => `site${n}`).sort();
    const votes = sites.map((name) => `vote test Alex ${name}`);
    await Promise.all([east.command(...votes.slice(0, 10)), west.command(...votes.slice(10))]);
    await until('an empty queue', async () => /No deliveries/.test(await west.command('deliveries list')));
    await Promise.all(twins.map((twin) => twin.ticks()));

    const named = (texts) => texts.flatMap((text) => /pa(?:y|id) (site\d+)/.exec(text)?.[1] ?? []).sort();
    assert.deepEqual(named(survival.received), sites);
    assert.deepEqual(named(site.received.map(({ command }) => command)), sites);
    assert.deepEqual(named(twins.flatMap(({ chat }) => chat)), sites);
    const carried = twins.flatMap(({ inventory }) => inventory.slots).reduce((sum, held) => sum + (held?.count ?? 0), 0);
    assert.equal(carried, 20);
    await east.assertAuditIsClean();
  });

  test('migrate moves the books to PostgreSQL and back, and a backup of it can be restored', async (t) => {
    const server = await Server.start(t, PLAIN);
    const use = (storage, more) => {
      const settings = { bind: '127.0.0.1:0', auth: 'offline', storage, ...more };
      server.write('config/server.yml', JSON.stringify(settings));
    };
    const books = () => Promise.all([server.account('Alex'), server.history('Alex')]);
    const migrate = async (...args) => {
      const { code, stdout, stderr } = await server.cli('migrate', ...args);
      assert.equal(code, 0, stderr);
      assert.match(stderr, /Auditing the source.*Copying ledger.*Auditing the copy/s);
      assert.match(stdout, /The source adds up: 1 account.*The copy adds up: 1 account/s);
      return stdout;
    };
    const play = async () => {
      const alex = await server.visit(t, 'Alex');
      await server.command('keys give Alex emotes 3', 'keys item Alex emotes 2', 'eco give Alex 5 ref:once');
      alex.type(`${EMOTES.command} 2`);
      await prizes(alex, 2);
      return alex;
    };
    const url = await cluster.database();
    const withPassword = `${url.replace('@', `:${encodeURIComponent(PASSWORD)}@`)}?sslmode=disable`;
    await play();
    assert.match((await server.cli('migrate', '--to', withPassword)).stderr, /another Keyfall server is running/);
    await server.stop();
    // The password in the URL must win over the one that the server has.
    server.environment.KEYFALL_STORAGE_PASSWORD = 'for another database';

    const inSqlite = await books();
    assert.ok((await migrate('--to', withPassword)).includes(`storage:\n  url: "${url}?sslmode=disable"\n`));
    assert.match((await server.cli('migrate', '--to', withPassword)).stderr, /is not empty/);
    delete server.environment.KEYFALL_STORAGE_PASSWORD;
    server.write('db.secret', PASSWORD);
    use({ url, 'password-file': 'db.secret' }, { backups: { every: '1s', keep: 1 } });
    assert.deepEqual(await books(), inSqlite);
    await server.start();
    const alex = await play();
    await alex.until('all four key items', () => alex.inventory.slots.some((held) => held?.count === 4));
    await server.logged(/Backed the database up to .+data\/backups\/scheduled-/);
    assert.equal((await server.cli('backup', 'copy.db')).code, 0);
    await server.stop();
    assert.equal(readdirSync(join(server.folder, 'data/backups')).length, 1);

    const inPostgres = await books();
    assert.deepEqual([inPostgres[0].crates.emotes.keys, inPostgres[0].balances.coins], [2, '5']);
    assert.match(await migrate('--to', 'sqlite:data/back.db'), /url: "sqlite:data\/back.db"/);
    use({ url: 'sqlite:data/back.db' });
    assert.deepEqual(await books(), inPostgres);

    const restored = await cluster.database();
    use({ url: restored, 'password-file': 'db.secret' });
    assert.match(await migrate('--from', 'sqlite:copy.db', '--to', restored), /names the copy already/);
    assert.deepEqual(await books(), inPostgres);
  });

  test('an import reaches a player on a hub that is running', async (t) => {
    const { east, west } = await cluster.hubs(t, PLAIN);
    assert.match((await east.cli('audit')).stderr, /there is no database at postgres:\/\/keyfall@127/);
    await west.start();
    const alex = await west.visit(t, 'Alex');
    east.write('old.csv', `plugin,uuid,keys,unlocked\nExyliaEmotes,${alex.wire.uuid},6,wave\n`);
    const { code, stderr } = await east.cli('import', 'exylia', 'old.csv');
    assert.equal(code, 0, stderr);
    await showsKeys(alex, 6);
  });
});
