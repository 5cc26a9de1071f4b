// The console, used as a web shop uses it: every give has a ref, and is sent until it is acknowledged.

import { setTimeout as sleep } from 'node:timers/promises';

import { EMOTES } from '../lib/crates.js';
import { until } from '../lib/wait.js';

const COMMANDS = { keys: 'keys give', key_items: 'keys item' };
/** Key items are sold about as fast as they are spent, so that no inventory fills up. */
const PRODUCTS = [
  ['keys', 1],
  ['keys', 2],
  ['key_items', 1],
];
const ACKNOWLEDGED = /^(\w+ now has \d+ key|Sent \d+ key item|That ref was applied before)/;
/** It is on disk, though not yet in the database. */
const SAVED = /^Storage is not answering, so this is saved/m;
/** The disk was too slow, which a shop treats as it does silence. */
const STALLED = /^Error: Nothing was changed/;

export class Shop {
  /** Every give, as `{ ref, player, field, amount, acknowledged }`. `field` names its column in a history. */
  gives = [];
  resent = 0;
  #server;
  #players;
  #random;
  #prefix;

  /** Shops on one database need a `prefix` each for their refs. */
  constructor(server, players, random, prefix = 'order') {
    this.#prefix = prefix;
    this.#server = server;
    this.#players = players;
    this.#random = random;
  }

  /** Gives everyone some keys of both kinds, and waits for the replies. */
  async stock() {
    const gives = this.#players.flatMap((player) =>
      Object.keys(COMMANDS).map((field) => this.#order(player, field, 8)),
    );
    this.#read(gives, (await this.#server.command(...gives.map(line))).split('\n'));
  }

  /** Sends again what was never acknowledged, and one give that may have been. Then sells until the server dies. */
  async sell() {
    const { run } = this.#server;
    const from = run.stdout.length;
    const sent = [...this.gives.filter(({ acknowledged }) => !acknowledged), this.#random.pick(this.gives)];
    this.resent += sent.length;
    this.#server.type(...sent.map(line));
    while (!run.child.killed && !run.ending) {
      sent.push(this.#order(this.#random.pick(this.#players), ...this.#random.pick(PRODUCTS)));
      this.#server.type(line(sent.at(-1)));
      await sleep(this.#random.between(0, 200));
    }
    await run.exited();
    this.#read(sent, run.stdout.slice(from));
  }

  /** Resolves once the gives that were only saved have been applied. Until then, a repeat lines up behind them. */
  async caughtUp() {
    if (this.gives.length === 0) return;
    await until('the saved gives', async () => !SAVED.test(await this.#server.command(line(this.gives[0]))));
  }

  #order(player, field, amount) {
    const give = { ref: `${this.#prefix}-${this.gives.length}`, player, field, amount, acknowledged: false };
    this.gives.push(give);
    return give;
  }

  /** Each give has one line of reply, and replies keep the order of their commands. */
  #read(gives, replies) {
    for (const [index, reply] of replies.entries()) {
      if (ACKNOWLEDGED.test(reply) || SAVED.test(reply)) gives[index].acknowledged = true;
      else if (!STALLED.test(reply)) throw new Error(`The console answered ${gives[index]?.ref} with: ${reply}`);
    }
  }
}

function line({ ref, player, field, amount }) {
  return `${COMMANDS[field]} ${player} ${EMOTES.id} ${amount} ref:${ref}`;
}
