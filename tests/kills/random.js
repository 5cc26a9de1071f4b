import { createHash } from 'node:crypto';

/** Random choices that depend only on `seed`, which is any text. */
export class Random {
  #seed;
  #drawn = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  /** A stream of its own, so that one party's pace does not change another's choices. */
  fork() {
    return new Random(`${this.#seed}/${this.#drawn++}`);
  }

  /** A whole number from `low` to `high`. */
  between(low, high) {
    const bits = createHash('sha256').update(`${this.#seed}:${this.#drawn++}`).digest().readUInt32BE();
    return low + (bits % (high - low + 1));
  }

  pick(list) {
    return list[this.between(0, list.length - 1)];
  }
}
