// Writes a small schematic the way WorldEdit 7.3 saves one.

import { gzipSync } from 'node:zlib';

import nbt from 'prismarine-nbt';

import { compounds } from './anvil.js';

const SIDE = 5;
const ints = (value) => ({ type: 'intArray', value });

/**
 * A floor of five by five whose builder stood on its middle, at `origin`. On it stand `blocks`, as `[x, z, state]` from
 * its corner, with `entities` as `[x, z, id, fields]`.
 */
export function schematic(origin, floor, blocks = [], entities = []) {
  const cells = [...Array(SIDE * SIDE).fill(1), ...Array(SIDE * SIDE).fill(0)];
  blocks.forEach(([x, z], index) => (cells[x + SIDE * z + SIDE * SIDE] = index + 2));
  const states = ['air', floor, ...blocks.map((block) => block[2])];
  const entity = ([x, z, id, fields]) => ({ Pos: ints([x, 1, z]), Id: nbt.string(id), Data: nbt.comp(fields) });
  const Schematic = nbt.comp({
    Version: nbt.int(3),
    DataVersion: nbt.int(3955),
    Width: nbt.short(SIDE),
    Height: nbt.short(2),
    Length: nbt.short(SIDE),
    Offset: ints([-2, -1, -2]),
    Metadata: nbt.comp({ WorldEdit: nbt.comp({ Origin: ints(origin) }) }),
    Blocks: nbt.comp({
      Palette: nbt.comp(Object.fromEntries(states.map((state, index) => [`minecraft:${state}`, nbt.int(index)]))),
      Data: { type: 'byteArray', value: cells },
      BlockEntities: compounds(entities.map(entity)),
    }),
  });
  return gzipSync(nbt.writeUncompressed(nbt.comp({ Schematic }, '')));
}
