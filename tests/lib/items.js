// What a client does with its hands and its own inventory, and what it sees of items.

import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';

import { item, registry } from './view.js';

export const HEAD = 5;
export const CHEST = 6;
export const HOTBAR = 36;
export const OFF_HAND = 45;
export const OUTSIDE = -999;
export const KEY = 'tripwire_hook';

const ITEM_FIELD = 8;
const NOTHING_CLAIMED = /Nothing is waiting|inventory is full/;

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

/** A stack as packets carry it. */
export function stack(itemCount, material) {
  return { present: true, itemId: registry.itemsByName[material].id, itemCount };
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
  const spawned = client.received('spawn_entity').filter(({ type }) => type === registry.entitiesByName.item.id);
  return spawned.map(({ entityId, objectUUID }) => {
    const fields = metadata.filter((data) => data.entityId === entityId).flatMap((data) => data.metadata);
    const shown = fields.find(({ key }) => key === ITEM_FIELD);
    return { entityId, uuid: objectUUID, item: shown && item(shown.value) };
  });
}

/** How many items a client was shown picking up itself. */
export function pickedUp(client) {
  const [{ entityId } = {}] = client.received('login');
  const own = client.received('collect').filter(({ collectorEntityId }) => collectorEntityId === entityId);
  return own.reduce((sum, { pickupItemCount }) => sum + pickupItemCount, 0);
}
