// 1.20.1, in whose terms the tests write their packets.

import nbt from 'prismarine-nbt';

import { bare, plain } from '../text.js';
import { Dialect } from './dialect.js';

const SHAPES = ['small_ball', 'large_ball', 'star', 'creeper', 'burst'];

export class OldDialect extends Dialect {
  isModern = false;
  /** How many bytes come before the blocks of a section, and whether the longs of a palette are counted. */
  section = { headBytes: 2, countsLongs: true };

  stack(itemCount, material) {
    return itemCount ? { present: true, itemId: this.registry.itemsByName[material].id, itemCount } : { present: false };
  }

  /** A copy of a slot with other custom data, which is a compound's fields. `change` edits them. */
  withData(slot, change) {
    const nbtData = structuredClone(slot.nbtData ?? nbt.comp({}, ''));
    change(nbtData.value);
    return { ...slot, nbtData };
  }

  item(slot) {
    if (!slot.present) return null;
    const tag = slot.nbtData ? nbt.simplify(slot.nbtData) : {};
    return {
      material: this.registry.items[slot.itemId].name,
      count: slot.itemCount,
      name: plain(tag.display?.Name ?? '""'),
      lore: (tag.display?.Lore ?? []).map(plain),
      tag,
      components: {},
      enchantments: Object.fromEntries((tag.Enchantments ?? []).map(({ id, lvl }) => [bare(id), lvl])),
      glints: tag.Enchantments?.length > 0,
      damage: tag.Damage ?? 0,
      trim: tag.Trim && `${bare(tag.Trim.pattern)}/${bare(tag.Trim.material)}`,
      canBreak: tag.CanDestroy?.map(bare),
      owner: tag.SkullOwner && owner(tag.SkullOwner),
      bursts: tag.Fireworks?.Explosions?.map(burst),
    };
  }

  spawned(packet) {
    return packet.name === 'named_entity_spawn' ? 'player' : super.spawned(packet);
  }

  /** The command that a click on a part of a text runs or suggests. */
  command(part) {
    return part.clickEvent?.value;
  }

  /** A `world_particles` packet as `{ name, count }`. */
  particles({ particleId, particles }) {
    return { name: this.registry.particles[particleId].name, count: particles };
  }

  /** The walking speed in an `entity_update_attributes` packet. */
  speed({ properties }) {
    return properties.find(({ name }) => name === 'minecraft:generic.movement_speed')?.value;
  }

  /** An `update_time` packet as `{ ticks, runs }`. A long is read as its two halves. */
  time({ time: [high, low] }) {
    return { ticks: Math.abs(low), runs: high >= 0 };
  }

  /** The name on the head that a block entity holds. */
  headOwner(blockEntity) {
    return blockEntity.SkullOwner.Name;
  }

  /** The lines on the front of a sign. */
  signLines(blockEntity) {
    return blockEntity.front_text.messages.map(plain);
  }

  /** The type of dimension that a `login` packet names, as `{ name, isLit }`. */
  dimensionType({ worldType, dimensionCodec }) {
    const type = nbt.simplify(dimensionCodec)['minecraft:dimension_type'].value.find(({ name }) => name === worldType);
    return { name: worldType, isLit: type?.element.ambient_light === 1 };
  }

  /** Whether the loading screen waits for no packet after this one, but for chunks. */
  announcesChunks({ name }) {
    return name === 'login';
  }
}

function owner(stored) {
  if (typeof stored === 'string') return { name: stored, textures: [] };
  return { name: stored.Name, textures: (stored.Properties?.textures ?? []).map(({ Value }) => Value) };
}

function burst({ Type, Colors, FadeColors, Trail, Flicker }) {
  const flags = { hasTrail: Trail === 1, hasTwinkle: Flicker === 1 };
  return { shape: SHAPES[Type], colors: Colors, fadeColors: FadeColors, ...flags };
}
