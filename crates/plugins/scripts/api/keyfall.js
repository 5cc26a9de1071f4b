// The module "keyfall", which keyfall.d.ts describes. It runs in the script's own engine, so Rust trusts nothing that it
// sends: the checks here exist to point at the script's line.

/** @import * as Api from "keyfall" */

/** @type {{ send(json: string): void, receive(listener: (json: string) => void): void }} */
const bridge = /** @type {any} */ (import.meta);

/** @param {string} kind @param {object} body */
const send = (kind, body) => bridge.send(JSON.stringify({ [kind]: body }));

let isLive = false;
let lastId = 0;
/** How many milliseconds the server's time zone is ahead of UTC. */
let zoneOffset = 0;

/** @param {string} what */
function requireLive(what) {
  if (!isLive) throw new Error(`${what} has to wait until the script is live; move it into on("start", …)`);
}

/** @param {string} kind @param {object} body */
function declare(kind, body) {
  if (isLive) throw new Error(`${kind}() belongs at the top level of the script`);
  send('declare', { stack: new Error().stack, what: { [kind]: body } });
}

/** @type {Map<number, { resolve(value: any): void, reject(error: Error): void, error: Error }>} */
const questions = new Map();

/** @param {string} kind @param {object} body @returns {Promise<any>} */
function ask(kind, body) {
  requireLive('reading or committing');
  // An error that is made later would not know the script's line.
  const [id, error] = [++lastId, new Error()];
  send('ask', { id, what: { [kind]: body } });
  return new Promise((resolve, reject) => questions.set(id, { resolve, reject, error }));
}

/** @param {string} what @param {unknown} value */
function string(what, value) {
  if (typeof value !== 'string') throw new TypeError(`${what} must be a string, not ${value}`);
  return value;
}

/** @param {string} what @param {number} value */
function whole(what, value) {
  if (!Number.isSafeInteger(value)) throw new TypeError(`${what} must be a whole number, not ${value}`);
  return value;
}

/** @template T @param {T} value */
function callback(value) {
  if (typeof value !== 'function') throw new TypeError(`expected a function, not ${value}`);
  return /** @type {(...args: any[]) => unknown} */ (value);
}

/** @type {Record<string, number>} */
const UNITS = { ms: 1, t: 50, s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };

/** @param {Api.Duration} duration */
function milliseconds(duration) {
  const [, number, unit] = /^(\d{1,9}(?:\.\d+)?)(ms|[tsmhdw])$/.exec(duration) ?? [];
  if (!unit) throw new TypeError(`${JSON.stringify(duration)} is no duration; write it like "30s", "5m" or "7d"`);
  return Math.round(Number(number) * UNITS[unit]);
}

// Text

class Text {
  /** @param {string} source @param {Api.Values} values */
  constructor(source, values) {
    this.markup = string('markup', source);
    this.values = allShown(values);
  }
}

/** @param {unknown} value */
const shown = (value) => (value instanceof Text ? value : String(value).toWellFormed());

/** @param {Api.Values} [values] @returns {object} */
const allShown = (values = {}) => Object.fromEntries(Object.entries(values).map(([name, it]) => [name, shown(it)]));

/** @type {typeof Api.markup} */
export const markup = (source, values = {}) => new Text(source, values);

/** @type {typeof Api.text} */
export function text(parts, ...values) {
  if (!Array.isArray(parts)) throw new TypeError('write text`…` without brackets, or use markup(…)');
  const source = parts.reduce((before, part, at) => `${before}%_${at - 1}%${part}`);
  return new Text(source, Object.fromEntries(values.map((value, at) => [`_${at}`, value])));
}

/** @param {boolean} isWarning */
const logger = (isWarning) => (/** @type {unknown[]} */ ...parts) => {
  const show = (/** @type {unknown} */ it) => (typeof it === 'object' && !(it instanceof Error) ? JSON.stringify(it) : String(it));
  send('log', { line: parts.map(show).join(' ').slice(0, 1000).toWellFormed(), isWarning });
};
Object.assign(globalThis, { console: { log: logger(false), warn: logger(true), error: logger(true) } });

// Transactions

/** @type {typeof Api.shared} */
export const shared = (name) => ({ shared: string("a record's name", name) });

/** @param {string} id @param {number} amount */
const keys = (id, amount) => ({ crate: string('a crate', id), amount: whole('an amount', amount) });

/** @param {number} amount @param {string} [currency] */
function money(amount, currency) {
  if (!Number.isFinite(amount)) throw new TypeError(`money must be a number, not ${amount}`);
  return { amount: amount.toFixed(2), currency };
}

/** @implements {Api.Transaction} */
class Transaction {
  #player;
  /** @type {object[]} */
  #steps = [];

  /** @param {string} [player] */
  constructor(player) {
    this.#player = player;
  }

  /** Every record in the server's own transaction is the server's. @param {Api.RecordName} name */
  #record(name) {
    if (typeof name === 'string') return { name, isShared: !this.#player };
    return { name: string("a record's name", name?.shared), isShared: true };
  }

  /** @param {string} kind @param {unknown} body */
  #step(kind, body) {
    this.#steps.push({ [kind]: body });
    return this;
  }

  /** @param {string} name */
  once(name) { return this.#step('once', string('a name', name)); }
  /** @param {string} name @param {Api.Duration} length */
  cooldown(name, length) { return this.#step('cooldown', [string('a name', name), milliseconds(length)]); }
  /** @param {string} name */
  endCooldown(name) { return this.#step('endCooldown', string('a name', name)); }
  /** @param {string} id @param {number} amount */
  requireKeys(id, amount) { return this.#step('requireKeys', keys(id, amount)); }
  /** @param {string} id @param {number} amount */
  takeKeys(id, amount) { return this.#step('takeKeys', keys(id, amount)); }
  /** @param {string} id @param {number} amount */
  giveKeys(id, amount) { return this.#step('giveKeys', keys(id, amount)); }
  /** @param {string} id @param {number} amount */
  giveKeyItems(id, amount) { return this.#step('giveKeyItems', keys(id, amount)); }
  /** @param {number} amount @param {string} [currency] */
  requireMoney(amount, currency) { return this.#step('requireMoney', money(amount, currency)); }
  /** @param {number} amount @param {string} [currency] */
  takeMoney(amount, currency) { return this.#step('takeMoney', money(amount, currency)); }
  /** @param {number} amount @param {string} [currency] */
  giveMoney(amount, currency) { return this.#step('giveMoney', money(amount, currency)); }
  /** @param {string} item */
  giveItem(item, amount = 1) { return this.#step('giveItem', [string('an item', item), whole('an amount', amount)]); }
  /** @param {string} id @param {string} reward */
  giveUnlock(id, reward) { return this.#step('giveUnlock', [string('a crate', id), string('a reward', reward)]); }
  /** @param {string} group @param {Api.Duration} [length] */
  giveGroup(group, length) {
    return this.#step('giveGroup', [string('a group', group), length === undefined ? null : milliseconds(length)]);
  }
  /** @param {Api.RecordName} name @param {number} atLeast */
  requireCount(name, atLeast) { return this.#step('requireCount', [this.#record(name), whole('a count', atLeast)]); }
  /** @param {Api.RecordName} name @param {number} version */
  requireVersion(name, version) { return this.#step('requireVersion', [this.#record(name), whole('a version', version)]); }
  /** @param {Api.RecordName} name @param {string} value */
  put(name, value) { return this.#step('put', [this.#record(name), string("a record's value", value).toWellFormed()]); }
  /** @param {Api.RecordName} name */
  add(name, change = 1) { return this.#step('add', [this.#record(name), whole('a change', change)]); }
  /** @param {string} note */
  about(note) { return this.#step('about', string('a note', note).toWellFormed()); }
  /** @param {string} id */
  resetsWith(id) { return this.#step('resetsWith', string('a crate', id)); }
  commit() { return ask('commit', { player: this.#player, steps: this.#steps }); }
}

// Players

/** @param {string | undefined} player @param {string} name @returns {Promise<Api.StoredRecord>} */
async function readRecord(player, name) {
  const { value, version } = await ask('record', { player, name: string("a record's name", name) });
  return { value, version, count: Number(value) };
}

/** @implements {Api.Player} */
class Player {
  /** @param {[string, string]} identity */
  constructor([uuid, name]) {
    this.uuid = uuid;
    this.name = name;
  }

  /** @param {Api.Shown} line */
  tell(line) { send('tell', { player: this.uuid, line: shown(line) }); }
  /** @param {Api.Effect} it @param {Api.Values} [values] */
  play(it, values) { send('play', { player: this.uuid, effect: whole('an effect', it.effect), values: allShown(values) }); }
  closeMenu() { send('close', { player: this.uuid }); }
  /** @param {string} node */
  can(node) { return ask('can', { player: this.uuid, node: string('a node', node) }); }
  /** @param {string} name */
  record(name) { return readRecord(this.uuid, name); }
  transaction() { return new Transaction(this.uuid); }
  toString() { return this.name; }

  /** @param {Api.Menu} it @param {Api.Contents} contents */
  open(it, { values, rows, sections } = {}) {
    const lists = Object.entries({ ...(rows && { main: rows }), ...sections }).map(([id, list]) => [id, list.map(allShown)]);
    send('open', { player: this.uuid, menu: whole('a menu', it.menu), values: allShown(values), sections: lists });
  }

  /** @returns {Promise<Api.Account>} */
  async account() {
    const { crates, balances, currency, groups, online } = await ask('account', { player: this.uuid });
    const held = (/** @type {string} */ id) => new Map(crates).get(id.toLowerCase()) ?? { keys: 0, unlocks: [] };
    return {
      keys: (id) => held(id).keys,
      unlocks: (id) => held(id).unlocks,
      money: (id = currency) => new Map(balances).get(id.toLowerCase()) ?? 0,
      groups,
      online,
    };
  }
}

/** @param {[string, string] | null} identity */
const toPlayer = (identity) => (identity ? new Player(identity) : undefined);

/** @type {typeof Api.findPlayer} */
export const findPlayer = async (id) => toPlayer(await ask('find', { player: string('a name', id).toWellFormed() }));

/** @type {typeof Api.server} */
export const server = {
  players: async () => (await ask('players', {})).map(toPlayer),
  broadcast: (line) => send('broadcast', { line: shown(line) }),
  record: (name) => readRecord(undefined, name),
  transaction: () => new Transaction(),
};

// Declarations

/** @type {Map<string, Function[]>} */
const listeners = new Map();
/** The functions of commands and actions. @type {Function[]} */
const handlers = [];
let [menus, effects] = [0, 0];

/** @type {typeof Api.on} */
export function on(event, listener) {
  declare('on', { event: string('an event', event) });
  listeners.set(event, [...(listeners.get(event) ?? []), callback(listener)]);
}

/** @param {string} syntax @param {Api.CommandOptions & { console?: boolean }} options @param {Function} run */
export function command(syntax, options, run) {
  if (typeof options !== 'object') throw new TypeError('write command("name", { everyone: true }, ({ player }) => { … })');
  declare('command', { syntax: string('a command', syntax), options, handler: handlers.push(callback(run)) - 1 });
}

/** @type {typeof Api.action} */
export const action = (name, run) =>
  declare('action', { name: string('a name', name), handler: handlers.push(callback(run)) - 1 });

/** @type {typeof Api.menu} */
export function menu(file) {
  declare('menu', { json: JSON.stringify({ ...file }) });
  return { menu: menus++ };
}

/** @type {typeof Api.effect} */
export function effect(block) {
  declare('effect', { json: JSON.stringify({ ...block }) });
  return { effect: effects++ };
}

/** @type {typeof Api.crate} */
export const crate = (id, { rewards, shop, ...settings }) =>
  declare('crate', { id: string('an id', id), json: JSON.stringify({ crate: settings, shop, rewards }) });

/** @type {typeof Api.placeholder} */
export function placeholder(name, { record, shows } = {}) {
  declare('placeholder', { name: string('a name', name), record, shows: shows && allShown(shows) });
  return {
    set: (value) => send('set', { name, value: shown(value) }),
    setFor: ({ uuid }, value) => send('set', { name, player: string('a player', uuid), value: value === undefined ? null : shown(value) }),
  };
}

// Time

/** @type {Map<number, { run: Function, repeats: boolean }>} */
const timers = new Map();

/** @param {boolean} repeats @returns {typeof Api.after} */
const timer = (repeats) => (duration, run) => {
  const [id, ticks] = [++lastId, Math.ceil(milliseconds(duration) / UNITS.t)];
  timers.set(id, { run: callback(run), repeats });
  send('timer', { id, ticks, repeats });
  return { cancel: () => void (timers.delete(id) && send('cancel', { id })) };
};
export const after = timer(false);
export const every = timer(true);

/** @type {typeof Api.clock} */
export function clock() {
  requireLive('clock()');
  const now = new Date(Date.now() + zoneOffset);
  const weekday = now.getUTCDay() || 7;
  const dateBefore = (/** @type {number} */ days) => new Date(now.getTime() - days * UNITS.d).toISOString().slice(0, 10);
  return { date: dateBefore(0), week: dateBefore(weekday - 1), weekday, hour: now.getUTCHours(), minute: now.getUTCMinutes() };
}

// What the server says

/** @param {string} name @param {any} event */
function tellListeners(name, event) {
  for (const listener of listeners.get(name) ?? []) listener(event);
}

/** @type {Record<string, (key: any, body: any) => unknown>} */
const RECEIVERS = {
  event(name, event) {
    // Someone who is not on this hub comes as a name or a UUID alone.
    if (typeof event.player === 'string') return findPlayer(event.player).then((player) => tellListeners(name, { ...event, player }));
    if (event.player) event.player = toPlayer(event.player);
    if (event.target) event.target = toPlayer(event.target);
    if (event.players) event.players = event.players.map(toPlayer);
    return tellListeners(name, event);
  },
  async call(handler, { player: identity, args, call }) {
    const player = toPlayer(identity);
    const reply = (/** @type {Api.Shown} */ line) => (player ? player.tell(line) : send('reply', { call, line: shown(line) }));
    await handlers[handler]({ player, args, reply });
    if (!player) send('done', { call });
  },
  answer(id, { value, error }) {
    const question = questions.get(id);
    questions.delete(id);
    if (error === undefined) question?.resolve(value);
    else question?.reject(Object.assign(question.error, { message: error }));
  },
  timer(id) {
    const due = timers.get(id);
    if (!due?.repeats) timers.delete(id);
    due?.run();
  },
};

bridge.receive((json) => {
  const [offset, ...messages] = JSON.parse(json);
  [isLive, zoneOffset] = [true, offset];
  for (const [kind, key, body] of messages) RECEIVERS[kind](key, body);
});
