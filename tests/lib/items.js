// What a client does with its hands and its own inventory, and what it sees of items.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

export const HEAD = 5;
export const CHEST = 6;
export const HOTBAR = 36;
export const OFF_HAND = 45;
export const OUTSIDE = -999;
export const KEY = 'tripwire_hook';

const NOTHING_CLAIMED = /Nothing is waiting|inventory is full/;
const READ_INVENTORY = `import sqlite3, sys
database = sqlite3.connect(sys.argv[1])
print(database.execute("SELECT contents FROM inventories WHERE uuid = ?", sys.argv[2:]).fetchone()[0])`;

const act = (client, status) =>
  client.send('block_dig', { status, location: { x: 0, y: 0, z: 0 }, face: 0, sequence: 0 });

export const dropStack = (client) => act(client, 3);
export const dropOne = (client) => act(client, 4);
export const swapHands = (client) => act(client, 6);
export const useItem = (client) => client.send('use_item', { hand: 0, sequence: 0 });
/** Selects a hotbar slot, from 0 to 8. */
export const select = (client, slotId) => client.send('held_item_slot', { slotId });

/** Stands at a place and looks down, so that a dropped item falls there. */
export function standAt(client, position) {
  client.send('position_look', { ...position, yaw: 0, pitch: 90, onGround: true });
}

/** A slot of a client's own window as it was last sent, which is what a creative client hands back. */
export function asSent(client, slot) {
  const { name, data } = client.packets.findLast(
    (it) => it.data?.windowId === 0 && (it.name === 'window_items' || (it.name === 'set_slot' && it.data.slot === slot)),
  );
  return name === 'set_slot' ? data.item : data.items[slot];
}

/** A client's inventory as the database has it. */
export function stored(server, client) {
  const words = ['-c', READ_INVENTORY, join(server.folder, 'data/keyfall.db'), client.wire.uuid];
  return JSON.parse(execFileSync('python3', words));
}

/** What a client carries, as `{ 36: '3 stone', cursor: '1 dirt' }`. */
export function carried({ inventory }) {
  const places = [...inventory.slots.entries(), ['cursor', inventory.cursor]].filter(([, held]) => held);
  return Object.fromEntries(places.map(([place, { count, material }]) => [place, `${count} ${material}`]));
}

/** Resolves once `carried` gives `expected`, and fails with the difference if it never does. */
export async function carries(client, expected) {
  await client.until('the inventory', () => isDeepStrictEqual(carried(client), expected)).catch(() => {});
  assert.deepEqual(carried(client), expected);
}

/** Resolves once the whole inventory has been sent, from the position `from` in `packets` on. */
export function inventoryResent(client, from) {
  return client.until('the inventory', () =>
    client.received('window_items', from).some(({ windowId }) => windowId === 0),
  );
}

/** Resolves once all that the client did has been committed and shown: `/claim` waits its turn behind it. */
export async function settled(client) {
  const from = client.chat.length;
  client.type('/claim');
  await client.until('the answer to /claim', () => client.chat.slice(from).some((line) => NOTHING_CLAIMED.test(line)));
  await client.ticks(3);
}

/** Every item entity that a client was shown, as `{ entityId, uuid, item }`. */
export function itemEntities(client) {
  const metadata = client.received('entity_metadata');
  return client.spawns('item').map(({ entityId, objectUUID }) => {
    const fields = metadata.filter((data) => data.entityId === entityId).flatMap((data) => data.metadata);
    const shown = fields.find(({ key }) => key === client.dialect.field('item', 'item'));
    return { entityId, uuid: objectUUID, item: shown && client.dialect.item(shown.value) };
  });
}

/** How many items a client was shown picking up itself. */
export function pickedUp(client) {
  const { id } = client;
  const own = client.received('collect').filter(({ collectorEntityId }) => collectorEntityId === id);
  return own.reduce((sum, { pickupItemCount }) => sum + pickupItemCount, 0);
}
