// A protocol client that records what it is sent, and sends only what a test tells it to.

import assert from 'node:assert/strict';

import protocol from 'minecraft-protocol';

import { Terrain } from './terrain.js';
import { plain } from './text.js';
import { OLD, dialectOf } from './versions.js';
import { EMPTY_INVENTORY, isChat, labels, nextInventory, nextWindow } from './view.js';
import { until } from './wait.js';

export const HOST = '127.0.0.1';

const MAIN_HAND = 0;
const OFF_HAND = 1;
const TOP_FACE = 1;
const CLICK_COOLDOWN_TICKS = 3;
/** How long light may trail its chunk. */
const DARK_TICKS_MAX = 100;
const SETTINGS = {
  locale: 'en_us',
  viewDistance: 8,
  chatFlags: 0,
  chatColors: true,
  skinParts: 127,
  mainHand: 1,
  enableTextFiltering: false,
  enableServerListing: true,
};

/** Resolves with what the multiplayer list shows. */
export function ping(port, version = OLD) {
  return protocol.ping({ host: HOST, port, version });
}

export class Client {
  /** Every packet received but for light, as `{ name, data }`. */
  packets = [];
  /** Every chat line, as plain text. */
  chat = [];
  /** The open menu, as `{ id, title, slots }`. */
  window = null;
  /** What the server says that the player carries, as `{ slots, cursor }`. No click is predicted. */
  inventory = EMPTY_INVENTORY;
  /** Packets that could not be parsed or that break a rule of the game, and other errors of the client library. */
  faults = [];
  /** The chunks and the light that the game would have. */
  terrain;
  /** How its version of the game says things. */
  dialect;
  ended = false;
  #requests = 0;

  /** `options` go to minecraft-protocol's `createClient`. */
  static connect(port, username, { version = OLD, ...options } = {}) {
    const where = { host: HOST, port, version };
    const wire = protocol.createClient({ ...where, username, auth: 'offline', clientSettings: SETTINGS, ...options });
    // Its own handler turns a refusal for the version into an error.
    wire.removeAllListeners('disconnect');
    wire.on('position', ({ teleportId }) => wire.write('teleport_confirm', { teleportId }));
    const client = new Client(wire, username, version);
    // A modern client has sent them while it was configured.
    if (!client.dialect.isModern) wire.once('login', () => client.sendSettings());
    return client;
  }

  constructor(wire, name, version) {
    this.wire = wire;
    this.name = name;
    this.dialect = dialectOf(version);
    this.terrain = new Terrain(this.dialect, (rule) => this.faults.includes(rule) || this.faults.push(rule));
    wire.on('packet', (data, meta) => this.#record({ name: meta.name, data }));
    wire.on('state', () => this.#watchParser());
    wire.on('end', () => (this.ended = true));
    wire.on('error', (error) => {
      // A keep-alive that is parsed after the end starts a timer of the library, which nothing stops.
      if (this.ended && error.message.startsWith('client timed out')) return;
      // A server that is killed resets its sockets, and refuses new ones.
      if (!['ECONNRESET', 'ECONNREFUSED', 'EPIPE'].includes(error.code)) this.faults.push(`${name}: ${error.message}`);
    });
  }

  #record(packet) {
    this.dialect.learn(packet);
    this.terrain.apply(packet);
    // Light takes megabytes once it is parsed.
    if (packet.name !== 'update_light') this.packets.push(packet);
    this.window = nextWindow(this.window, packet, this.dialect);
    this.inventory = nextInventory(this.inventory, packet, this.dialect);
    if (isChat(packet)) this.chat.push(plain(packet.data.content));
  }

  /** The library only prints a line about a packet that is too short or too long, and carries on. */
  #watchParser() {
    const parser = this.wire.deserializer;
    const parse = parser.parsePacketBuffer.bind(parser);
    parser.parsePacketBuffer = (bytes) => {
      let packet;
      try {
        packet = parse(bytes);
        return packet;
      } finally {
        if (packet?.metadata.size !== bytes.length) {
          this.faults.push(`${this.name} cannot parse the packet ${bytes.toString('hex', 0, 64)}`);
        }
      }
    };
  }

  // What it has seen

  /** The data of each packet of one kind, from the position `from` in `packets` on. */
  received(name, from = 0) {
    return this.packets.slice(from).flatMap((packet) => (packet.name === name ? [packet.data] : []));
  }

  /** The entity that it knows itself as. */
  get id() {
    return this.received('login')[0]?.entityId;
  }

  /** The data of each packet that spawned this kind of entity. */
  spawns(kind) {
    return this.packets.flatMap((packet) => (this.dialect.spawned(packet) === kind ? [packet.data] : []));
  }

  sounds(from = 0) {
    return this.received('sound_effect', from).map((sound) => this.dialect.soundName(sound));
  }

  get labels() {
    return labels(this.packets, this.dialect);
  }

  // Waiting

  until(what, check) {
    return until(() => `${what}. ${this.name} last read ${JSON.stringify(this.chat.slice(-3))}`, check);
  }

  packet(name, from = 0) {
    return this.until(`a ${name} packet`, () => this.received(name, from)[0]);
  }

  /** Resolves with the first chat line that matches. */
  hears(pattern) {
    return this.until(`${pattern} in chat`, () => this.chat.find((line) => pattern.test(line)));
  }

  /** Resolves with the open menu once it has this many slots. */
  menu(size) {
    return this.until(`a menu of ${size} slots`, () => this.window?.slots.length === size && this.window);
  }

  /** Resolves with this client, once it has been greeted and the game would show it a lit world. */
  async joined() {
    await this.packet('position');
    await this.until('a greeting', () => this.chat.length > 0);
    await this.ticks(1);
    await this.seesTheWorld();
    return this;
  }

  /** Fails if the game would drop chunks, stay on its loading screen, or leave blocks in the dark. */
  async seesTheWorld() {
    for (let tick = 0; tick < DARK_TICKS_MAX && this.terrain.dark.length > 0; tick++) await this.ticks(1);
    const { loading, dark } = this.terrain;
    assert.deepEqual({ faults: this.faults, loading, dark }, { faults: [], loading: [], dark: [] });
  }

  /** Resolves with the reason on the screen, once the server has also closed the socket. */
  async kicked() {
    const farewell = () => this.received('kick_disconnect')[0] ?? this.received('disconnect')[0];
    const { reason } = await this.until('a kick', () => this.ended && farewell());
    return plain(reason);
  }

  /**
   * Waits for at least `count` server ticks, by as many round trips. After two, everything that earlier
   * packets caused within their own tick has arrived, which is how a test shows that nothing happened.
   */
  async ticks(count = 2) {
    for (let tick = 0; tick < count; tick++) await this.complete('/nothing');
  }

  // What it can do

  /** Takes a packet as 1.20.1 has it, or one that only later versions have. Items are in the client's own form. */
  send(name, data) {
    this.wire.write(...this.dialect.outgoing(name, data));
  }

  /** Has `answer` take the server's offer of data packs. The library would say that it has none. */
  answerPacks(answer) {
    const offer = 'select_known_packs';
    this.wire.once('success', () => this.wire.removeAllListeners(offer).once(offer, answer));
  }

  sendSettings(changes) {
    this.send('settings', { ...SETTINGS, ...changes });
  }

  /** Types a chat line, or a command if it starts with a slash. */
  type(line) {
    const unsigned = { timestamp: 0n, salt: 0n, acknowledged: Buffer.alloc(3) };
    if (line.startsWith('/')) {
      this.send('chat_command', { ...unsigned, command: line.slice(1), argumentSignatures: [], messageCount: 0 });
    } else {
      this.send('chat_message', { ...unsigned, message: line, offset: 0 });
    }
  }

  /** Types a line that gets an answer, and resolves with the chat that follows, as one text. */
  async ask(line) {
    const from = this.chat.length;
    this.type(line);
    await this.until(`an answer to "${line}"`, () => this.chat.length > from);
    await this.ticks(1);
    return this.chat.slice(from).join('\n');
  }

  /** Resolves with the words that Tab offers. */
  async complete(text) {
    const transactionId = ++this.#requests;
    const from = this.packets.length;
    this.send('tab_complete', { transactionId, text });
    const { matches } = await this.until(`completions of "${text}"`, () =>
      this.received('tab_complete', from).find((answer) => answer.transactionId === transactionId),
    );
    return matches.map(({ match }) => match);
  }

  /** Sends a click in the open window at once. `changes` replace fields of the packet. */
  sendClick(slot, changes) {
    const honest = { stateId: 0, mouseButton: 0, mode: 0, changedSlots: [], cursorItem: this.dialect.stack(0) };
    this.send('window_click', { ...honest, windowId: this.window?.id ?? 0, slot, ...changes });
  }

  /** Clicks a button, late enough not to count as a part of the click before. */
  async click(slot, changes) {
    await this.ticks(CLICK_COOLDOWN_TICKS);
    this.sendClick(slot, changes);
  }

  /** Closes the open menu, or else the player's own inventory. */
  closeWindow() {
    this.send('close_window', { windowId: this.window?.id ?? 0 });
    this.window = null;
  }

  /** As the game does it: the main hand, the off hand, and a swing. */
  rightClick(location) {
    const aim = { location, direction: TOP_FACE, cursorX: 0.5, cursorY: 1, cursorZ: 0.5, insideBlock: false };
    for (const hand of [MAIN_HAND, OFF_HAND]) this.send('block_place', { ...aim, hand, sequence: 0 });
    this.swing();
  }

  /** All that a left click sends in adventure mode. */
  swing() {
    this.send('arm_animation', { hand: MAIN_HAND });
  }

  /** A left click as survival mode sends it: digging starts, the arm swings, and digging finishes. */
  dig(location) {
    this.send('block_dig', { status: 0, location, face: TOP_FACE, sequence: 0 });
    this.swing();
    this.send('block_dig', { status: 2, location, face: TOP_FACE, sequence: 0 });
  }

  move({ x, y, z }) {
    this.send('position', { x, y, z, onGround: true });
  }

  /** Drops the connection without a word. */
  hangUp() {
    this.wire.socket?.destroy();
  }
}
