// A player who claims the daily reward without end, while the server is killed and its clock jumps.

import { setTimeout as sleep } from 'node:timers/promises';

const NAME = 'Dara';
const PLACE = '-14.5 65 0.5';
const CLAIMED = /Day \d+: you get/;

export const REGULAR_FILES = {
  'config/rewards.yml': JSON.stringify({ daily: { days: [{ money: 1, keys: { charms: 1 } }] } }),
};

export class Regular {
  #told = 0;
  #stored = 0;
  #server;
  #random;
  #clock;
  #client;

  constructor(server, random, clock) {
    this.#clock = clock;
    this.#server = server;
    this.#random = random;
  }

  async prepare() {
    this.#client = await this.#server.connect(NAME).joined();
    await this.#server.command(`tp ${NAME} ${PLACE}`);
  }

  /** Plays until the server dies. */
  async play() {
    const client = this.#client;
    while (!client.ended) {
      client.type('/daily claim');
      await sleep(this.#random.between(250, 400));
    }
    this.#told += client.chat.splice(0).filter((line) => CLAIMED.test(line)).length;
  }

  /** Every claim that the player was told of is stored whole, and no date was paid twice. */
  async compare() {
    const { crates, balances } = await this.#server.account(NAME);
    const dates = this.#clock.datesShown;
    const [coins, keys] = [Number(balances.coins ?? 0), crates.charms.keys];
    this.#stored = coins;
    const found = [];
    if (coins < this.#told) found.push(`${this.#told} dailies were shown, and ${coins} are stored`);
    if (keys !== coins) found.push(`${coins} dailies paid their coin, and ${keys} their key`);
    if (coins > dates) found.push(`${coins} dailies were paid on ${dates} dates`);
    return found.map((discrepancy) => `${NAME}: ${discrepancy}`);
  }

  get figures() {
    return { 'Dailies paid': this.#stored };
  }
}
