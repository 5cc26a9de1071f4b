// Made 0.1.0.tar.gz: plays on a server of release 0.1.0 (commit 01dfdde), and packs its folder with what that release
// printed of it. The archive stands for what owners have on disk, so it is never made again with a later binary.
//
// It ran beside the `tests/lib` of that commit, as: KEYFALL_BIN=/path/to/that/keyfall node upgrade/make.js

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { EMOTES, SPAWN } from '../lib/crates.js';
import { HOTBAR, dropOne, select, settled, standAt } from '../lib/items.js';
import { OPEN, rcon, vote } from '../lib/ports.js';
import { Cluster, PASSWORD } from '../lib/postgres.js';
import { Server, withValues } from '../lib/server.js';
import { RconMock, SECRET_FILE, WebhookMock } from '../lib/targets.js';
import { until } from '../lib/wait.js';
import { ARCHIVE, CHEST, IMPORTS, carriedBy, print, press } from './release.js';

const DECADES = '20000d';

const GOLD_CRATE = `# An owner's crate.
crate:
  name: Gold Crate
  spin-frames: 1
  stagger-seconds: 0.1
  tiers:
    common: { name: Common, chance: 85, priority: 1 }
    rare: { name: Rare, chance: 15, priority: 2 }
  pity: { tier: rare, within: 20 }
  milestones:
    - { at: 2, reward: welcome }
items:
  blade: { material: GOLDEN_SWORD, name: '&6Sunblade', enchantments: { sharpness: 2 } }
rewards:
  purse: { name: A full purse, icon: GOLD_NUGGET, tier: common, weight: 3, money: 12.5 }
  snack: { name: A snack, tier: common, items: ['COOKIE 2-4'] }
  key: { name: An emote key, tier: rare, keys: { emotes: 1 } }
  crown: { name: The crown, tier: rare, items: ['GOLDEN_HELMET'], limit: { server: 5 } }
  welcome:
    name: A welcome
    tier: rare
    weight: 0
    items: ['item:blade']
    commands: ['say %player% found the Sunblade!']
`;

const FILES = {
  ...SECRET_FILE,
  'config/crates/gold.yml': GOLD_CRATE,
  'config/loot/chests.yml': (text) => text.replace('cooldown: 30m', 'cooldown: once').replace('COMMAND 5', 'COMMAND 100'),
  'old/exylia.csv': `plugin,uuid,keys,unlocked
ExyliaEmotes,00000000-0000-3000-8000-00000000000a,6,"wave,bow,retired-emote"
ExyliaArmorTrims,00000000-0000-3000-8000-00000000000a,2,pattern:coast
`,
  'old/CrazyCrates/crates/Farm.yml': `Crate:
  Name: '&aFarm'
  Prizes:
    hay: { DisplayName: Hay, DisplayItem: HAY_BLOCK, Weight: 9, Items: ['Item:HAY_BLOCK, Amount:3'] }
    hoe: { DisplayName: Golden Hoe, DisplayItem: GOLDEN_HOE, Weight: 1, Items: ['Item:GOLDEN_HOE'] }
`,
  'old/CrazyCrates/data.yml': `Players:
  00000000-0000-3000-8000-00000000000a: { Name: Elder, Farm: 3 }
Offline-Players:
  newcomer: { Farm: 2 }
`,
};

const VOTE_REWARDS = {
  default: ['emotesadmin keys give %player% 1'],
  'later.example': ['say Welcome back, %player%', 'keys give %player% vote 2 ref:vote-bonus'],
  'failing.example': ['eco take %player% 999999', '@survival typo', '@survival crash'],
  'outgoing.example': ['@site points %player% 10', '@site points %player% 20'],
};

/** Sent before Sam and Newcomer have joined. Newcomer never does. */
const EARLY_ORDERS = [
  'keys give Sam armortrims 4 ref:early-keys',
  `rank add Sam vip ${DECADES} ref:early-rank`,
  'keys give Newcomer emotes 3 ref:held-keys',
  'keys item Newcomer gold 2 ref:held-key-items',
  'eco give Newcomer 40 ref:held-money',
  `rank add Newcomer vip ${DECADES} ref:held-rank`,
];

const ORDERS = [
  'keys give Alex emotes 9 ref:Order-1',
  'emotesadmin keys give Alex 2 ref:order-2',
  'keys give Alex gold 8 ref:order-3',
  'keys item Alex emotes 5 ref:order-4',
  'armortrimsadmin item key Alex 2 ref:order-5',
  'eco give Alex 5000.25 ref:order-6',
  'eco give Alex 30 gems ref:order-7',
  'eco take Alex 5 gems ref:take-1',
  'eco set Sam 75 ref:set-1',
  'rank add Alex vip 10000d ref:order-8',
  'rank add Alex vip 10000d ref:order-9',
  'rank add Sam moderator ref:order-10',
  `perm add Alex exyliaarmortrims.pattern.* ${DECADES} ref:order-11`,
  'perm add Sam -exyliaemotes.buy ref:order-12',
  'keys giveall vote 2 ref:launch-party',
  'keys give Kai emotes 7 ref:charged-back',
  'keys item Kai emotes 2 ref:order-13',
];

/** Runs console lines, none of which may be refused. */
async function run(server, ...lines) {
  const replies = await server.command(...lines);
  assert.doesNotMatch(replies, /^Error/m);
  return replies;
}

async function goTo(server, player, x, z) {
  await run(server, `tp ${player.name} ${x} 65 ${z}`);
  await player.arrivesAt({ x, y: 65, z });
}

function hold(player, isWanted) {
  const slot = player.inventory.slots.slice(HOTBAR, HOTBAR + 9).findIndex((held) => held && isWanted(held));
  assert.ok(slot >= 0, `${player.name} has no such item`);
  select(player, slot);
}

async function open(player, count, start) {
  const from = player.chat.length;
  start();
  const told = () => player.chat.slice(from).filter((line) => /You (won|already)/.test(line));
  await player.until(`${count} prizes`, () => told().length >= count);
  player.closeWindow();
  await player.ticks(30);
}

async function useKeys(server, { alex, sam, kai }) {
  const isEmoteKey = ({ name }) => name === 'Emote Crate Key';
  await settled(alex);
  hold(alex, isEmoteKey);
  await open(alex, 1, () => alex.rightClick(EMOTES.block));
  for (const crate of ['emotes', 'gold', 'vote']) await open(alex, 2, () => alex.type(`/crate ${crate} 2`));
  await open(sam, 2, () => sam.type('/armortrim crate 2'));

  const [batch] = /[0-9a-f]{16}/.exec(await run(server, 'batch list Kai emotes'));
  await run(server, `batch reissue ${batch}`, 'revoke charged-back');
  hold(kai, isEmoteKey);
  kai.rightClick(EMOTES.block);
  await settled(kai);
  await run(server, 'give Sam tripwire_hook{PublicBukkitValues:{"exyliaemotes:crate_key":1b}} 2');
  await settled(sam);
  hold(sam, ({ material }) => material === 'tripwire_hook');
  await open(sam, 1, () => sam.rightClick(EMOTES.block));
}

async function dressUp(server, alex) {
  await run(
    server,
    ...['pattern:tide', 'material:gold'].map((half) => `armortrimsadmin unlocks grant Alex ${half}`),
    'emotesadmin unlocks grant Alex salute',
    'armortrimsadmin set Alex tide/gold',
    'armortrimsadmin give Alex tide/gold 2',
    'armortrimsadmin remover Alex',
    'charmsadmin give Alex reed-ring',
    'charmsadmin give Alex gull-feather 2',
    'give Alex diamond_sword{Damage:3}',
  );
  await alex.ask('/emote favourite salute');
  alex.type('/armortrim buy material:copper');
  await alex.menu(27);
  await alex.click(11);
  await alex.hears(/bought/);
  alex.type('/character');
  for (const name of ['Dice', 'Roll scores', 'Create character', 'Reed Ring']) await press(alex, name);
  await alex.ticks(6);
  alex.closeWindow();
}

async function earn(server, alex, sam) {
  await goTo(server, alex, 14.5, 0.5);
  alex.rightClick(CHEST);
  await alex.menu(27);
  alex.closeWindow();

  await goTo(server, sam, 0.5, -13.5);
  const pickaxe = () => sam.inventory.slots.findIndex((held) => held?.tag.CanDestroy);
  await sam.until('a pickaxe', () => pickaxe() >= 0 && sam.bot.entity.onGround);
  sam.bot.setQuickBarSlot(pickaxe() - HOTBAR);
  for (const x of [0, 1]) await sam.bot.dig(sam.bot.blockAt(sam.bot.entity.position.clone().set(x, 66, -16)), true);
  await sam.ticks(70);
}

/** Leaves a delivery in every state that a stopped server can have. */
async function leaveDeliveries(server, { alex, kai }) {
  const lists = (pattern) => until(`${pattern}`, async () => pattern.test(await server.command('deliveries of Alex')));
  await vote(server, 'Alex', { site: 'failing.example' });
  await lists(/crash may have arrived/);
  await vote(server, 'Alex', { site: 'outgoing.example' });
  await lists(/answered 503/);

  kai.hangUp();
  await until('Kai to leave', async () => !/Kai/.test(await server.command('list')));
  await run(server, 'give Kai emerald 3', 'keys item Kai vote 1');
  await vote(server, 'Kai', { site: 'later.example' });

  await goTo(server, alex, SPAWN.x, SPAWN.z);
  await settled(alex);
  hold(alex, ({ name }) => name === 'Emote Crate Key');
  standAt(alex, SPAWN);
  dropOne(alex);
  await lists(/on the ground/);
  await goTo(server, alex, 14.5, 0.5);
  await settled(alex);
}

async function dumpAsPostgres(t, server) {
  const cluster = await Cluster.create();
  t.after(() => cluster.remove());
  const url = await cluster.database();
  server.environment.KEYFALL_STORAGE_PASSWORD = PASSWORD;
  const { code, stderr } = await server.cli('migrate', '--to', url);
  assert.equal(code, 0, stderr);
  // Without psql's own commands, the dump is plain SQL that any version reads.
  const dump = execFileSync('pg_dump', ['--no-owner', '--inserts', url], { env: { ...process.env, PGPASSWORD: PASSWORD } });
  server.write('postgres.sql', dump.toString().replace(/^(\\.*|SET .*|--.*)\n/gm, ''));
}

test('a server of the release is played on, and packed', async (t) => {
  const [survival, site] = [await RconMock.start(t), await WebhookMock.start(t)];
  survival.reply = (command) => (command === 'crash' ? null : 'Unknown or incomplete command');
  site.status = 503;
  const server = await Server.prepare(t, { files: FILES });
  rmSync(join(server.folder, 'config/server.yml'));
  await server.cli('init');
  const edit = withValues({
    auth: 'offline',
    rcon: { ...OPEN, password: 'for the tests', 'give-password': 'for their store' },
    votifier: { ...OPEN, rewards: VOTE_REWARDS },
    targets: { survival: survival.settings, site: site.settings },
  });
  server.write('config/server.yml', edit(server.read('config/server.yml').replace('0.0.0.0:25565', '127.0.0.1:0')));
  for (const words of [...IMPORTS, ['check', '--strict']]) {
    const { code, stderr } = await server.cli(...words);
    assert.equal(code, 0, stderr);
  }

  await server.start();
  const store = await rcon(t, server, 'for the tests');
  for (const line of EARLY_ORDERS) assert.equal(await store.send(line), 'OK', line);
  await run(server, 'give Newcomer cake', 'emotesadmin unlocks grant Newcomer bow', 'op Owner');
  await vote(server, 'Newcomer', { site: 'list.example' });
  const [alex, sam, kai] = [await server.join('Alex'), await server.connect('Sam').joined(), await server.join('Kai')];
  for (const line of ORDERS) assert.equal(await store.send(line), 'OK', line);
  await vote(server, 'Alex', { protocol: 'v1', site: 'old.example' });
  await run(server, 'keys take Alex emotes 1', 'keys set Kai charms 4', 'op Kai');

  await useKeys(server, { alex, sam, kai });
  await dressUp(server, alex);
  const miner = await server.join('Sam');
  await earn(server, alex, miner);
  await server.connect('Mallory').joined();
  await run(server, 'ban Mallory Copied keys', `tempban Stranger ${DECADES} Spam`, 'whitelist on');
  await run(server, ...['Alex', 'Sam', 'Mallory', 'Stranger', 'Newcomer'].map((name) => `whitelist add ${name}`));
  await settled(kai);
  await leaveDeliveries(server, { alex, kai });

  const seen = {
    orders: [...EARLY_ORDERS, ...ORDERS],
    webhookId: site.received[0].id,
    inventories: Object.fromEntries([alex, miner, kai].map((player) => [player.name, carriedBy(player)])),
    ranks: { Alex: await run(server, 'perm info Alex'), Sam: await run(server, 'perm info Sam') },
    bans: await run(server, 'banlist'),
    deliveries: await run(server, 'deliveries list', 'deliveries list 2'),
  };
  await server.stop();
  await server.assertAuditIsClean();
  server.write('printed.json', JSON.stringify({ ...seen, ...(await print(server)) }, null, 1));
  await dumpAsPostgres(t, server);

  const packing = ['--sort=name', '--owner=0', '--group=0', '--numeric-owner', '--exclude=config/votifier'];
  execFileSync('tar', [...packing, '-I', 'gzip -9', '-cf', ARCHIVE, '-C', server.folder, '.']);
});
