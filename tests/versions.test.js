// Several versions of the game on one port, and how a modern client is configured.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import nbt from 'prismarine-nbt';

import { SPAWN } from './lib/crates.js';
import { HEAD, HOTBAR, carries, dropStack, settled, standAt, stored } from './lib/items.js';
import { Server } from './lib/server.js';
import { bare } from './lib/text.js';
import { MODERN, VERSIONS, onEachVersion } from './lib/versions.js';

const MAIN_HAND = 0;
const HELMET = 5;

/** What `viewer` was last told that `wearer` has in a slot. */
function equipment(viewer, wearer, slot) {
  const { id } = viewer.bot.players[wearer.name].entity;
  const sent = viewer.received('entity_equipment').flatMap((it) => (it.entityId === id ? it.equipments : []));
  return viewer.dialect.item(sent.findLast((worn) => worn.slot === slot)?.item ?? {});
}

test('players of three versions see one another, chat, and pass a mace around', async (t) => {
  const server = await Server.start(t);
  const players = [];
  for (const [index, version] of VERSIONS.entries()) players.push(await server.join(`Player${index}`, { version }));
  const pairs = players.flatMap((viewer) => players.filter((other) => other !== viewer).map((other) => [viewer, other]));
  const mace = ({ dialect }) => (dialect.isModern ? 'mace' : 'netherite_axe');

  // Far enough apart that nobody picks up what is meant for another.
  const place = (player) => ({ ...SPAWN, x: 4 * players.indexOf(player) - 3.5, z: -1.5 });
  const goTo = async (player, { x, y, z }) => {
    await server.command(`tp ${player.name} ${x} ${y} ${z}`);
    await player.arrivesAt({ x, y, z });
  };
  for (const player of players) {
    await goTo(player, place(player));
    await server.command(`armortrimsadmin set ${player.name} bolt/resin`);
    player.bot.chat(`I play ${player.dialect.version} ✓`);
  }
  for (const [viewer, other] of pairs) {
    const body = () => viewer.bot.players[other.name]?.entity;
    await viewer.until(`${other.name} at their place`, () => body()?.position.distanceTo(place(other)) < 0.01);
    const { trim } = await viewer.until('their trim', () => equipment(viewer, other, HELMET));
    assert.equal(trim, viewer.dialect.isModern ? 'bolt/resin' : 'wayfinder/copper');
    const line = await viewer.hears(new RegExp(`^${other.name}: `));
    assert.equal(line, `${other.name}: I play ${other.dialect.version} ✓`);
  }
  await server.command(...players.map(({ name }) => `armortrimsadmin clear ${name}`));
  for (const player of players) await player.until('bare armor', () => !player.inventory.slots[HEAD]);

  const [first] = players;
  await server.command(`give ${first.name} mace[custom_name="Heirloom",rarity=epic,enchantments={density:2}]`);
  await carries(first, { 36: `1 ${mace(first)}` });
  await settled(first);
  const original = stored(server, first);
  for (const [index, giver] of players.entries()) {
    const taker = players[(index + 1) % players.length];
    await taker.until('the mace in the hand', () => equipment(taker, giver, MAIN_HAND)?.material === mace(taker));
    const lying = () => Object.values(taker.bot.entities).find(({ name }) => name === 'item');
    standAt(giver, place(giver));
    dropStack(giver);
    await carries(giver, {});
    await goTo(giver, { ...place(giver), z: -5.5 });
    await taker.until('the mace on the ground', () => lying()?.getDroppedItem()?.name === mace(taker));

    await goTo(taker, place(giver));
    await carries(taker, { 36: `1 ${mace(taker)}` });
    assert.equal(taker.inventory.slots[HOTBAR].name, 'Heirloom');
    await settled(taker);
    assert.deepEqual(stored(server, taker), original);
    await goTo(taker, place(taker));
  }
  await server.assertAuditIsClean();
});

/** Every `#tag` that a registry entry names. */
function tagsIn(value) {
  if (typeof value === 'string') return value.startsWith('#minecraft:') ? [value.slice(1)] : [];
  return typeof value === 'object' ? Object.values(value).flatMap(tagsIn) : [];
}

onEachVersion(
  "a client with the game's own data is sent only names, and any other every entry with the tags that it needs",
  async (t, version) => {
    const server = await Server.start(t, { version });
    const [game, stranger] = [server.connect('Alex'), server.connect('Sam')];
    const isOwn = (pack) => pack.version === version;
    game.answerPacks(({ packs }) => game.send('select_known_packs', { packs: packs.filter(isOwn) }));
    await Promise.all([game.joined(), stranger.joined()]);

    const entries = ({ dialect }) => Object.values(dialect.registries).flat();
    const names = (list) => list.map(({ key }) => key);
    assert.deepEqual(names(entries(game)), names(entries(stranger)));
    assert.deepEqual(names(entries(game).filter(({ value }) => value)), ['keyfall:lobby']);
    assert.deepEqual(names(entries(stranger).filter(({ value }) => !value)), []);

    const { registries } = stranger.dialect;
    for (const [registry, list] of Object.entries(registries)) assert.ok(list.length > 0, registry);
    const [{ tags }] = stranger.received('tags');
    assert.deepEqual(game.received('tags'), [{ tags }]);
    const sent = new Set(tags.flatMap((registry) => registry.tags.map(({ tagName }) => tagName)));
    const needed = entries(stranger).flatMap(({ value }) => tagsIn(nbt.simplify(value)));
    assert.ok(needed.length > 0);
    assert.deepEqual(needed.filter((tag) => !sent.has(tag)), []);
    for (const registry of tags) {
      const size = registries[bare(registry.tagType)]?.length ?? Infinity;
      assert.ok(registry.tags.every((tag) => tag.entries.every((number) => number < size)), registry.tagType);
    }
  },
  MODERN,
);
