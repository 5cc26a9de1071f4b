// All that goes on around the four customers: a store on RCON, prizes that are commands, timed ranks, dailies, choices,
// a database that another program locks, and a clock that jumps.

import { setTimeout as sleep } from 'node:timers/promises';

import { SECRET_FILE } from '../lib/targets.js';
import { CHOOSER_FILES, Chooser } from './chooser.js';
import { Clock } from './clock.js';
import { Lock } from './lock.js';
import { LOOTER_FILES, Looter } from './looter.js';
import { GROUPS, Terms } from './ranks.js';
import { REGULAR_FILES, Regular } from './regular.js';
import { STORE_SETTINGS, Store } from './store.js';

export class Surroundings {
  /** How long a server has after its start for orders that waited on disk, and for webhooks. */
  catchUpMs = 30_000;
  #terms;

  /** What the server's folder needs. `site` is a webhook. */
  static options(site) {
    return {
      settings: { ...STORE_SETTINGS, targets: { site: site.settings } },
      files: { ...SECRET_FILE, ...GROUPS, ...LOOTER_FILES, ...REGULAR_FILES, ...CHOOSER_FILES },
    };
  }

  constructor(server, random, site) {
    this.clock = new Clock(server);
    this.lock = new Lock(server);
    this.store = new Store(server, random.fork(), this.lock);
    this.looter = new Looter(server, random.fork(), site);
    this.regular = new Regular(server, random.fork(), this.clock);
    this.chooser = new Chooser(server, random.fork());
    this.#terms = new Terms(server);
  }

  async prepare() {
    for (const party of [this.store, this.looter, this.regular, this.chooser, this.#terms]) await party.prepare();
  }

  /** Goes on until the server dies. */
  async play() {
    await Promise.all([this.store.play(), this.looter.play(), this.regular.play(), this.chooser.play()]);
  }

  /** Puts the clock right, and resolves with the discrepancies that remain once the server has caught up. */
  async compare() {
    this.clock.set(0);
    const deadline = performance.now() + this.catchUpMs;
    const settled = async (party) => {
      for (;;) {
        const found = await party.compare();
        if (found.length === 0 || performance.now() > deadline) return found;
        await sleep(300);
      }
    };
    const found = [];
    for (const party of [this.store, this.looter, this.regular, this.#terms]) found.push(...(await settled(party)));
    await this.regular.prepare();
    return [...found, ...(await this.looter.resume()), ...(await this.chooser.resume())];
  }

  get figures() {
    return {
      ...this.store.figures,
      ...this.looter.figures,
      ...this.regular.figures,
      ...this.chooser.figures,
      'Locks of the database': this.lock.taken,
      'Jumps of the clock, forward': this.clock.jumps.forward,
      'Jumps of the clock, back': this.clock.jumps.back,
    };
  }
}
