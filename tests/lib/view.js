// Turns packets into what a player would see and hear.

import { plain } from './text.js';

const SLOTS_BELOW_A_MENU = 36;
const FIRST_MAIN_SLOT = 9;

/** The open menu after one more packet: `{ id, title, slots }`, or null. An earlier value is never changed. */
export function nextWindow(window, { name, data }, dialect) {
  const item = (slot) => dialect.item(slot);
  if (name === 'open_window') return { id: data.windowId, title: plain(data.windowTitle), slots: [] };
  if (!window || data?.windowId !== window.id) return window;
  if (name === 'close_window') return null;
  if (name === 'window_items') return { ...window, slots: data.items.slice(0, -SLOTS_BELOW_A_MENU).map(item) };
  if (name === 'set_slot') return { ...window, slots: window.slots.with(data.slot, item(data.item)) };
  return window;
}

export const EMPTY_INVENTORY = { slots: Array(46).fill(null), cursor: null };

/** The player's own window after one more packet: `{ slots, cursor }`. An earlier value is never changed. */
export function nextInventory(inventory, { name, data }, dialect) {
  const item = (slot) => dialect.item(slot);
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

/** The floating texts that these packets leave standing, by the block below: `{ 'x,y,z': text }`. */
export function labels(packets, dialect) {
  const standing = new Map();
  for (const { name, data } of packets) {
    if (dialect.spawned({ name, data }) === 'text_display') {
      standing.set(data.entityId, [[data.x, data.y - 1, data.z].map(Math.floor).join(), '']);
    } else if (name === 'entity_metadata' && standing.has(data.entityId)) {
      const text = data.metadata.find(({ key }) => key === dialect.field('text_display', 'text'));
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
