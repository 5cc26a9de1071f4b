// The command queues of Tebex and CraftingStore, after their docs and their plugins. Neither store was contacted.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import * as http from 'node:http';

import { HOST } from './client.js';
import { until } from './wait.js';

export const STORE_SECRET = '5ec2e70f7e575a0d1c0ffee0ddba11ca55e77e00';
export const STORE_SECRET_FILES = {
  'config/tebex.secret': `${STORE_SECRET}\n`,
  'config/craftingstore.secret': `${STORE_SECRET}\n`,
};

const JSON_TYPE = 'application/json';
const FORM_TYPE = 'application/x-www-form-urlencoded';
const CLOCK_SLACK_MS = 50;

/** A request that a store would refuse, whatever its secret. */
class Fault extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * A store adds `secretHeader`, `wrongSecret`, `failure(status, message)` and `route(request, headers, body)`.
 * `route` throws a `Fault`, or gives a function that does the work and returns the answer.
 */
class StoreMock {
  secret = STORE_SECRET;
  /** The entries that are not acknowledged yet. */
  waiting = [];
  /** `{ at, method, path }`, where `at` is by `performance.now()`. */
  requests = [];
  /** What was wrong with the requests. Any of these fails the test. */
  faults = [];
  /** From a request to nothing, `{ status, headers, body }`, `'hang up'` or `'hang up after applying'`. */
  trouble = () => undefined;
  /** Is awaited before an acknowledgement takes effect. */
  onAcknowledge = () => {};
  #lastId = 1000;
  #lastPayment = 70_000;

  static async start(t) {
    const mock = new this();
    const server = http.createServer((incoming, response) => mock.#serve(incoming, response));
    t.after(() => {
      server.close().closeAllConnections();
      // A failing hook skips those after it, and one of them may have a hub to stop.
      t.after(() => assert.deepEqual(mock.faults, []));
    });
    await once(server.listen(0, HOST).unref(), 'listening');
    mock.url = `http://${HOST}:${server.address().port}`;
    return mock;
  }

  get settings() {
    return { enabled: true, url: this.url };
  }

  /** With `online`, the command is to wait for its player. `delay` is in seconds. Only Tebex has it, and `slots`. */
  enqueue({ command, name, uuid = null, payment = this.#lastPayment + 1, online = false, delay, slots, id }) {
    id ??= this.#lastId + 1;
    this.#lastId = Math.max(this.#lastId, id);
    if (Number.isInteger(payment)) this.#lastPayment = Math.max(this.#lastPayment, payment);
    const entry = { id, command, name, uuid: uuid?.replaceAll('-', '') ?? null, payment, online, delay, slots };
    this.waiting.push(entry);
    return entry;
  }

  async drained() {
    await until(
      () => `the store to hear of ${this.waiting.map((entry) => entry.id).join(', ')}`,
      () => this.waiting.length === 0,
    );
  }

  async acknowledge(ids) {
    await this.onAcknowledge(ids);
    this.waiting = this.waiting.filter((entry) => !ids.includes(entry.id));
  }

  async #serve(incoming, response) {
    const at = performance.now();
    // A hub may be killed in the middle of a request.
    const chunks = await incoming.toArray().catch(() => null);
    if (!chunks) return;
    const request = { at, method: incoming.method, path: incoming.url };
    this.requests.push(request);
    const answer = await this.#answer(request, incoming.headers, Buffer.concat(chunks).toString()).catch((error) => {
      this.faults.push(`${request.method} ${request.path}: ${error.message}`);
      return this.failure(error instanceof Fault ? error.status : 500, error.message);
    });
    if (!answer) return void response.destroy();
    const { status = 200, headers = {}, body = '' } = answer;
    const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
    if (!isRaw) response.setHeader('content-type', JSON_TYPE);
    response.writeHead(status, headers).end(isRaw ? body : JSON.stringify(body));
  }

  async #answer(request, headers, body) {
    requireHeaders(headers, this.secretHeader);
    if (request.method === 'GET' && body) throw new Fault(400, 'A GET has no body');
    const apply = this.route(request, headers, body);
    const trouble = await this.trouble(request);
    if (trouble === 'hang up') return null;
    if (trouble && trouble !== 'hang up after applying') return trouble;
    const answer = headers[this.secretHeader] === this.secret ? await apply() : this.wrongSecret;
    return trouble ? null : answer;
  }
}

export class TebexMock extends StoreMock {
  /** In seconds. */
  nextCheck = 1;
  onlineMode = false;
  gameType = 'Minecraft (Offline/Geyser)';
  serverId = 4242;
  /** The most players, or offline commands, in one answer. */
  pageSize = Infinity;
  /** The requests for `/queue` that did not wait for the `next_check` of the last answer. */
  early = [];
  secretHeader = 'x-tebex-secret';
  wrongSecret = this.failure(403, 'The secret key is not valid.');
  #players = new Map();
  #nextCheckAt = 0;

  failure(status, message) {
    return { status, body: { error_code: status, error_message: message } };
  }

  route(request, headers, body) {
    const line = `${request.method} ${request.path}`;
    switch (line) {
      case 'GET /information':
        return () => ({ body: this.#information() });
      case 'GET /queue':
        if (request.at < this.#nextCheckAt - CLOCK_SLACK_MS) this.early.push(request);
        return () => ({ body: this.#queue(request) });
      case 'GET /queue/offline-commands':
        return () => ({ body: this.#offlineCommands() });
      case 'DELETE /queue': {
        requireType(headers, JSON_TYPE);
        const ids = checkedIds(parseJson(body)?.ids);
        return () => this.acknowledge(ids).then(() => ({ status: 204 }));
      }
    }
    const playerId = Number(/^GET \/queue\/online-commands\/(\d+)$/.exec(line)?.[1]);
    const player = [...this.#players.values()].find(({ id }) => id === playerId);
    if (!player) throw new Fault(404, 'No such route or player');
    return () => ({ body: this.#onlineCommands(player) });
  }

  #information() {
    return {
      account: {
        id: 7,
        domain: 'https://store.example',
        name: 'Example Store',
        currency: { iso_4217: 'USD', symbol: '$' },
        online_mode: this.onlineMode,
        game_type: this.gameType,
        log_events: false,
      },
      server: { id: this.serverId, name: 'Hub' },
    };
  }

  #queue(request) {
    this.#nextCheckAt = request.at + this.nextCheck * 1000;
    const due = this.waiting.filter((entry) => entry.online).map((entry) => this.#player(entry));
    const players = [...new Set(due)];
    return {
      meta: {
        execute_offline: this.waiting.some((entry) => !entry.online),
        next_check: this.nextCheck,
        more: players.length > this.pageSize,
      },
      players: players.slice(0, this.pageSize),
    };
  }

  #offlineCommands() {
    const due = this.waiting.filter((entry) => !entry.online);
    return {
      meta: { limited: due.length > this.pageSize },
      commands: due.slice(0, this.pageSize).map((entry) => ({ ...tebexCommand(entry), player: this.#player(entry) })),
    };
  }

  #onlineCommands(player) {
    const due = this.waiting.filter((entry) => entry.online && this.#player(entry) === player);
    // Here the id is a text, and on an offline store it only looks like a UUID.
    const id = player.uuid ?? player.id.toString(16).toUpperCase().padStart(32, '0');
    return { player: { id, username: player.name, meta: null }, commands: due.map(tebexCommand) };
  }

  #player({ name, uuid }) {
    const key = `${uuid} ${name}`;
    if (!this.#players.has(key)) this.#players.set(key, { id: 501 + this.#players.size, name, uuid });
    return this.#players.get(key);
  }
}

function tebexCommand({ id, command, payment, online, delay = 0, slots = online ? 0 : undefined }) {
  return { id, command, payment, package: payment === null ? null : 300, conditions: { delay, slots } };
}

export class CraftingStoreMock extends StoreMock {
  secretHeader = 'token';
  wrongSecret = { ...this.failure(401, 'The token is not valid.'), status: 200 };

  get settings() {
    return { ...super.settings, every: '1s' };
  }

  failure(status, message) {
    return { status, body: { success: false, error: status, message, result: null } };
  }

  route({ method, path }, headers, body) {
    requireHeaders(headers, 'version', 'platform');
    const success = (result) => ({ body: { success: true, error: 0, message: null, result } });
    switch (`${method} ${path}`) {
      case 'GET /v4/validateToken':
        return () => success(null);
      case 'POST /v4/info':
        formFields(headers, body, 'version', 'platform');
        return () => success({ providers: [], update: null });
      case 'GET /v4/queue':
        return () => success(this.waiting.map(craftingStoreCommand));
      case 'POST /v4/queue/markComplete': {
        const ids = checkedIds(parseJson(...formFields(headers, body, 'removeIds')));
        return () => this.acknowledge(ids).then(() => success(null));
      }
      default:
        throw new Fault(404, 'No such route');
    }
  }
}

function craftingStoreCommand({ id, command, name, uuid, payment, online }) {
  return {
    id,
    paymentId: payment,
    command,
    mcName: name,
    uuid,
    requireOnline: online,
    packageName: 'Keys',
    packagePriceCents: 499,
    couponDiscount: 0,
  };
}

function requireHeaders(headers, ...names) {
  for (const name of names) if (!headers[name]) throw new Fault(400, `The header ${name} is missing`);
}

function requireType(headers, type) {
  const found = headers['content-type']?.split(';')[0].trim().toLowerCase();
  if (found !== type) throw new Fault(415, `The content type is ${found}, and not ${type}`);
}

function formFields(headers, body, ...names) {
  requireType(headers, FORM_TYPE);
  const form = new URLSearchParams(body);
  return names.map((name) => {
    if (form.getAll(name).length !== 1 || !form.get(name)) throw new Fault(400, `The form needs one ${name}`);
    return form.get(name);
  });
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Fault(400, `Not JSON: ${text}`);
  }
}

/** An id that has left the queue passes, since a hub repeats an acknowledgement whose answer it missed. */
function checkedIds(ids) {
  if (Array.isArray(ids) && ids.length > 0 && ids.every(Number.isInteger)) return ids;
  throw new Fault(400, `Not a list of one or more ids: ${JSON.stringify(ids)}`);
}
