// A store on RCON. Like the real ones, it takes any reply for success, and sends a line again only if none came.

import { setTimeout as sleep } from 'node:timers/promises';

import { Rcon } from 'rcon-client';

import { HOST } from '../lib/client.js';
import { OPEN, portOf } from '../lib/ports.js';
import { PATIENCE_MS } from '../lib/wait.js';
import { Patronage } from './ranks.js';

const NAME = 'Remy';
const PASSWORD = 'for the store';

export const STORE_SETTINGS = { rcon: { ...OPEN, password: 'for the owner', 'give-password': PASSWORD } };

/** Each makes an order from its number: its `line`, and what its event in a history holds. */
const PRODUCTS = [
  (n) => withRef(n, `keys give ${NAME} armortrims 2`, { keys: 2 }),
  (n) => withRef(n, `eco give ${NAME} 3`, { note: '+3 coins' }),
  (n) => withRef(n, `give ${NAME} diamond 1`, { note: '1 diamond' }),
  (n) => withRef(n, `rank add ${NAME} patron 1h`, { note: 'group patron added for 1h' }),
  // Without a ref it is never sent again, and its amount tells it from the others.
  (n) => ({ line: `eco give ${NAME} ${n + 2} gems`, event: { ref: null, note: `+${n + 2} gems` } }),
];

function withRef(n, line, event) {
  return { line: `${line} ref:sale-${n}`, event: { ...event, ref: `sale-${n}` } };
}

export class Store {
  /** As `{ line, event, reply, wasLocked }`. */
  orders = [];
  #server;
  #random;
  #lock;
  #patronage;
  #earlierEvents;

  constructor(server, random, lock) {
    this.#server = server;
    this.#random = random;
    this.#lock = lock;
  }

  async prepare() {
    const client = await this.#server.connect(NAME).joined();
    client.hangUp();
    this.#patronage = await Patronage.begin(this.#server, NAME);
    this.#earlierEvents = (await this.#server.history(NAME)).length;
  }

  /** Sells until the server dies. */
  async play() {
    const client = new Rcon({ host: HOST, port: await portOf(this.#server, 'RCON'), password: PASSWORD, timeout: PATIENCE_MS });
    client.on('error', () => {});
    const unanswered = this.orders.filter(({ event, reply }) => event.ref && reply === undefined);
    try {
      await client.connect();
      while (client.socket) {
        const order = unanswered.shift() ?? this.#order();
        const wasLocked = this.#lock.isHeld;
        order.reply = await client.send(order.line);
        order.wasLocked = wasLocked && this.#lock.isHeld;
        await sleep(this.#random.between(0, 200));
      }
    } catch (error) {
      if (!this.#server.run.child.killed) throw error;
    }
  }

  /** An order that was answered is stored once, any other once at most, and nothing else is stored. */
  async compare() {
    const events = (await this.#server.history(NAME)).slice(this.#earlierEvents);
    const hours = await this.#patronage.hoursAdded();
    const key = ({ ref, note }) => ref ?? note;
    const stored = new Map(this.orders.map(({ event }) => [key(event), []]));
    const found = [];
    for (const event of events) {
      if (stored.has(key(event))) stored.get(key(event)).push(event);
      else found.push(`nobody ordered ${JSON.stringify(event)}`);
    }
    for (const { line, event: expected, reply } of this.orders) {
      const [event, ...again] = stored.get(key(expected));
      if (!event && reply !== undefined) found.push(`"${line}" was answered "${reply}", and is lost`);
      if (again.length > 0) found.push(`"${line}" is doubled`);
      if (event && Object.keys(expected).some((field) => event[field] !== expected[field])) {
        found.push(`"${line}" is stored as ${JSON.stringify(event)}`);
      }
    }
    const sold = events.filter(({ note }) => note.includes('patron')).length;
    if (hours !== sold) found.push(`${sold} hours of a rank were sold, and it has gained ${hours}`);
    return found.map((discrepancy) => `${NAME}: ${discrepancy}`);
  }

  get figures() {
    const answered = this.orders.filter(({ reply }) => reply !== undefined);
    return {
      'Orders answered over RCON': answered.length,
      'Orders answered while the database was locked': answered.filter(({ wasLocked }) => wasLocked).length,
      'Ranks among the orders': answered.filter(({ line }) => line.startsWith('rank')).length,
    };
  }

  #order() {
    this.orders.push(this.#random.pick(PRODUCTS)(this.orders.length));
    return this.orders.at(-1);
  }
}
