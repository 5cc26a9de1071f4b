// Text as packets carry it: JSON in 1.20.1 and during any login, and otherwise NBT.

import nbt from 'prismarine-nbt';

/** Every part of a text in reading order, as `{ text, color, ... }`. */
export function parts(text) {
  const flat = (part) => {
    if (typeof part === 'string') return [{ text: part }];
    return Array.isArray(part) ? part.flatMap(flat) : [part, ...flat(part.extra ?? [])];
  };
  return flat(typeof text === 'string' ? JSON.parse(text) : nbt.simplify(text));
}

/** The letters of a text. A translated text gives its key. */
export function plain(text) {
  return parts(text)
    .map((part) => part.text ?? part.translate ?? '')
    .join('');
}

/** An id without the game's own namespace. */
export const bare = (id) => id.replace(/^minecraft:/, '');
