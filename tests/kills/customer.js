// A player who spends, drops and picks up keys, and remembers what the server told them.

import { setTimeout as sleep } from 'node:timers/promises';

import { CHOICES, EMOTES, QUESTION_SIZE, REELS_SIZE, SPAWN, prizesIn } from '../lib/crates.js';
import { HOTBAR, dropOne, inventoryResent, itemEntities, pickedUp, select, standAt } from '../lib/items.js';

/** Both are within reach of the crate, and too far apart to pick up each other's drops. */
const PLACES = [SPAWN, { ...SPAWN, z: 2.5 }];
const NO_SLOT = -1;
const REFUSAL = /That costs|still falling|cannot open just now/;

/** The connection ended while the customer waited. */
class CutOff extends Error {}

export class Customer {
  /** Since the last comparison, as `{ field, count, shown, prizes }`. Without `shown`, it may not have happened. */
  openings = [];
  dropsSent = 0;
  /** The UUIDs of the item entities that they saw. */
  dropsSeen = new Set();
  pickedUp = 0;
  quits = 0;
  #server;
  #random;
  #client;

  constructor(server, name, random) {
    this.#server = server;
    this.name = name;
    this.#random = random;
  }

  /** Logs in, takes all that waits, and resolves with the number of key items in the inventory. */
  async countKeyItems() {
    const client = (this.#client = await this.#server.connect(this.name).joined());
    await client.until('the last delivery', async () => /Nothing is waiting/.test(await client.ask('/claim')));
    // The inventory is not sent while a claim is being committed, so the message can be ahead of it.
    const from = client.packets.length;
    client.sendClick(NO_SLOT);
    await inventoryResent(client, from);
    const keys = [...client.inventory.slots, client.inventory.cursor].filter((held) => held?.tag.keyfall);
    return keys.reduce((sum, { count }) => sum + count, 0);
  }

  /** Acts at random until the server dies. */
  async play() {
    const { run } = this.#server;
    const often = [this.#openByMenu, this.#openByHand, this.#openByHand, this.#drop, this.#drop, this.#rearrange];
    while (!run.child.killed && !run.ending) {
      try {
        if (this.#client.ended) await this.#rejoin();
        standAt(this.#client, this.#random.pick(PLACES));
        // A quit comes at any moment, such as in the middle of an opening.
        const quitting = this.#random.between(1, 8) === 1 && this.#quitSoon();
        await Promise.all([this.#random.pick(often).call(this), quitting]);
      } catch (error) {
        if (!(error instanceof CutOff)) throw error;
      }
      await sleep(this.#random.between(0, 100));
    }
    await this.#client.until('the connection to end', () => this.#client.ended);
    this.#remember();
  }

  async #openByMenu() {
    const count = this.#random.between(1, CHOICES.length);
    this.#client.type(EMOTES.command);
    await this.#wait('the question', () => this.#client.window?.slots.length === QUESTION_SIZE);
    await this.#open('keys', count, () => this.#client.sendClick(CHOICES[count - 1]));
  }

  async #openByHand() {
    if (!this.#holdKey()) return;
    await this.#open('key_items', 1, () => this.#client.rightClick(EMOTES.block));
  }

  async #open(field, count, click) {
    const client = this.#client;
    const [from, chatFrom] = [client.packets.length, client.chat.length];
    const opened = (size) => client.received('open_window', from).length > 0 && client.window?.slots.length === size;
    const told = () => prizesIn(client.chat.slice(chatFrom));
    // The question comes up when the last key has just left the hand.
    const refused = () => opened(QUESTION_SIZE) || client.chat.slice(chatFrom).some((line) => REFUSAL.test(line));
    click();
    try {
      await this.#wait('the prizes', () => told().length >= count || refused());
    } finally {
      if (!refused()) this.openings.push({ field, count, shown: opened(REELS_SIZE), prizes: told() });
    }
    client.closeWindow();
    // Less than five ticks after a click on a block, another counts as the same.
    await this.#ticks(5);
  }

  async #drop() {
    if (!this.#holdKey()) return;
    this.dropsSent++;
    dropOne(this.#client);
    await this.#ticks(2);
  }

  /** Takes a stack onto the cursor and puts it down in the hotbar, so that a kill can find it in between. */
  async #rearrange() {
    for (let click = 0; click < 2; click++) {
      this.#client.sendClick(HOTBAR + this.#random.between(0, 8));
      await this.#ticks(2);
    }
    this.#client.closeWindow();
    await this.#ticks(3);
  }

  #holdKey() {
    const hotbar = this.#client.inventory.slots.slice(HOTBAR, HOTBAR + 9);
    const filled = hotbar.flatMap((held, slot) => (held ? [slot] : []));
    if (filled.length > 0) select(this.#client, this.#random.pick(filled));
    return filled.length > 0;
  }

  async #quitSoon() {
    const client = this.#client;
    await sleep(this.#random.between(0, 400));
    if (client.ended) return;
    this.quits++;
    client.hangUp();
  }

  async #rejoin() {
    this.#remember();
    const client = (this.#client = this.#server.connect(this.name));
    await this.#wait('a greeting', () => client.chat.length > 0);
  }

  /** Keeps what a finished connection was told, and lets go of its packets. */
  #remember() {
    for (const { uuid } of itemEntities(this.#client)) this.dropsSeen.add(uuid);
    this.pickedUp += pickedUp(this.#client);
    this.#client.packets = [];
  }

  async #ticks(count) {
    for (let tick = 0; tick < count; tick++) {
      const from = this.#client.packets.length;
      this.#client.send('tab_complete', { transactionId: 0, text: '/nothing' });
      await this.#wait('a tick', () => this.#client.received('tab_complete', from).length > 0);
    }
  }

  async #wait(what, check) {
    await this.#client.until(what, () => this.#client.ended || check());
    if (!check()) throw new CutOff();
  }
}
