// A player who opens a crate with choices, pays for rerolls and keeps a prize. They wait for the answer to each
// click, so a kill leaves at most one in doubt.

import { isDeepStrictEqual } from 'node:util';

import { QUESTION_SIZE } from '../lib/crates.js';
import { sum } from './books.js';

const NAME = 'Cleo';
/** Too far from the crates to pick up what others drop. */
const PLACE = '-12.5 65 0.5';
const KEYS = 100_000;
const COINS = 100_000;
const REROLLS = 2;
/** Each prize is a key of another crate, so it has a balance to itself. */
const PRIZES = { Ruby: 'emotes', Jade: 'armortrims', Opal: 'charms' };

const OPEN = '/crate jewels 1';
const CHOICE_SLOTS = [11, 13, 15];
const REROLL_SLOT = 22;
/** A menu ignores a click that comes sooner after the one before. */
const PAUSE_TICKS = 3;
const REFUSAL = /still falling|cannot open just now|cannot be saved just now/;

const reward = ([name, crate]) => [name.toLowerCase(), { name, commands: [`keys give %player% ${crate} 1`] }];

export const CHOOSER_FILES = {
  'config/crates/jewels.yml': JSON.stringify({
    crate: { choices: CHOICE_SLOTS.length, rerolls: REROLLS, 'reroll-price': 1 },
    rewards: Object.fromEntries(Object.entries(PRIZES).map(reward)),
  }),
};

// What each step makes of the books, which are `{ keysSpent, coinsSpent, prizes, offer }`. The server draws `rewards`.
const opened = (books, rewards) => ({ ...books, keysSpent: books.keysSpent + 1, offer: { rewards, rerolls: REROLLS } });
const rerolled = (books, rewards) => ({
  ...books,
  coinsSpent: books.coinsSpent + 1,
  offer: { rewards, rerolls: books.offer.rerolls - 1 },
});
const kept = (books, name) => ({ ...books, prizes: { ...books.prizes, [name]: books.prizes[name] + 1 }, offer: null });

const prizeCount = ({ prizes }) => sum(Object.values(prizes), (count) => count);

export class Chooser {
  /** The books as the player knows them. */
  #told;
  /** The step that has had no answer. */
  #inDoubt = null;
  #counts = { waited: 0, cutOff: 0 };
  #server;
  #random;
  #client;

  constructor(server, random) {
    this.#server = server;
    this.#random = random;
  }

  async prepare() {
    await this.#join();
    await this.#server.command(`keys give ${NAME} jewels ${KEYS}`);
    await this.#server.command(`eco give ${NAME} ${COINS}`);
    this.#told = await this.#read();
  }

  /** Plays until the server dies. */
  async play() {
    while (await this.#pause()) {
      const { offer } = this.#told;
      if (!offer) await this.#open();
      else if (offer.rerolls > 0 && this.#random.between(1, 3) > 1) await this.#reroll();
      else await this.#keep(this.#random.between(0, CHOICE_SLOTS.length - 1));
    }
  }

  /** Logs in for the next round. The books are what the player was told, with or without the step in doubt. */
  async resume() {
    await this.#join();
    const stored = await this.#read();
    const hasLanded = isDeepStrictEqual(stored, this.#inDoubt?.(this.#told, stored.offer?.rewards));
    const found = [];
    if (!hasLanded && !isDeepStrictEqual(stored, this.#told)) {
      found.push(`${JSON.stringify(this.#told)} was shown, and ${JSON.stringify(stored)} is stored`);
    }
    const [prizes, offers] = [prizeCount(stored), stored.offer ? 1 : 0];
    if (stored.keysSpent !== prizes + offers) {
      found.push(`${stored.keysSpent} keys were spent on ${prizes} prizes and ${offers} waiting offers`);
    }
    this.#counts.waited += offers;
    if (hasLanded) this.#counts.cutOff++;
    [this.#told, this.#inDoubt] = [stored, null];
    return found.map((discrepancy) => `${NAME}: ${discrepancy}`);
  }

  get hasChosen() {
    return prizeCount(this.#told) > 0;
  }

  /** Whether the player has just been shown a reroll, and has not clicked since. */
  get hasJustRerolled() {
    return !this.#inDoubt && this.#told.offer?.rerolls < REROLLS;
  }

  get figures() {
    return {
      'Prizes chosen': prizeCount(this.#told),
      'Rerolls paid': this.#told.coinsSpent,
      'Offers that waited through a kill': this.#counts.waited,
      'Offers, rerolls and choices stored, with the player never told': this.#counts.cutOff,
    };
  }

  #open() {
    this.#client.closeWindow();
    this.#client.type(OPEN);
    return this.#follow(opened, () => this.#offer);
  }

  #reroll() {
    this.#client.sendClick(REROLL_SLOT);
    return this.#follow(rerolled, () => this.#offer?.rerolls < this.#told.offer.rerolls);
  }

  #keep(place) {
    const name = this.#told.offer.rewards[place];
    this.#client.sendClick(CHOICE_SLOTS[place]);
    return this.#follow(
      (books) => kept(books, name),
      (chat) => chat.includes(`You won ${name}`),
    );
  }

  /** Waits until a step is shown or refused, or the server dies. `isShown` is given the chat since the step. */
  async #follow(step, isShown) {
    const client = this.#client;
    const from = client.chat.length;
    const chat = () => client.chat.slice(from).join('\n');
    this.#inDoubt = step;
    await client.until('an answer about the offer', () => isShown(chat()) || REFUSAL.test(chat()) || client.ended);
    if (isShown(chat())) this.#told = step(this.#told, this.#offer?.rewards);
    else if (!REFUSAL.test(chat())) return;
    this.#inDoubt = null;
  }

  /** Resolves with whether the server is still there. */
  async #pause() {
    const client = this.#client;
    for (let tick = 0; tick < PAUSE_TICKS && !client.ended; tick++) {
      const from = client.packets.length;
      client.send('tab_complete', { transactionId: 0, text: '/nothing' });
      await client.until('a tick', () => client.ended || client.received('tab_complete', from).length > 0);
    }
    return !client.ended;
  }

  /** The offer on the screen, as `{ rewards, rerolls }`. */
  get #offer() {
    const { window } = this.#client;
    if (window?.slots.length !== QUESTION_SIZE || !window.title.includes('choose one')) return null;
    const { name, count } = window.slots[REROLL_SLOT];
    const rewards = CHOICE_SLOTS.map((slot) => window.slots[slot].name);
    return { rewards, rerolls: name?.includes('Draw again') ? count : 0 };
  }

  /** Reads the account, and opens the offer of which the login reminded the player. */
  async #read() {
    const client = this.#client;
    const { crates, balances } = await this.#server.account(NAME);
    if (client.chat.some((line) => line.includes('You have yet to choose'))) {
      client.type(OPEN);
      await client.until('the offer', () => this.#offer);
    }
    return {
      keysSpent: KEYS - crates.jewels.keys,
      coinsSpent: COINS - Number(balances.coins),
      prizes: Object.fromEntries(Object.entries(PRIZES).map(([name, crate]) => [name, crates[crate].keys])),
      offer: this.#offer,
    };
  }

  async #join() {
    this.#client = await this.#server.connect(NAME).joined();
    await this.#server.command(`tp ${NAME} ${PLACE}`);
  }
}
