// 1.21.11 and 26.1. Each member is explained at its twin in old.js.

import protocol from 'minecraft-protocol';
import nbt from 'prismarine-nbt';

import { bare, plain } from '../text.js';
import { Dialect } from './dialect.js';

const ATTACK = 1;
const SNEAKING = { start_sneaking: true, stop_sneaking: false };

export class ModernDialect extends Dialect {
  isModern = true;
  /** From 26.1 a count of fluids follows the count of blocks. */
  section = { headBytes: this.#is26 ? 4 : 2, countsLongs: false };
  /** The entries of each registry that was sent, as `{ key, value }`. An entry's number is its place. */
  registries = {};
  #dimension;

  get #is26() {
    return this.registry.version['>=']('26.1');
  }

  learn({ name, data }) {
    if (name === 'registry_data') this.registries[bare(data.id)] = data.entries;
    if (name === 'login') this.#dimension = this.registries.dimension_type[data.worldState.dimension];
  }

  #nameIn(registry, number) {
    return bare(this.registries[registry][number].key);
  }

  outgoing(name, data) {
    switch (name) {
      case 'position':
      case 'position_look':
      case 'look':
        return [name, { ...data, flags: { onGround: data.onGround } }];
      case 'settings':
        return [name, { ...data, particleStatus: 'all' }];
      case 'chat_message':
        return [name, { ...data, checksum: 0 }];
      case 'block_place':
        return [name, { ...data, worldBorderHit: false }];
      case 'use_item':
        return [name, { ...data, rotation: { x: 0, y: 0 } }];
      case 'entity_action':
        if (!(data.actionId in SNEAKING)) return [name, data];
        return ['player_input', { inputs: { shift: SNEAKING[data.actionId] } }];
      case 'use_entity':
        if (!this.#is26) return [name, data];
        if (data.mouse === ATTACK) return ['attack', { entityId: data.target }];
        return [name, { ...data, location: { x: 0.25, y: 1, z: 0 } }];
      case 'window_click': {
        const changedSlots = data.changedSlots.map((change) => ({ ...change, item: hashed(change.item) }));
        return [name, { ...data, changedSlots, cursorItem: hashed(data.cursorItem) }];
      }
      case 'set_creative_slot': {
        const components = data.item.components?.map((component) => this.#framed(component));
        return [name, { ...data, item: { ...data.item, components } }];
      }
      default:
        return [name, data];
    }
  }

  /** A creative client sends the value of a component as counted bytes. */
  #framed(component) {
    const { proto } = protocol.createSerializer({ state: 'play', isServer: false, version: this.version });
    const bytes = proto.createPacketBuffer('SlotComponent', component);
    return { type: component.type, data: bytes.subarray(proto.sizeOf(component.type, 'SlotComponentType')) };
  }

  stack(itemCount, material) {
    if (!itemCount) return { itemCount };
    return withComponents({ itemCount, itemId: this.registry.itemsByName[material].id }, []);
  }

  withData(slot, change) {
    const isData = ({ type }) => type === 'custom_data';
    const data = structuredClone(slot.components.find(isData)?.data ?? nbt.comp({}));
    change(data.value);
    return withComponents(slot, [...slot.components.filter((it) => !isData(it)), { type: 'custom_data', data }]);
  }

  item(slot) {
    if (!slot.itemCount) return null;
    const components = Object.fromEntries(slot.components.map(({ type, data }) => [type, data]));
    const { custom_data: tag, custom_name: name, trim, profile } = components;
    const levels = components.enchantments?.enchantments ?? [];
    const blocks = components.can_break?.predicates.flatMap(({ blockSet }) => blockSet.blockIds);
    return {
      material: this.registry.items[slot.itemId].name,
      count: slot.itemCount,
      name: name ? plain(name) : '',
      lore: (components.lore ?? []).map(plain),
      tag: tag ? nbt.simplify(tag) : {},
      components,
      enchantments: Object.fromEntries(levels.map(({ id, level }) => [this.#nameIn('enchantment', id), level])),
      glints: components.enchantment_glint_override ?? levels.length > 0,
      damage: components.damage ?? 0,
      trim: trim && this.#trim(trim),
      canBreak: blocks?.map((id) => this.registry.blocks[id].name),
      owner: profile && { name: profile.name, textures: profile.properties.map(({ value }) => value) },
      bursts: components.fireworks?.explosions,
    };
  }

  #trim({ pattern, material }) {
    return `${this.#nameIn('trim_pattern', pattern.patternId)}/${this.#nameIn('trim_material', material.materialId)}`;
  }

  command(part) {
    return part.click_event?.command;
  }

  particles({ particle, amount }) {
    return { name: particle.type, count: amount };
  }

  speed({ properties }) {
    return properties.find(({ key }) => key.endsWith('movement_speed'))?.value;
  }

  /** Mineflayer takes a clock to be named like its dimension. The game takes the one that the dimension's type names. */
  time({ time, tickDayTime, clockUpdates }) {
    if (!this.#is26) return { ticks: time[1], runs: tickDayTime };
    const clock = bare(nbt.simplify(this.#dimension.value).default_clock);
    const { totalTicks, rate } = clockUpdates.find(({ id }) => this.#nameIn('world_clock', id) === clock);
    return { ticks: Number(totalTicks), runs: rate > 0 };
  }

  headOwner(blockEntity) {
    return blockEntity.profile.name;
  }

  signLines(blockEntity) {
    return blockEntity.front_text.messages.map((line) => plain(JSON.stringify(line)));
  }

  dimensionType() {
    const { key, value } = this.#dimension;
    const { ambient_light: light, attributes } = value ? nbt.simplify(value) : {};
    const isWhite = attributes?.['minecraft:visual/ambient_light_color'] === '#ffffff';
    return { name: key, isLit: light === 1 && (isWhite || !this.#is26) };
  }

  announcesChunks({ name, data }) {
    return name === 'game_state_change' && data.reason === 'level_chunks_load_start';
  }
}

function withComponents(slot, components) {
  return { ...slot, addedComponentCount: components.length, removedComponentCount: 0, components, removeComponents: [] };
}

/** What a click claims that a slot holds. */
function hashed(slot) {
  return slot.itemCount ? { ...slot, components: [] } : undefined;
}
