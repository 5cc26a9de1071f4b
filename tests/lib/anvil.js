// Writes a small world the way Minecraft 1.21 or 26.1 saves one.

import { deflateSync, gzipSync } from 'node:zlib';

import nbt from 'prismarine-nbt';

/** The game's own count of its save formats. */
const DATA_VERSIONS = { '1.21': 3955, '26.1': 4786 };
const SECTOR = 4096;

export const compounds = (items) => nbt.list(nbt.comp(items));

/** A chunk whose section from y = 64 to 79 has a floor, and `blocks` as `[x, y, z, name, properties]`. */
export function chunk(chunkX, floor, blocks = [], entities = [], release = '1.21') {
  const states = [['air'], [floor], ...blocks.map((block) => block.slice(3))];
  const data = new BigUint64Array(256);
  const put = (at, state) => (data[at >> 4] |= BigInt(state) << BigInt((at & 15) * 4));
  for (let at = 0; at < 256; at++) put(at, 1);
  blocks.forEach(([x, y, z], index) => put(x + 16 * z + 256 * (y - 64), index + 2));

  const palette = states.map(([name, properties = {}]) => ({
    Name: nbt.string(`minecraft:${name}`),
    Properties: nbt.comp(Object.fromEntries(Object.entries(properties).map(([key, text]) => [key, nbt.string(text)]))),
  }));
  const longs = [...data].map((long) => [Number(BigInt.asIntN(32, long >> 32n)), Number(BigInt.asIntN(32, long))]);
  const section = {
    Y: nbt.byte(4),
    block_states: nbt.comp({ palette: compounds(palette), data: { type: 'longArray', value: longs } }),
    biomes: nbt.comp({ palette: nbt.list(nbt.string(['minecraft:desert'])) }),
  };
  const placed = ([x, y, z, id, fields]) => ({ x: nbt.int(x), y: nbt.int(y), z: nbt.int(z), id: nbt.string(id), ...fields });
  const root = {
    DataVersion: nbt.int(DATA_VERSIONS[release]),
    Status: nbt.string('minecraft:full'),
    xPos: nbt.int(chunkX),
    zPos: nbt.int(0),
    sections: compounds([section]),
    block_entities: compounds(entities.map(placed)),
  };
  return deflateSync(nbt.writeUncompressed(nbt.comp(root, '')));
}

/** A region file, with these chunks in a row from its corner. */
export function region(chunks) {
  const file = Buffer.alloc((2 + chunks.length) * SECTOR);
  chunks.forEach((bytes, index) => {
    const start = (2 + index) * SECTOR;
    file.writeUInt32BE(((2 + index) << 8) | 1, index * 4);
    file.writeUInt32BE(bytes.length + 1, start);
    file.set([2, ...bytes], start + 4);
  });
  return file;
}

export function levelDat(x, y, z, release = '1.21') {
  const spawn =
    release === '1.21'
      ? { SpawnX: nbt.int(x), SpawnY: nbt.int(y), SpawnZ: nbt.int(z) }
      : { spawn: nbt.comp({ dimension: nbt.string('minecraft:overworld'), pos: nbt.intArray([x, y, z]) }) };
  const Data = nbt.comp({ DataVersion: nbt.int(DATA_VERSIONS[release]), ...spawn });
  return gzipSync(nbt.writeUncompressed(nbt.comp({ Data }, '')));
}
