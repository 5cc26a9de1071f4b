// What a script can import from "keyfall". Keyfall writes this file again at each start, so do not edit it.

/** Writes to the server's log, under the script's name. */
declare const console: Record<"log" | "warn" | "error", (...parts: unknown[]) => void>;

declare module "keyfall" {
  // Text

  /** A text with colours and placeholders. Make one with {@link text}. */
  export interface Text {
    readonly markup: string;
  }
  /** A string is shown exactly as it is, whatever it holds. Only a {@link Text} has markup. */
  export type Shown = string | number | boolean | Text;
  /** The values of `%name%` placeholders. */
  export type Values = Record<string, Shown>;

  /** ``text`{success}Hello, ${name}!` `` has the markup that you wrote. What you put in with `${}` is never markup. */
  export function text(parts: TemplateStringsArray, ...values: Shown[]): Text;
  /** Reads a string of your own as markup. Never pass it what a player typed: put that in `values`. */
  export function markup(source: string, values?: Values): Text;

  // Players

  export interface Player {
    readonly name: string;
    readonly uuid: string;
    /** Sends a line of chat. Like `play` and `open`, it does nothing if they are not on this hub. */
    tell(line: Shown): void;
    play(effect: Effect, values?: Values): void;
    open(menu: Menu, contents?: Contents): void;
    closeMenu(): void;
    /** What they have now. They need not be online. */
    account(): Promise<Account>;
    /** Whether they hold a permission node. */
    can(node: string): Promise<boolean>;
    /** One of the records that this script keeps for them. */
    record(name: string): Promise<StoredRecord>;
    transaction(): Transaction;
  }

  export interface Account {
    /** The keys on the account, without those in the inventory. */
    keys(crate: string): number;
    money(currency?: string): number;
    /** The ids of the rewards that they have unlocked, oldest first. */
    unlocks(crate: string): string[];
    /** The groups that they have been given. */
    readonly groups: string[];
    readonly online: boolean;
  }

  /** One that was never written is empty, at version 0. */
  export interface StoredRecord {
    readonly value: string;
    /** The value as a counter: 0 while it is empty, and NaN if it is no number. */
    readonly count: number;
    readonly version: number;
  }

  /** Finds whoever has ever joined, by their name or UUID. */
  export function findPlayer(nameOrUuid: string): Promise<Player | undefined>;

  export const server: {
    /** Everyone on this hub. */
    players(): Promise<Player[]>;
    broadcast(line: Shown): void;
    /** One of the records that this script keeps for the whole server. */
    record(name: string): Promise<StoredRecord>;
    /** Writes the server's records, without a player. */
    transaction(): RecordTransaction;
  };

  // Transactions

  /** Names a record of the whole server, in a player's transaction. */
  export function shared(name: string): RecordName;
  export type RecordName = string | { readonly shared: string };

  export interface RecordTransaction {
    requireCount(record: RecordName, atLeast: number): this;
    /** Requires that a record has not changed since you read it. */
    requireVersion(record: RecordName, version: number): this;
    put(record: RecordName, value: string): this;
    /** Adds to a counter. The default is 1. */
    add(record: RecordName, change?: number): this;
    /** Does all of it or none. When the result is `ok`, it is on disk. */
    commit(): Promise<Result>;
  }

  export interface Transaction extends RecordTransaction {
    /** Requires that this player has never done `name` in this script. A transaction has one `once` or `cooldown`. */
    once(name: string): this;
    cooldown(name: string, length: Duration): this;
    endCooldown(name: string): this;
    requireKeys(crate: string, amount: number): this;
    requireMoney(amount: number, currency?: string): this;
    takeKeys(crate: string, amount: number): this;
    takeMoney(amount: number, currency?: string): this;
    giveKeys(crate: string, amount: number): this;
    giveKeyItems(crate: string, amount: number): this;
    giveMoney(amount: number, currency?: string): this;
    /** An item as `give` takes it, such as `"diamond"` or `"mace[rarity=epic]"`. */
    giveItem(item: string, amount?: number): this;
    giveUnlock(crate: string, reward: string): this;
    /** A group of `config/permissions.yml`, for a time or for good. */
    giveGroup(group: string, length?: Duration): this;
    /** Adds a note of up to 128 characters to the player's history. */
    about(note: string): this;
    /** Has a reset of this crate end the cooldown, and empty the records that this writes. */
    resetsWith(crate: string): this;
  }

  export type Result =
    | { readonly ok: true }
    | { readonly ok: false; readonly reason: "waiting"; readonly secondsLeft: number }
    | { readonly ok: false; readonly reason: "invalid" | "storage-failed"; readonly message: string }
    | { readonly ok: false; readonly reason: Refusal };
  export type Refusal =
    | "already-done" | "not-waiting" | "not-enough" | "already-owned" | "count-too-low" | "stale-record" | "unknown-player";

  // Events

  export type Position = { readonly x: number; readonly y: number; readonly z: number };
  export type Reward = { readonly id: string; readonly name: string; readonly tier: string };

  export interface Events {
    /** The script has gone live, at the server's start or at a reload. `players` are already online. */
    start: { players: Player[]; reloaded: boolean };
    /** The server is stopping. A transaction that is committed at once still lands. */
    stop: Record<string, never>;
    join: { player: Player; first: boolean };
    quit: { player: Player };
    /** Keys have been spent. Nothing has been shown yet. */
    open: { player: Player; crate: string; count: number };
    /** One prize, after its reel has landed. */
    prize: { player: Player; crate: string; reward: Reward; duplicate: boolean };
    keys: { player: Player; crate: string; before: number; after: number };
    purchase: { player: Player; crate: string; rewards: Reward[]; paid: Record<string, number> };
    /** There is no `player` if nobody of that name has ever joined. */
    vote: { player?: Player; name: string; site: string };
    /** Something that runs by itself has failed, such as a backup or another script. */
    fault: { subject: string; cause: string };
    /** A line that no plugin has held back. */
    chat: { player: Player; line: string };
    /** A player is trying to speak, in chat or through a command. They may be muted. */
    speak: { player: Player };
    move: { player: Player; from: Position; to: Position; onGround: boolean };
    airJump: { player: Player };
    /** `index` counts the hotbar's tools from 0. */
    tool: { player: Player; index: number };
    creativePlace: { player: Player; against: Position };
    creativeBreak: { player: Player; block: Position };
    blockClick: { player: Player; block: Position; button: "left" | "right" };
    blockDug: { player: Player; block: Position; material: string };
    /** A click on an NPC, or on a button that floats in the world. */
    sceneClick: { player: Player; part: string; index: number; button: "left" | "right" };
    /** A click on a slot of the inventory, with an item on the cursor. */
    cursorClick: { player: Player; slot: number };
    playerClick: { player: Player; target: Player };
    /** A player has ended a cutscene, such as an emote. */
    interrupt: { player: Player; cause: string };
    /** A player's game has said what came of the resource pack. */
    pack: { player: Player; answer: "loaded" | "declined" | "failed" };
    /** The proxy has said how many players are on one of its servers. */
    serverCount: { server: string; count: number };
    /** Waiting items have reached an inventory. */
    deliver: { player: Player; entries: number; waited: boolean };
    /** A command has given something to a player. `id` is its crate, currency, material, group or node. */
    receive: {
      player: Player;
      kind: "keys" | "key-items" | "money" | "item" | "unlock" | "group" | "permission";
      id: string;
      amount: number;
      reward?: string;
    };
  }

  /** A script hears of an event after it has happened, so it cannot cancel one. */
  export function on<Name extends keyof Events>(event: Name, listener: (event: Events[Name]) => unknown): void;

  // Commands

  type Argument<Word, Missing> = Word extends `${infer Name}:${infer Kind}`
    ? Record<Name, (Kind extends "integer" | "number" ? number : string) | Missing>
    : Record<Word & string, string | Missing>;
  /** The arguments that a syntax such as `"gift <player> [amount:integer]"` names. */
  export type Arguments<Syntax> = Syntax extends `${infer Word} ${infer Rest}`
    ? Arguments<Word> & Arguments<Rest>
    : Syntax extends `<${infer Word}>` ? Argument<Word, never>
    : Syntax extends `[${infer Word}]` ? Argument<Word, undefined>
    : unknown;

  export interface CommandOptions {
    /** Lets every player run it. */
    everyone?: boolean;
    /** The node that it needs otherwise. The default is `keyfall.command.<name>`, which ops have. */
    permission?: string;
    /** What `/help` says. Without it, `/help` leaves the command out. */
    description?: string;
  }
  export interface Call<Syntax, Sender> {
    player: Sender;
    args: Arguments<Syntax>;
    /** Answers whoever ran the command. */
    reply(line: Shown): void;
  }

  /** Adds a command for players. An argument is a word, unless it ends in `:integer`, `:number` or `:text`. */
  export function command<Syntax extends string>(
    syntax: Syntax,
    options: CommandOptions & { console?: false },
    run: (call: Call<Syntax, Player>) => unknown,
  ): void;
  /** With `console: true` the console may run it too, and then there is no `player`. */
  export function command<Syntax extends string>(
    syntax: Syntax,
    options: CommandOptions & { console: true },
    run: (call: Call<Syntax, Player | undefined>) => unknown,
  ): void;

  // Menus and effects

  /** Adds the action `script:run <name>`, for any menu, tool or NPC. The words after it are `args`. */
  export function action(name: string, run: (click: { player: Player; args: string[] }) => unknown): void;

  export interface Menu {
    readonly menu: number;
  }
  /** The keys of a button in a menu file. It can have `actions`, but no `commands`. */
  export interface Button {
    material?: string;
    name?: string;
    lore?: string | string[];
    slot?: number;
    actions?: string[];
    condition?: string;
    commands?: never;
    [key: string]: unknown;
  }
  export interface MenuFile {
    title?: string;
    rows?: 1 | 2 | 3 | 4 | 5 | 6;
    items?: Record<string, Button>;
    pagination?: { slots: string; item_template: Button; [key: string]: unknown };
    [key: string]: unknown;
  }
  export interface Contents {
    values?: Values;
    /** The rows of `pagination`. One with a `template` of `"locked"` is drawn with `locked_template`. */
    rows?: Values[];
    /** The rows of each of the menu's `sections`. */
    sections?: Record<string, Values[]>;
  }
  /** Declares a menu, with the keys of a menu file. */
  export function menu(file: MenuFile): Menu;

  export interface Effect {
    readonly effect: number;
  }
  export interface EffectBlock {
    title?: { text?: string; subtitle?: string; [key: string]: unknown };
    actionBar?: { text: string; duration?: number };
    bossBar?: { text: string; [key: string]: unknown };
    /** Like `"ENTITY_PLAYER_LEVELUP|0.7|1.2"`. */
    sound?: string | object;
    /** Like `"FLAME|20"`. */
    particle?: string | object;
    firework?: { colors: string[]; [key: string]: unknown };
  }
  /** Declares an effect, with the keys of an effect block. */
  export function effect(block: EffectBlock): Effect;

  // Placeholders

  export interface Placeholder {
    /** Sets what everyone reads who has no value of their own. */
    set(value: Shown): void;
    /** Sets one player's value until they leave. `undefined` takes it away. */
    setFor(player: Player, value: Shown | undefined): void;
  }
  export interface PlaceholderOptions {
    /** Shows this record of each player, unless it is empty. */
    record?: string;
    /** What to show for each value of that record. Any other value then counts as empty. */
    shows?: Values;
  }
  /** Adds `%script.<name>%` to every text of the server. It is empty until it has a value. */
  export function placeholder(name: string, options?: PlaceholderOptions): Placeholder;

  // Crates

  export interface CrateReward {
    name?: string;
    tier?: string;
    icon?: string;
    description?: string | string[];
    weight?: number;
    price?: number | { amount: number; currency: string };
    [key: string]: unknown;
  }
  /** The keys under `crate:` in a crate's file, such as `tiers` and `start-keys`, and its `shop` and `rewards`. */
  export interface CrateFile {
    name?: string;
    rewards: Record<string, CrateReward>;
    shop?: { enabled?: boolean; "tier-prices"?: Record<string, CrateReward["price"]> };
    [key: string]: unknown;
  }
  /** Adds a crate whose rewards are unlocks, with keys, reels, odds and a shop. Keyfall draws its prizes. */
  export function crate(id: string, file: CrateFile): void;

  // Time

  /** Like `"500ms"`, `"30s"`, `"5m"`, `"1.5h"`, `"7d"` or `"2w"`. `t` is for ticks. */
  export type Duration = `${number}${"ms" | "t" | "s" | "m" | "h" | "d" | "w"}`;
  export interface Timer {
    cancel(): void;
  }
  /** Timers end at a reload. */
  export function after(delay: Duration, run: () => unknown): Timer;
  export function every(interval: Duration, run: () => unknown): Timer;

  export interface Clock {
    /** Like `"2027-01-06"`. */
    readonly date: string;
    /** The date of this week's Monday. */
    readonly week: string;
    /** From 1 for Monday to 7 for Sunday. */
    readonly weekday: number;
    readonly hour: number;
    readonly minute: number;
  }
  /** The time in the server's `time-zone`. */
  export function clock(): Clock;
}
