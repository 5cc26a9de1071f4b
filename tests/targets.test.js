// Prizes that reach other servers.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { OPEN, portOf } from './lib/ports.js';
import { Server } from './lib/server.js';
import { RconMock, SECRET, SECRET_FILE, WebhookMock } from './lib/targets.js';
import { until } from './lib/wait.js';

function lists(server, pattern) {
  return until(`${pattern} among the deliveries`, async () => pattern.exec(await server.command('deliveries list')));
}

/** A hub on which a vote earns `lines`. */
async function rewarding(t, lines, files) {
  const [survival, site] = [await RconMock.start(t), await WebhookMock.start(t)];
  const targets = { survival: survival.settings, site: site.settings };
  const settings = { targets, votifier: { rewards: { default: lines } } };
  return { server: await Server.start(t, { settings, files: { ...SECRET_FILE, ...files } }), survival, site };
}

test("a crate's commands and loot reach RCON and a webhook, and a silent target holds up neither", async (t) => {
  const reward = { commands: ['@site rank %player% "gold"', '@Survival /give %player% diamond'] };
  const rewards = { prize: { ...reward, loot: ['COMMAND 100 /@survival xp add %player_name% 5'] } };
  const box = JSON.stringify({ crate: { 'start-keys': 1, 'spin-frames': 1 }, rewards });
  const { server, survival, site } = await rewarding(t, [], { 'config/crates/box.yml': box });
  site.status = null;
  const alex = await server.join('Alex');
  alex.type('/crate box 1');
  await alex.hears(/You won/);

  assert.deepEqual(await survival.gets(2), ['give Alex diamond', 'xp add Alex 5']);
  const [{ id, ...prize }] = await site.gets(1);
  assert.deepEqual(prize, { player: 'Alex', uuid: alex.wire.uuid, command: 'rank Alex "gold"' });
  assert.match(await server.command('deliveries list'), /Alex: @site rank .+, running now/);

  // Nobody can know what the webhook made of it, but its id makes it safe to send again.
  await server.kill();
  site.status = 200;
  await server.start();
  assert.equal((await site.gets(2))[1].id, id);
  await lists(server, /No deliveries/);
  await server.assertAuditIsClean();
});

test('prizes wait in order for a target that is down, through a restart and with nobody online', async (t) => {
  const { server, survival, site } = await rewarding(t, ['@survival one %player%', '@survival two %site%', '@site hi']);
  survival.isDown = true;
  site.status = 503;
  await server.command('vote test Sam @a;op');
  await lists(server, /@survival one %player% has waited since .+, and will be sent again: cannot log in to RCON/);
  await lists(server, /will be sent again: the webhook answered 503/);
  await server.stop();
  assert.ok(!server.run.stderr.join('\n').includes(SECRET));

  survival.isDown = false;
  site.status = 204;
  await server.start();
  await lists(server, /No deliveries/);
  assert.deepEqual(survival.received, ['one sam', 'two _a_op']);
  assert.ok(site.received.length > 1);
  assert.equal(new Set(site.received.map(({ id }) => id)).size, 1);
});

test('what RCON refuses or leaves unanswered waits for an admin, and a give waits for its player', async (t) => {
  const { server, survival } = await rewarding(t, ['@survival give', '@survival typo', '@survival crash']);
  const replies = { give: 'No player was found', typo: 'Unknown or incomplete command', crash: null };
  survival.reply = (command) => replies[command];
  await server.command('vote test Sam');
  await lists(server, /#2 sam: @survival typo was refused\. Unknown or incomplete command/);
  await lists(server, /#3 sam: @survival crash may have arrived \(no reply came/);
  await server.logged(/Delivery 3 for sam may have reached survival/);

  replies.give = 'Gave 1 [Diamond] to Sam';
  await server.logged(/Delivery 1 for sam reached survival/);
  assert.deepEqual(survival.received.filter((command) => command !== 'give'), ['typo', 'crash']);
});

test("the game's refusals are not taken for deliveries, and an absent player is tried again", async (t) => {
  const replies = {
    effect: 'No entity was found',
    kit: '§cError:§4 Player not found.',
    stack: "Can't give more than 6400 of [Diamond]",
    count: 'Expected integer',
    enchant: "Can't find element 'minecraft:sharp' of type 'minecraft:enchantment'",
    name: 'Invalid name or UUID',
  };
  const { server, survival } = await rewarding(t, Object.keys(replies).map((command) => `@survival ${command}`));
  survival.reply = (command) => replies[command];
  await server.command('vote test Sam');
  await server.logged(/Delivery 6 for sam was refused/);
  survival.reply = () => 'Done';
  for (const id of [1, 2]) await server.logged(new RegExp(`Delivery ${id} for sam reached survival`));
  const refused = [...(await server.command('deliveries list')).matchAll(/@survival (\w+) was refused/g)];
  assert.deepEqual(refused.map(([, command]) => command), ['stack', 'count', 'enchant', 'name']);
});

test("another Keyfall's RCON is a target too, with its password in the environment", async (t) => {
  const other = await Server.start(t, { settings: { rcon: { ...OPEN, password: SECRET } } });
  const targets = { 'old-hub': { rcon: `127.0.0.1:${await portOf(other, 'RCON')}` } };
  const votifier = { rewards: { default: ['@old-hub eco give %player% 7'] } };
  const server = await Server.prepare(t, { settings: { targets, votifier } });
  server.environment.KEYFALL_SECRET_OLD_HUB = SECRET;
  await Promise.all([server.start(), other.visit(t, 'Sam')]);
  await server.command('vote test Sam');
  await server.logged(/reached old-hub/);
  assert.equal((await other.account('Sam')).balances.coins, '7');
});
