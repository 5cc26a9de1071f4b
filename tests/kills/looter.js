// A player who loots a chest and opens a crate, both of which pay by commands. Each prize has a balance to itself,
// so all of them can be counted against the chest's coins and the crate's keys.

import { setTimeout as sleep } from 'node:timers/promises';

import { Patronage } from './ranks.js';

const NAME = 'Mira';
const CHEST = { x: 16, y: 66, z: 0 };
/** Too far from the crates to pick up what others drop. */
const PLACE = '14.5 65 0.5';
const KEYS = 100_000;
const MILESTONE = 3;
const LOOTED = /You looted/;

const LOOT = [
  'MONEY 1 1 100',
  'COMMAND 100 /keys give %player% armortrims 1',
  'COMMAND 100 /give %player% emerald',
  'COMMAND 100 /rank add %player% patron 1h',
];
const BOX = {
  crate: { 'spin-frames': 1, milestones: [{ every: MILESTONE, reward: 'bonus' }] },
  rewards: {
    prize: { name: 'Prize', commands: ['keys give %player% charms 1', '@site prize %player%'] },
    bonus: { name: 'Bonus', weight: 0, commands: ['eco give %player% 1 gems'] },
  },
};

export const LOOTER_FILES = {
  'config/loot/chests.yml': JSON.stringify({
    chests: { garden: { blocks: [Object.values(CHEST).join(', ')], cooldown: 0, loot: LOOT } },
  }),
  'config/crates/box.yml': JSON.stringify(BOX),
};

export class Looter {
  #asked = { lootings: 0, openings: 0 };
  #told = { lootings: 0, openings: 0 };
  /** When this round began, and at the latest comparison. */
  #stored = { lootings: 0, openings: 0 };
  #latest;
  #cutOff = 0;
  #server;
  #random;
  #site;
  #client;
  #patronage;

  /** `site` is the webhook that the crate's prizes go to. */
  constructor(server, random, site) {
    this.#server = server;
    this.#random = random;
    this.#site = site;
  }

  async prepare() {
    await this.#join();
    await this.#server.command(`keys give ${NAME} box ${KEYS}`);
    this.#patronage = await Patronage.begin(this.#server, NAME);
  }

  /** Plays until the server dies. */
  async play() {
    const client = this.#client;
    const from = client.chat.length;
    while (!client.ended) {
      client.closeWindow();
      if (this.#random.between(1, 3) === 1) {
        this.#asked.openings++;
        client.type('/crate box 1');
      } else {
        this.#asked.lootings++;
        client.rightClick(CHEST);
      }
      // Less than five ticks after a click on a block, another counts as the same.
      await sleep(this.#random.between(280, 400));
    }
    const count = (pattern) => client.chat.slice(from).filter((line) => pattern.test(line)).length;
    this.#told.lootings += count(LOOTED);
    this.#told.openings += count(/You won.* Prize/);
  }

  /** What the player was told of is stored, and every prize was stored with it, before they have even logged in. */
  async compare() {
    const { crates, balances } = await this.#server.account(NAME);
    const stored = { lootings: Number(balances.coins), openings: KEYS - crates.box.keys };
    const found = [];
    for (const what of Object.keys(stored)) {
      const [told, fresh, asked] = [this.#told[what], stored[what] - this.#stored[what], this.#asked[what]];
      if (fresh < told || fresh > asked) found.push(`of ${asked} ${what}, ${told} were shown and ${fresh} are stored`);
    }
    const prizes = {
      "the chest's keys": [crates.armortrims.keys, stored.lootings],
      "the chest's hours of a rank": [await this.#patronage.hoursAdded(), stored.lootings],
      "the crate's keys": [crates.charms.keys, stored.openings],
      "the milestone's gems": [Number(balances.gems ?? 0), Math.floor(stored.openings / MILESTONE)],
      "the webhook's prizes": [new Set(this.#site.received.map(({ id }) => id)).size, stored.openings],
    };
    for (const [what, [paid, won]] of Object.entries(prizes)) {
      if (paid !== won) found.push(`${won} of ${what} were won, and ${paid} are paid`);
    }
    this.#latest = stored;
    return found.map((discrepancy) => `${NAME}: ${discrepancy}`);
  }

  /** Logs in for the next round, and compares the items of the last. */
  async resume() {
    const won = this.#latest.lootings - this.#stored.lootings;
    this.#cutOff += won - this.#told.lootings;
    this.#stored = this.#latest;
    [this.#asked, this.#told] = [0, 1].map(() => ({ lootings: 0, openings: 0 }));

    const client = await this.#join();
    await client.until('the last delivery', async () => /Nothing is waiting/.test(await client.ask('/claim')));
    const carried = Number(/Removed (\d+) item/.exec(await this.#server.command(`clear ${NAME}`))[1]);
    return carried === won ? [] : [`${NAME}: ${won} of the chest's emeralds were won, and ${carried} are paid`];
  }

  /** Whether the player has been told of a chest since they last logged in. */
  get hasLooted() {
    return this.#client.chat.some((line) => LOOTED.test(line));
  }

  get figures() {
    const { lootings, openings } = this.#stored;
    return {
      'Chests looted': lootings,
      'Chests stored, with the player never told': this.#cutOff,
      'Openings that pay by commands': openings,
      'Prizes paid by commands': 3 * lootings + 2 * openings + Math.floor(openings / MILESTONE),
      'Webhooks sent again': this.#site.received.length - openings,
    };
  }

  async #join() {
    this.#client = await this.#server.connect(NAME).joined();
    await this.#server.command(`tp ${NAME} ${PLACE}`);
    return this.#client;
  }
}
