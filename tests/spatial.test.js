// The 3D opening and the fitting room, as a client is told of them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { REELS_SIZE, TRIMS, prizes, prizesIn, quick } from './lib/crates.js';
import { cleared, mannequinTrims, press, scene, shows, sneak } from './lib/scenes.js';
import { Server, withValues } from './lib/server.js';
import { MODERN, onEachVersion } from './lib/versions.js';

const STYLE = 'menus/armortrims/spatial/crate.yml';
const TIDE = 'tide_armor_trim_smithing_template';
const SPATIAL = quick(TRIMS, { opening: 'SPATIAL' });
const SHORT = { [STYLE]: () => 'reel: { seconds: 1 }\nreveal: { hold-seconds: 1 }\nbuttons: { seconds: 3 }\n' };
const LONG = { [STYLE]: () => 'reel: { seconds: 12 }\nreveal: { hold-seconds: 30 }\n' };

const holdings = async (server) => (await server.account('Alex')).crates.armortrims;

async function open(t, count, files, version) {
  const server = await Server.start(t, { version, files: { ...SPATIAL, ...files } });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  await server.command(`${TRIMS.admin} keys set Alex ${count}`);
  alex.type(`${TRIMS.command} ${count}`);
  return { server, alex, sam };
}

/** The trims in one `entity_equipment` packet. */
const trimsIn = (player, worn) => (worn?.equipments ?? []).flatMap(({ item }) => player.dialect.item(item)?.trim ?? []);

function assertSawNothing(player) {
  const labels = Object.keys(player.labels).length;
  const spawned = player.packets.flatMap((packet) => player.dialect.spawned(packet) ?? []).sort();
  assert.deepEqual(spawned, ['player', ...Array(labels).fill('text_display')], 'the other player, and no mannequin');
  assert.deepEqual(player.received('teams'), []);
}

onEachVersion('two crates play in turn for their opener alone, and every entity goes at the end', async (t, version) => {
  const catalogue = 'patterns: { tide: { name: Tide } }\nmaterials: { gold: { tier: never } }\n';
  const config = withValues({ opening: 'SPATIAL', tiers: { common: { chance: 1 }, never: { chance: 0 } } });
  const files = { ...SHORT, [TRIMS.catalogue]: () => catalogue, [TRIMS.config]: config };
  const { server, alex, sam } = await open(t, 2, files, version);
  await shows(alex, 'Crate 1 of 2');
  await shows(alex, 'DONE');
  await alex.until('the mannequin', () => mannequinTrims(alex).length > 0);
  assert.deepEqual(mannequinTrims(alex), Array(4).fill('tide/gold'));
  await cleared(alex);

  assert.deepEqual(prizesIn(alex.chat), [
    { name: 'Tide Pattern', duplicate: false },
    { name: 'Tide Pattern', duplicate: true },
  ]);
  assert.deepEqual(await holdings(server), { keys: 1, unlocked: ['pattern:tide'] });
  assert.deepEqual(alex.received('open_window'), []);
  assertSawNothing(sam);
  assert.deepEqual(sam.received('entity_equipment').flatMap((worn) => trimsIn(sam, worn)), []);
});

onEachVersion('sneaking hands over every prize at once', async (t, version) => {
  const { server, alex } = await open(t, 3, LONG, version);
  await shows(alex, 'Sneak to skip');
  assert.deepEqual(prizesIn(alex.chat), []);
  await sneak(alex);
  await alex.ticks();
  assert.equal(prizesIn(alex.chat).length, 3);
  assert.deepEqual(scene(alex), []);
  await server.assertAuditIsClean();
});

for (const command of ['tp Alex 1 65 0', 'reload']) {
  test(`"${command}" leaves nothing behind`, async (t) => {
    const { server, alex } = await open(t, 2, LONG);
    await shows(alex, 'Sneak to skip');
    await alex.ticks(4);
    await server.command(command);
    await cleared(alex);
    assert.equal(prizesIn(alex.chat).length, 2);
  });
}

test('the same seed gives the same prizes under both openings', async (t) => {
  const results = [];
  for (const opening of ['INVENTORY', 'SPATIAL']) {
    const config = () => `crate: { opening: ${opening}, test-seed: 20, spin-frames: 1, stagger-seconds: 0 }\n`;
    const { server, alex } = await open(t, 4, { ...LONG, [TRIMS.config]: config });
    await (opening === 'SPATIAL' ? shows(alex, 'Crate 1 of 4') : alex.menu(REELS_SIZE));
    await sneak(alex);
    results.push({ told: await prizes(alex, 4), stored: await holdings(server) });
  }
  assert.deepEqual(results[0], results[1]);
});

onEachVersion('the fitting room tries a trim, buys it once confirmed, and saves what is owned', async (t, version) => {
  const server = await Server.start(t, { version });
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  const samSees = (material) => trimsIn(sam, sam.received('entity_equipment').at(-1)).includes(`tide/${material}`);
  await server.command('eco give Alex 3000', `${TRIMS.admin} unlocks grant Alex material:lapis`);
  alex.type('/armortrim wardrobe');
  await press(alex, TIDE);
  await press(alex, 'gold_ingot');
  assert.deepEqual(mannequinTrims(alex), Array(4).fill('tide/gold'));
  await shows(alex, 'Total: 3,000 coins');

  await press(alex, 'BUY & SAVE');
  assert.deepEqual((await holdings(server)).unlocked, ['material:lapis']);
  assert.ok(!samSees('gold'));
  await press(alex, 'CONFIRM');
  await sam.until('the bought trim', () => samSees('gold'));
  assert.equal((await server.account('Alex')).balances.coins, '0');

  await press(alex, 'lapis_lazuli');
  await press(alex, 'SAVE');
  await sam.until('the saved trim', () => samSees('lapis'));
  await press(alex, 'LEAVE');
  await cleared(alex);
  assertSawNothing(sam);
  await server.assertAuditIsClean();
});

test('a Bedrock player, known by name or by brand, gets reels and a menu where others get scenes', async (t) => {
  const version = MODERN.at(-1);
  const server = await Server.start(t, { version, settings: { auth: 'bungeecord' }, files: { ...SPATIAL, ...LONG } });
  const arrive = async (name, digit, brand) => {
    const fakeHost = ['hub', '192.0.2.7', digit.repeat(32), '[]'].join('\0');
    const player = await server.join(name, { fakeHost, brand });
    await server.command(`${TRIMS.admin} keys set ${name} 1`);
    player.type(`${TRIMS.command} 1`);
    return player;
  };
  const alex = await arrive('Alex', '1', 'vanilla');
  await shows(alex, 'Sneak to skip');
  assert.deepEqual(alex.received('open_window'), []);

  for (const player of [await arrive('.Mira', '2', 'vanilla'), await arrive('Linked', '3', 'Geyser')]) {
    assert.equal((await player.menu(REELS_SIZE)).title, TRIMS.title);
    await prizes(player, 1);
    player.closeWindow();
    player.type('/armortrim wardrobe');
    await player.until('the menu of trims', () => player.window?.slots.some((slot) => slot?.name === 'Tide Pattern'));
    assert.deepEqual(player.spawns('item_display'), []);
  }
  await server.assertAuditIsClean();
});
