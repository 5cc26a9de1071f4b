// What the script that packed a release's folder shares with the test that opens it.

import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';

export const ARCHIVE = fileURLToPath(new URL('0.1.0.tar.gz', import.meta.url));
export const CHEST = { x: 16, y: 66, z: 0 };
export const IMPORTS = [
  ['import', 'exylia', 'old/exylia.csv'],
  ['import', 'crazycrates', 'old/CrazyCrates'],
];

/** The last came with the imports, and has never joined. */
const PLAYERS = ['Alex', 'Sam', 'Kai', 'Mallory', '00000000-0000-3000-8000-00000000000a'];
const CRATES = ['emotes', 'armortrims', 'charms', 'vote', 'gold', 'farm'];

async function each(server, tool, subjects) {
  const printed = {};
  for (const subject of subjects) {
    const { code, stdout, stderr } = await server.cli(tool, subject, '--json');
    assert.equal(code, 0, stderr);
    printed[subject] = JSON.parse(stdout);
  }
  return printed;
}

export const accounts = (server) => each(server, 'account', PLAYERS);
export const histories = (server) => each(server, 'history', PLAYERS);

/** All that the command line says of a folder. */
export async function print(server) {
  return {
    accounts: await accounts(server),
    histories: await histories(server),
    odds: await each(server, 'odds', CRATES),
    stats: await each(server, 'stats', CRATES),
  };
}

/** The filled slots of a client's inventory, by number. */
export function carriedBy({ inventory }) {
  const filled = [...inventory.slots.entries()].filter(([, held]) => held);
  const asKept = ({ material, count, name, lore, tag }) => ({ material, count, name, lore, tag });
  return Object.fromEntries(filled.map(([slot, held]) => [slot, asKept(held)]));
}

/** Clicks the button of the open menu whose name begins so, once it is there. */
export async function press(player, name) {
  const slot = () => player.window?.slots.findIndex((item) => item?.name?.startsWith(name)) ?? -1;
  await player.until(name, () => slot() >= 0);
  await player.click(slot());
}
