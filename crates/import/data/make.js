// Writes legacy_items.txt from the npm package minecraft-data (MIT), which the socket tests install:
//   (cd tests && npm ci) && node crates/import/data/make.js
const fs = require('node:fs');
const path = require('node:path');

const PACKAGE = path.join(__dirname, '../../../tests/node_modules/minecraft-data');
const read = (file) => require(path.join(PACKAGE, 'minecraft-data/data/pc', file));

// The package gives the ids of 1.13. These have changed since.
const RENAMED = {
  cactus_green: 'green_dye',
  dandelion_yellow: 'yellow_dye',
  evocation_illager: 'evoker',
  grass_path: 'dirt_path',
  rose_red: 'red_dye',
  sign: 'oak_sign',
  snowman: 'snow_golem',
  stone_slab: 'smooth_stone_slab',
  villager_golem: 'iron_golem',
  vindication_illager: 'vindicator',
  zombie_pigman: 'zombified_piglin',
};
const today = (id) => RENAMED[id] ?? id;

const items = { ...read('common/legacy.json').items, '31:0': 'dead_bush', '44:2': 'petrified_oak_slab' };
// An egg's data value is its creature's number, and 0 is none.
delete items['383:0'];
const known = new Set(read('1.20/items.json').map((item) => item.name));
for (const { id, name, type } of read('1.12/entities.json')) {
  const egg = `${today(name)}_spawn_egg`;
  if (type !== 'object' && known.has(egg)) items[`383:${id}`] = egg;
}

const lines = [
  `# Written by make.js from minecraft-data ${require(path.join(PACKAGE, 'package.json')).version}. Do not edit.`,
  ...Object.entries(items).map(([old, id]) => `item ${old} ${today(id.replace('minecraft:', ''))}`),
  ...read('1.12/items.json').map(({ id, name }) => `name ${name} ${id}`),
  ...read('1.12/enchantments.json').map(({ id, name }) => `enchantment ${id} ${name}`),
];
fs.writeFileSync(path.join(__dirname, 'legacy_items.txt'), `${lines.join('\n')}\n`);
