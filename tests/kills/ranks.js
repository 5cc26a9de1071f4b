// Timed ranks and bans, which must end when they should whatever the clock did in between.

import assert from 'node:assert/strict';

const HOUR_MS = 3_600_000;

export const GROUPS = { 'config/permissions.yml': 'groups: { vip: { for-sale: true }, patron: { for-sale: true } }' };

/** The end, in milliseconds since 1970, on the line of a reply that names `subject`. */
function endOf(subject, reply) {
  const [, day, time] = new RegExp(`${subject}, until (\\S+) (\\S+) UTC`).exec(reply) ?? [];
  return Date.parse(`${day}T${time}Z`);
}

/** A rank that outlasts every jump of the clock, so that each hour that is added moves its end by just that. */
export class Patronage {
  #server;
  #name;
  #end;

  static async begin(server, name) {
    const patronage = new Patronage();
    patronage.#server = server;
    patronage.#name = name;
    patronage.#end = endOf('patron', await server.command(`rank add ${name} patron 1000d`, `perm info ${name}`));
    assert.ok(patronage.#end);
    return patronage;
  }

  async hoursAdded() {
    return (endOf('patron', await this.#server.command(`perm info ${this.#name}`)) - this.#end) / HOUR_MS;
  }
}

/** A rank and a ban that are shorter than the jumps, so that they seem to be over while the clock is ahead. */
export class Terms {
  #server;
  #ends;

  constructor(server) {
    this.#server = server;
  }

  async prepare() {
    await this.#server.connect('Vera').joined();
    await this.#server.command('rank add Vera vip 30d', 'tempban Vera 30d');
    this.#ends = await this.#read();
    assert.ok(this.#ends.rank && this.#ends.ban);
  }

  async compare() {
    const { rank, ban } = await this.#read();
    const date = (end) => (end ? new Date(end).toISOString() : 'nothing');
    return [
      rank !== this.#ends.rank && `Vera: a rank until ${date(this.#ends.rank)} is now ${date(rank)}`,
      // A ban moves with a clock that goes back, and each jump is measured only to within seconds.
      !(Math.abs(ban - this.#ends.ban) < 6 * HOUR_MS) && `Vera: a ban until ${date(this.#ends.ban)} is now ${date(ban)}`,
    ].filter(Boolean);
  }

  async #read() {
    const reply = await this.#server.command('perm info Vera', 'banlist');
    return { rank: endOf('vip', reply), ban: endOf('Vera', reply) };
  }
}
