// One database, on which a server is played, killed, restarted and checked, again and again.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

import { EMOTES, quick } from '../lib/crates.js';
import { Server } from '../lib/server.js';
import { WebhookMock } from '../lib/targets.js';
import { compareGives, compareHoldings, compareKeyItems, compareOpenings, sum, withReason } from './books.js';
import { Customer } from './customer.js';
import { Random } from './random.js';
import { Shop } from './shop.js';
import { Surroundings } from './surroundings.js';

const NAMES = ['Alex', 'Sam', 'Kai', 'Noor'];
/** A dropped item can be picked up after two seconds. */
const PLAY_MS_MAX = 4000;
/** The server waits three seconds for a lock, and then gives up. */
const LOCK_MS_MAX = 5000;
/** Longer than the ranks and bans that must outlast them. */
const JUMP_DAYS = [-400, -90, 90, 400];

const FILES = {
  ...quick(EMOTES, { 'start-keys': 0, 'duplicate-refund': 1 }),
  // Prizes are announced by the id that the books hold.
  'messages/en/emotes.yml': (text) => text.replaceAll('%emote%', '%reward_id%'),
};

const OPTIONS = { settings: { 'view-distance': 2 }, files: FILES };

export class Trial {
  #random;
  /** Each player's history at the last comparison. */
  #histories;
  /** The hubs of a network have none. */
  surroundings;
  #startMs = 0;
  #counts = { kills: 0, starting: 0, shown: 0, cutOff: 0, givesCutOff: 0 };

  /** `t.after` is given the functions that clean up. */
  static async begin(t, seed) {
    const site = await WebhookMock.start(t);
    const { settings, files } = Surroundings.options(site);
    const server = await Server.prepare(t, { settings: { ...OPTIONS.settings, ...settings }, files: { ...FILES, ...files } });
    const trial = new Trial(server, seed);
    trial.surroundings = new Surroundings(server, trial.#random.fork(), site);
    await trial.#start();
    await trial.surroundings.prepare();
    assert.deepEqual(await trial.#compareCustomers(), []);
    await trial.shop.stock();
    return trial;
  }

  /** A trial on each of two hubs. Each has its own players, who buy at the console of the other. */
  static async beginOnNetwork(t, seed, cluster) {
    const { east, west } = await cluster.hubs(t, OPTIONS);
    const trials = [
      new Trial(east, `${seed} east`, { names: NAMES.slice(0, 2), seller: west, prefix: 'west' }),
      new Trial(west, `${seed} west`, { names: NAMES.slice(2), seller: east, prefix: 'east' }),
    ];
    assert.deepEqual(await Promise.all(trials.map((trial) => trial.restart())), [[], []]);
    await Promise.all(trials.map((trial) => trial.shop.stock()));
    return trials;
  }

  constructor(server, seed, { names = NAMES, seller = server, prefix } = {}) {
    this.server = server;
    this.#random = new Random(seed);
    this.#histories = names.map(() => []);
    this.shop = new Shop(seller, names, this.#random.fork(), prefix);
    this.customers = names.map((name) => new Customer(server, name, this.#random.fork()));
  }

  /** Kills the server `count` times, and resolves with the first discrepancies, if any. */
  async run(count, onProgress) {
    const rounds = [this.#playThroughLock, this.#playThroughJumps, this.#play];
    for (let round = 0; this.#counts.kills < count; round++) {
      await rounds[round % rounds.length].call(this);
      if (this.#random.between(1, 10) === 1 && this.#counts.kills < count) await this.#killWhileStarting();
      const discrepancies = await this.restart();
      if (discrepancies.length > 0) return discrepancies;
      onProgress(this.#counts.kills);
    }
    return [];
  }

  /** Everyone plays, and the server is killed when the promise `moment` resolves. */
  async playUntil(moment) {
    await Promise.all([
      moment.then(() => this.#kill()),
      this.shop.sell(),
      ...this.customers.map((customer) => customer.play()),
      this.surroundings?.play(),
    ]);
  }

  /** Starts the server, logs everyone in, and resolves with the discrepancies. */
  async restart() {
    const began = performance.now();
    await this.#start();
    this.#startMs = Math.round(performance.now() - began);
    await this.shop.caughtUp();
    const around = (await this.surroundings?.compare()) ?? [];
    return [...(await this.#compareCustomers()), ...around];
  }

  async #compareCustomers() {
    const books = await Promise.all(this.customers.map((customer) => this.#read(customer)));
    const audit = await this.server.cli('audit');
    const discrepancies = [
      ...(audit.code === 0 ? [] : [`the audit fails: ${audit.stdout} ${audit.stderr}`]),
      ...this.customers.flatMap((customer, index) => [
        ...this.#compare(customer, this.#histories[index], books[index]),
      ]),
      ...compareKeyItems(this.customers, books),
    ];
    this.#count(books.map(({ events }) => events));
    return discrepancies;
  }

  get figures() {
    const { kills, starting, shown, cutOff, givesCutOff } = this.#counts;
    const events = this.#histories.flat();
    const count = (reason) => withReason(events, reason).length;
    const opens = withReason(events, 'open');
    return {
      Kills: kills,
      'Kills during a start': starting,
      'Gives acknowledged': this.shop.gives.filter(({ acknowledged }) => acknowledged).length,
      'Gives sent again': this.shop.resent,
      'Gives stored, with the reply cut off': givesCutOff,
      'Openings by menu': opens.filter((event) => event.key_items === 0).length,
      'Openings by a key in the hand': opens.filter((event) => event.key_items < 0).length,
      'Openings stored, with the reels never shown': opens.length - shown,
      'Openings cut off while the reels fell': cutOff,
      Prizes: sum(opens, ({ won, duplicates }) => won.length + duplicates.length),
      Drops: count('drop'),
      Pickups: count('pick-up'),
      'Pickups by another player': count('picked-up-by-other'),
      'Drops returned by a restart': sum(withReason(events, 'return'), (event) => event.key_items),
      Quits: sum(this.customers, ({ quits }) => quits),
      ...this.surroundings?.figures,
    };
  }

  #pause(max = PLAY_MS_MAX) {
    return sleep(this.#random.between(0, max));
  }

  #play() {
    return this.playUntil(this.#pause());
  }

  /** The kill comes either while the database is locked, or while the server catches up. */
  async #playThroughLock() {
    const { lock } = this.surroundings;
    const { run } = this.server;
    const isKilledUnderLock = this.#random.between(0, 1) === 0;
    const moment = async (kill) => {
      await this.#pause(1000);
      await lock.hold(async () => {
        await sleep(this.#random.between(LOCK_MS_MAX / 2, LOCK_MS_MAX));
        if (!isKilledUnderLock) return;
        kill();
        await run.exited();
      });
      await this.#pause(500);
      kill();
    };
    let locking;
    await Promise.all([this.playUntil(new Promise((kill, fail) => (locking = moment(kill).catch(fail)))), locking]);
  }

  /** The clock jumps twice. It is put right before the kill, while the server is down, or after its start. */
  async #playThroughJumps() {
    const { clock } = this.surroundings;
    const moment = async () => {
      const first = this.#random.pick(JUMP_DAYS);
      for (const days of [first, this.#random.pick([0, -first])]) {
        await this.#pause(PLAY_MS_MAX / 4);
        clock.set(days);
        await sleep(PLAY_MS_MAX / 4);
      }
    };
    await this.playUntil(moment());
    if (this.#random.between(0, 1) === 0) clock.set(0);
  }

  #start() {
    const starting = this.server.start();
    this.surroundings?.clock.tidyAfter(this.server.run.child);
    return starting;
  }

  async #kill() {
    const { signal, stderr } = await this.server.kill();
    assert.equal(signal, 'SIGKILL', `The server ended by itself:\n${stderr}`);
    this.#counts.kills++;
  }

  /** Interrupts the recovery from the kill before. */
  async #killWhileStarting() {
    const starting = this.#start().catch(() => {});
    await sleep((this.#startMs * this.#random.between(0, 100)) / 100);
    await this.#kill();
    await starting;
    this.#counts.starting++;
  }

  async #read(customer) {
    const keyItems = await customer.countKeyItems();
    const [account, events] = await Promise.all([
      this.server.account(customer.name),
      this.server.history(customer.name),
    ]);
    return { keyItems, account, events };
  }

  *#compare(customer, before, book) {
    const { name, openings } = customer;
    const gives = this.shop.gives.filter(({ player }) => player === name);
    yield* compareGives(name, gives, book.events);
    yield* compareOpenings(name, openings, before, book.events);
    yield* compareHoldings(customer, book);
  }

  /** Counts a round, and makes its books what the next must begin with. */
  #count(histories) {
    const refs = (list) => new Set(list.flat().map(({ ref }) => ref));
    const [before, now] = [refs(this.#histories), refs(histories)];
    const unanswered = this.shop.gives.filter(({ acknowledged }) => !acknowledged);
    this.#counts.givesCutOff += unanswered.filter(({ ref }) => now.has(ref) && !before.has(ref)).length;

    const shown = this.customers.flatMap((customer) => customer.openings.splice(0)).filter((opening) => opening.shown);
    this.#counts.shown += shown.length;
    this.#counts.cutOff += shown.filter(({ count, prizes }) => prizes.length < count).length;
    this.#histories = histories;
  }
}
