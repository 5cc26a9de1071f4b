// The game's rules for chunks, light and the loading screen. Mineflayer forgives what breaks them.

/** The game keeps chunks this much farther from its centre than the view distance. */
const MARGIN = 3;
/** From 26.1, ViaVersion gives dimension types of these names the game's own ambient light. */
const VANILLA_DIMENSIONS = ['minecraft:overworld', 'minecraft:the_nether', 'minecraft:the_end'];
const LIGHT_BYTES = 2048;

export class Terrain {
  /** It is 0, 0 until the server names another. */
  #centre = { chunkX: 0, chunkZ: 0 };
  #viewDistance;
  /** For each chunk that the client has, the sections that lack daylight. The lowest bit is the one below the world. */
  #chunks = new Map();
  #hasSpawn = false;
  #hasBorder = false;
  #expectsChunks = false;
  #position;
  #dialect;
  #fault;

  /** `fault` is told of each broken rule. */
  constructor(dialect, fault) {
    this.#dialect = dialect;
    this.#fault = fault;
  }

  apply({ name, data }) {
    if (name === 'login') this.#join(data);
    if (this.#dialect.announcesChunks({ name, data })) this.#expectsChunks = true;
    if (name === 'position') this.#position = data;
    if (name === 'spawn_position') this.#hasSpawn = true;
    if (name === 'initialize_world_border') this.#hasBorder = true;
    if (name === 'update_view_distance') this.#viewDistance = data.viewDistance;
    if (name === 'update_view_position') this.#centre = data;
    if (name === 'map_chunk') this.#load(data);
    if (name === 'update_light') this.#light(data);
    if (name === 'unload_chunk') this.#chunks.delete(`${data.chunkX},${data.chunkZ}`);
  }

  has({ x, z }) {
    return this.#chunks.has(`${Math.floor(x / 16)},${Math.floor(z / 16)}`);
  }

  /** Why the game would still show its loading screen to a newcomer. */
  get loading() {
    return [
      !this.#expectsChunks && 'no game event announced the chunks',
      !this.#hasSpawn && 'no spawn position was sent',
      !this.#hasBorder && 'ViaVersion waits for the world border',
      !(this.#position && this.has(this.#position)) && 'the chunk underfoot is missing',
    ].filter(Boolean);
  }

  /** The chunks that have blocks without daylight. */
  get dark() {
    return [...this.#chunks].flatMap(([chunk, sections]) => (sections ? [chunk] : []));
  }

  #join(login) {
    this.#viewDistance = login.viewDistance;
    const { name, isLit } = this.#dialect.dimensionType(login);
    if (VANILLA_DIMENSIONS.includes(name)) this.#fault(`behind ViaVersion, ${name} loses its ambient light`);
    if (!isLit) this.#fault(`${name} is dark at night`);
  }

  #load({ x, z, chunkData }) {
    const { chunkX, chunkZ } = this.#centre;
    if (Math.max(Math.abs(x - chunkX), Math.abs(z - chunkZ)) > Math.max(2, this.#viewDistance) + MARGIN) {
      this.#fault(`the game drops chunks that far from its centre, ${chunkX},${chunkZ}`);
    } else {
      this.#chunks.set(`${x},${z}`, sectionsToLight(chunkData, this.#dialect.section));
    }
  }

  #light({ chunkX, chunkZ, skyLightMask, skyLight }) {
    const chunk = `${chunkX},${chunkZ}`;
    const isFull = (light) => light.length === LIGHT_BYTES && light.every((byte) => byte === 0xff);
    if (!skyLight.every(isFull)) this.#fault('a section is not in full daylight');
    // A long is read as its two halves, and the world has fewer than 32 sections.
    if (this.#chunks.has(chunk)) this.#chunks.set(chunk, this.#chunks.get(chunk) & ~skyLightMask[0]?.[1]);
  }
}

/** The sections that hold blocks, and those above and below them. */
function sectionsToLight(bytes, { headBytes, countsLongs }) {
  let at = 0;
  const varInt = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (bytes[at] & 127) << shift;
      if (!(bytes[at++] & 128)) return value;
    }
  };
  const skipContainer = (size, paletteBitsMax) => {
    const bits = bytes[at++];
    if (bits <= paletteBitsMax) for (let entries = bits ? varInt() : 1; entries > 0; entries--) varInt();
    const longs = countsLongs ? varInt() : bits && Math.ceil(size / Math.floor(64 / bits));
    at += 8 * longs;
  };
  let sections = 0;
  for (let section = 0; at < bytes.length; section++) {
    if (bytes.readInt16BE(at) > 0) sections |= 0b111 << section;
    at += headBytes;
    skipContainer(4096, 8);
    skipContainer(64, 3);
  }
  return sections;
}
