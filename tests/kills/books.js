// Compares the books with what the console and the players were told. Each function yields the discrepancies.

import { isDeepStrictEqual } from 'node:util';

import { EMOTES } from '../lib/crates.js';

/** What may happen to a key here. */
const REASONS = ['give', 'open', 'drop', 'pick-up', 'picked-up-by-other', 'return'];

export const sum = (list, value) => list.reduce((total, entry) => total + value(entry), 0);
export const withReason = (events, reason) => events.filter((event) => event.reason === reason);

/** A refund is one key, so what an opening cost is its change less its duplicates. */
const paid = (event, field) => (field === 'keys' ? event.duplicates.length : 0) - event[field];

/** An acknowledged give is stored once, any other once at most, and nothing else was given. */
export function* compareGives(name, gives, events) {
  const stored = new Map(gives.map(({ ref }) => [ref, []]));
  for (const event of events) {
    if (event.reason === 'give' && stored.has(event.ref)) stored.get(event.ref).push(event);
    else if (event.reason === 'give' || !REASONS.includes(event.reason)) {
      yield `${name}: nobody asked for ${JSON.stringify(event)}`;
    }
  }
  for (const { ref, field, amount, acknowledged } of gives) {
    const [event, ...again] = stored.get(ref);
    if (!event && acknowledged) yield `${name}: the give ${ref} was acknowledged, and is lost`;
    if (again.length > 0) yield `${name}: the give ${ref} is doubled`;
    if (event && (event[field] !== amount || event.keys + event.key_items !== amount)) {
      yield `${name}: the give ${ref} of ${amount} ${field} is stored as ${JSON.stringify(event)}`;
    }
  }
}

/** The stored openings are those of the last comparison, then the ones that the player asked for, in order. */
export function* compareOpenings(name, asked, before, events) {
  const [earlier, stored] = [before, events].map((list) => withReason(list, 'open'));
  const fresh = stored.slice(earlier.length);
  if (!isDeepStrictEqual(stored.slice(0, earlier.length), earlier)) {
    yield `${name}: openings that were in the books are lost or changed`;
  } else if (!explains(asked, fresh)) {
    yield `${name}: the openings were ${JSON.stringify(asked)}, and are stored as ${JSON.stringify(fresh)}`;
  }
}

/** An opening whose reels were never shown may be missing, but is whole if it is there. */
function explains([opening, ...later], events) {
  if (!opening) return events.length === 0;
  const stored = events.length > 0 && isSame(opening, events[0]) && explains(later, events.slice(1));
  return stored || (!opening.shown && explains(later, events));
}

function isSame({ field, count, prizes }, event) {
  const told = (duplicate) => prizes.filter((prize) => prize.duplicate === duplicate).map(({ name }) => name);
  const begins = (list, start) => isDeepStrictEqual(list.slice(0, start.length), start);
  return (
    paid(event, field) === count &&
    paid(event, 'keys') + paid(event, 'key_items') === count &&
    event.won.length + event.duplicates.length === count &&
    begins(event.won, told(false)) &&
    begins(event.duplicates, told(true))
  );
}

/** The account and the inventory hold what the events add up to. */
export function* compareHoldings(customer, { account, events, keyItems }) {
  const { keys, unlocked } = account.crates[EMOTES.id];
  const holdings = {
    keys: [keys, sum(events, (event) => event.keys)],
    'key items': [keyItems, sum(events, (event) => event.key_items)],
    unlocks: [unlocked, events.flatMap(({ won }) => won)],
    deliveries: [account.pending, 0],
  };
  for (const [what, [found, expected]] of Object.entries(holdings)) {
    if (!isDeepStrictEqual(found, expected)) yield `${customer.name}: ${what} are ${found}, and should be ${expected}`;
  }
  const [dropped, picked] = ['drop', 'pick-up'].map((reason) => withReason(events, reason).length);
  if (dropped > customer.dropsSent) yield `${customer.name}: ${customer.dropsSent} drops are stored as ${dropped}`;
  if (picked < customer.pickedUp) yield `${customer.name}: of ${customer.pickedUp} pickups, ${picked} are stored`;
}

/** After a restart nothing lies on the ground, so every key item that was given is carried or spent. */
export function* compareKeyItems(customers, books) {
  const events = books.flatMap((book) => book.events);
  const unspent = sum([...withReason(events, 'give'), ...withReason(events, 'open')], (event) => event.key_items);
  const carried = sum(books, ({ keyItems }) => keyItems);
  if (carried !== unspent) yield `${carried} key items are carried, and ${unspent} were given and not spent`;

  const seen = new Set(customers.flatMap(({ dropsSeen }) => [...dropsSeen])).size;
  const dropped = withReason(events, 'drop').length;
  if (dropped < seen) yield `of ${seen} drops that players saw, ${dropped} are stored`;
}
