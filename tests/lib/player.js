// A client with a body: mineflayer keeps the world, falls, and answers teleports.

import mineflayer from 'mineflayer';

import { Client, HOST } from './client.js';
import { OLD } from './versions.js';

export class Player extends Client {
  /** `options` go to mineflayer's `createBot`. */
  constructor(port, username, { version = OLD, ...options } = {}) {
    const where = { host: HOST, port, version };
    const bot = mineflayer.createBot({ ...where, username, auth: 'offline', logErrors: false, ...options });
    super(bot._client, username, version);
    this.bot = bot;
    // These are the wire's errors again, and `faults` has them.
    bot.on('error', () => {});
  }

  async joined() {
    await super.joined();
    await this.until('the ground', () => this.bot.entity.onGround);
    return this;
  }

  /** The name of a block, if its chunk has arrived. */
  blockAt(position) {
    return this.bot.blockAt(this.#vector(position))?.name;
  }

  /** Looks at the middle of a block, and resolves once the server knows. */
  async lookAt(block) {
    await this.bot.lookAt(this.#vector(block).offset(0.5, 0.5, 0.5), true);
    await this.bot.waitForTicks(2);
    await this.ticks(1);
  }

  arrivesAt(position) {
    const target = this.#vector(position);
    return this.until(`${this.name} to reach ${target}`, () => this.bot.entity.position.distanceTo(target) < 0.01);
  }

  #vector({ x, y, z }) {
    return this.bot.entity.position.clone().set(x, y, z);
  }
}
