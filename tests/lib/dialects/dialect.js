// What is read alike in every version, given its tables.

import minecraftData from 'minecraft-data';

import { bare } from '../text.js';

/**
 * How one version says things. `item(slot)` gives null for an empty slot, and otherwise:
 *
 * - `material`, `count`, `name` and `lore`, as plain text;
 * - `tag`, the item's NBT, which on a modern client is only its custom data;
 * - `components`, by name and as they were parsed, which 1.20.1 has none of;
 * - `enchantments` like `{ sharpness: 2 }`, `glints` and `damage`;
 * - if it has them, `trim` like `tide/gold`, the blocks that it `canBreak`, a head's `owner` as `{ name, textures }`,
 *   and a rocket's `bursts` as `{ shape, colors, fadeColors, hasTrail, hasTwinkle }`.
 */
export class Dialect {
  constructor(version) {
    this.version = version;
    this.registry = minecraftData(version);
  }

  /** Is shown each packet that the client receives. */
  learn() {}

  /** The packet, as `[name, data]`, that says what this packet of 1.20.1 says. */
  outgoing(name, data) {
    return [name, data];
  }

  /** The number of a packet that a client sends in this state. */
  packetId(state, name) {
    const [{ type }] = this.registry.protocol[state].toServer.types.packet[1];
    const [id] = Object.entries(type[1].mappings).find(([, named]) => named === name);
    return Number(id);
  }

  /** The kind of entity that a packet spawns, if it does. */
  spawned({ name, data }) {
    return name === 'spawn_entity' ? this.registry.entities[data.type].name : undefined;
  }

  /** The index of a field in the metadata of a kind of entity. */
  field(kind, name) {
    return this.registry.entitiesByName[kind].metadataKeys.indexOf(name);
  }

  /** The name of the sound in a `sound_effect` packet. minecraft-data counts sounds from 1. */
  soundName({ sound }) {
    return sound.data ? bare(sound.data.soundName) : this.registry.sounds[sound.soundId + 1].name;
  }
}
