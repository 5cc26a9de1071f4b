// Turns packets into what a player would see and hear.

import minecraftData from 'minecraft-data';
import nbt from 'prismarine-nbt';

export const VERSION = '1.20.1';
export const registry = minecraftData(VERSION);

const SLOTS_BELOW_A_MENU = 36;
const FIRST_MAIN_SLOT = 9;
const LABEL_TEXT_FIELD = 22;

/** The letters of a JSON text. A translated text gives its key. */
export function plain(json) {
  const letters = (part) => {
    if (typeof part === 'string') return part;
    if (Array.isArray(part)) return part.map(letters).join('');
    return (part.text ?? part.translate ?? '') + letters(part.extra ?? []);
  };
  return letters(JSON.parse(json));
}

/** A slot as `{ material, count, name, lore, tag }`, or null when it is empty. */
export function item(slot) {
  if (!slot.present) return null;
  const tag = slot.nbtData ? nbt.simplify(slot.nbtData) : {};
  return {
    material: registry.items[slot.itemId].name,
    count: slot.itemCount,
    name: plain(tag.display?.Name ?? '""'),
    lore: (tag.display?.Lore ?? []).map(plain),
    tag,
  };
}

/** The open menu after one more packet: `{ id, title, slots }`, or null. An earlier value is never changed. */
export function nextWindow(window, { name, data }) {
  if (name === 'open_window') return { id: data.windowId, title: plain(data.windowTitle), slots: [] };
  if (!window || data?.windowId !== window.id) return window;
  if (name === 'close_window') return null;
  if (name === 'window_items') return { ...window, slots: data.items.slice(0, -SLOTS_BELOW_A_MENU).map(item) };
  if (name === 'set_slot') return { ...window, slots: window.slots.with(data.slot, item(data.item)) };
  return window;
}

export const EMPTY_INVENTORY = { slots: Array(46).fill(null), cursor: null };

/** The player's own window after one more packet: `{ slots, cursor }`. An earlier value is never changed. */
export function nextInventory(inventory, { name, data }) {
  if (name === 'set_slot' && data.windowId === 0) {
    return { ...inventory, slots: inventory.slots.with(data.slot, item(data.item)) };
  }
  if (name !== 'window_items') return inventory;
  const [first, sent] =
    data.windowId === 0 ? [0, data.items] : [FIRST_MAIN_SLOT, data.items.slice(-SLOTS_BELOW_A_MENU)];
  return { slots: inventory.slots.toSpliced(first, sent.length, ...sent.map(item)), cursor: item(data.carriedItem) };
}

export function isChat({ name, data }) {
  return name === 'system_chat' && !data.isActionBar;
}

/** The name of the sound in a `sound_effect` packet. minecraft-data counts sounds from 1. */
export function soundName({ sound }) {
  return registry.sounds[sound.soundId + 1].name;
}

/** The floating texts that these packets leave standing, by the block below: `{ 'x,y,z': text }`. */
export function labels(packets) {
  const standing = new Map();
  for (const { name, data } of packets) {
    if (name === 'spawn_entity' && data.type === registry.entitiesByName.text_display.id) {
      standing.set(data.entityId, [[data.x, data.y - 1, data.z].map(Math.floor).join(), '']);
    } else if (name === 'entity_metadata' && standing.has(data.entityId)) {
      const text = data.metadata.find(({ key }) => key === LABEL_TEXT_FIELD);
      if (text) standing.get(data.entityId)[1] = plain(text.value);
    } else if (name === 'entity_destroy') {
      for (const id of data.entityIds) standing.delete(id);
    }
  }
  return Object.fromEntries(standing.values());
}

/** Every runnable form in a `declare_commands` packet, such as `kick <player> <reason>`. */
export function commandForms({ nodes, rootIndex }) {
  const below = (node, words) =>
    node.children.flatMap((index) => {
      const child = nodes[index];
      const { name, parser } = child.extraNodeData;
      const form = [...words, parser ? `<${name}>` : name];
      return [...(child.flags.has_command ? [form.join(' ')] : []), ...below(child, form)];
    });
  return below(nodes[rootIndex], []);
}
