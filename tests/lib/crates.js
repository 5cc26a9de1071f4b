// The shipped crates, and how to read their reels.

import { withValues } from './server.js';
import { plain } from './text.js';
import { isChat, nextWindow } from './view.js';

export const SPAWN = { x: 0.5, y: 65, z: 0.5 };

export const EMOTES = {
  id: 'emotes',
  title: 'Emote Crate',
  command: '/emote crate',
  admin: 'emotesadmin',
  chest: 'ender_chest',
  block: { x: 3, y: 66, z: 4 },
  config: 'config/emotes/config.yml',
  catalogue: 'config/emotes/emotes.yml',
};

export const TRIMS = {
  id: 'armortrims',
  title: 'Trim Crate',
  command: '/armortrim crate',
  admin: 'armortrimsadmin',
  chest: 'chest',
  block: { x: -3, y: 66, z: 4 },
  config: 'config/armortrims/config.yml',
  catalogue: 'config/armortrims/trims.yml',
};

export const QUESTION_SIZE = 27;
export const REELS_SIZE = 54;
/** The slots of the choices 1 to 4, and the columns in which their reels fall. */
export const CHOICES = [10, 12, 14, 16];
export const COLUMNS = [1, 3, 5, 7];
export const PRIZE_ROW = 2;

const PRIZE_LINE =
  /» You (?:won the(?: emote)? (?<won>.+) \(\w+\)!|already (?:know|have the) (?<duplicate>.+): \d+ keys? back\.)$/;

/** `files` for a crate with short reels, and with these settings. */
export function quick(crate, settings) {
  return { [crate.config]: withValues({ 'spin-frames': 1, 'stagger-seconds': 0.1, ...settings }) };
}

/** `files` for an emote crate that can only land on `wave`. */
export const ONLY_WAVE = {
  [EMOTES.catalogue]: withValues({
    emotes: {
      wave: { name: 'Wave', material: 'SUNFLOWER', category: 'greetings', effects: '[RAGDOLL] keys:1 arm_r=150' },
    },
  }),
};

/** The prizes that chat lines announce, as `{ name, duplicate }`. */
export function prizesIn(lines) {
  return lines.flatMap((line) => {
    const { won, duplicate } = PRIZE_LINE.exec(line)?.groups ?? {};
    return won || duplicate ? [{ name: won ?? duplicate, duplicate: !won }] : [];
  });
}

/** Resolves with every prize that a client was told of, once there are `count` and their tick is over. */
export async function prizes(client, count) {
  await client.until(`${count} prizes`, () => prizesIn(client.chat).length >= count);
  await client.ticks(1);
  return prizesIn(client.chat);
}

/** The six items of one column of the reel screen, from the top. */
export function column(window, index) {
  return window.slots.filter((_, slot) => slot % 9 === index);
}

/** Whether a column shows its prize. */
export const hasLanded = (faces) => faces[PRIZE_ROW]?.lore.some((line) => /^(Unlocked!|Duplicate: )/.test(line));

/**
 * Replays the latest reel screen of a client. `frames[c]` lists what column `c` showed, from the opening
 * picture on. Each of `landings` has the `prize` of a chat line, the `window` at that moment, and how many
 * `steps` each column had moved by then.
 */
export function replay(client) {
  const packets = client.packets.slice(client.packets.findLastIndex(({ name }) => name === 'open_window'));
  const frames = Array.from({ length: 9 }, () => []);
  const lastSlots = Array(9).fill(Infinity);
  const landings = [];
  let window = null;
  for (const packet of packets) {
    window = nextWindow(window, packet, client.dialect);
    if (packet.name === 'window_items' && frames[0].length === 0) {
      frames.forEach((shown, index) => shown.push(column(window, index)));
    } else if (packet.name === 'set_slot') {
      // A frame is painted from the top down, and skips the cells that stay the same.
      const index = packet.data.slot % 9;
      const [before, now] = [frames[index].at(-1), column(window, index)];
      // The lore of a prize that has landed may change, which moves nothing.
      const stands = before && hasLanded(before) && before.every((face, row) => face?.name === now[row]?.name);
      if (packet.data.slot > lastSlots[index] || stands) frames[index].pop();
      frames[index].push(now);
      lastSlots[index] = packet.data.slot;
    } else if (isChat(packet)) {
      const [prize] = prizesIn([plain(packet.data.content)]);
      if (prize) landings.push({ prize, window, steps: frames.map((shown) => shown.length - 1) });
    }
  }
  return { frames, landings };
}
