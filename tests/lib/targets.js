// Other servers for prizes to reach.

import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import * as http from 'node:http';
import * as net from 'node:net';

import { HOST } from './client.js';
import { until } from './wait.js';

export const SECRET = 'a secret of the tests';
/** Gives a hub the secret that the `settings` of each mock name. */
export const SECRET_FILE = { 'target.secret': `${SECRET}\n` };

const RCON_LOGIN = 3;

class Mock {
  /** What it has been sent. */
  received = [];

  async listen(t, server) {
    t.after(() => server.close().closeAllConnections?.());
    await once(server.listen(0, HOST), 'listening');
    this.address = `${HOST}:${server.address().port}`;
    return this;
  }

  async gets(count) {
    await until(`${count} prizes to arrive`, () => this.received.length >= count);
    return this.received;
  }
}

export class RconMock extends Mock {
  /** While it is down, it hangs up before the login. */
  isDown = false;
  /** From a command to its reply, or to `null` for hanging up. */
  reply = () => '';

  static start(t) {
    const mock = new RconMock();
    return mock.listen(t, net.createServer((socket) => mock.#serve(socket)));
  }

  get settings() {
    return { rcon: this.address, 'secret-file': 'target.secret' };
  }

  #serve(socket) {
    if (this.isDown) return void socket.destroy();
    // Like vanilla, it takes each read for one packet.
    socket.on('error', () => {}).on('data', (packet) => {
      const [id, kind, body] = [packet.readInt32LE(4), packet.readInt32LE(8), packet.subarray(12, -2).toString()];
      if (kind === RCON_LOGIN) return socket.write(rconPacket(body === SECRET ? id : -1, 2, ''));
      if (body === 'minecraft:list') return socket.write(rconPacket(id, 0, 'There are 0 of a max of 20 players online: '));
      this.received.push(body);
      const reply = this.reply(body);
      return reply === null ? socket.destroy() : socket.write(rconPacket(id, 0, reply));
    });
  }
}

export function rconPacket(id, kind, text) {
  const packet = Buffer.concat([Buffer.alloc(12), Buffer.from(text), Buffer.alloc(2)]);
  [packet.length - 4, id, kind].forEach((number, index) => packet.writeInt32LE(number, index * 4));
  return packet;
}

export class WebhookMock extends Mock {
  /** What it answers to a good signature. With `null` it never does. */
  status = 204;

  static start(t) {
    const mock = new WebhookMock();
    return mock.listen(t, http.createServer((request, response) => mock.#serve(request, response)));
  }

  get settings() {
    return { webhook: `http://${this.address}/prizes`, 'secret-file': 'target.secret' };
  }

  async #serve(request, response) {
    const body = Buffer.concat(await request.toArray()).toString();
    const [id, timestamp, signature] = ['id', 'timestamp', 'signature'].map((it) => request.headers[`webhook-${it}`]);
    const expected = createHmac('sha256', SECRET).update(`${id}.${timestamp}.${body}`).digest('base64');
    const isFresh = Math.abs(Date.now() / 1000 - timestamp) < 300;
    if (signature !== `v1,${expected}` || !isFresh) return void response.writeHead(401).end();
    this.received.push({ id, ...JSON.parse(body).data });
    if (this.status) response.writeHead(this.status).end();
  }
}

/** A channel on Discord. */
export class DiscordMock extends Mock {
  static TOKEN = 'the-token-of-the-webhook';
  /** What it answers to the next attempts, before it takes any. */
  statuses = [];
  /** When each attempt came. */
  attempts = [];

  static start(t) {
    const mock = new DiscordMock();
    return mock.listen(t, http.createServer((request, response) => mock.#serve(request, response)));
  }

  get settings() {
    return { discord: true, 'secret-file': 'discord.secret' };
  }

  get files() {
    return { 'discord.secret': `http://${this.address}/api/webhooks/1/${DiscordMock.TOKEN}\n` };
  }

  async #serve(request, response) {
    const post = JSON.parse(Buffer.concat(await request.toArray()));
    const isKnown = request.url === `/api/webhooks/1/${DiscordMock.TOKEN}?wait=true`;
    const status = isKnown ? (this.statuses.shift() ?? 200) : 404;
    this.attempts.push(performance.now());
    if (status === 200) this.received.push(post);
    response.writeHead(status, status === 429 ? { 'retry-after': '2' } : {}).end();
  }
}
