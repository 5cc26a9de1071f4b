// A hub with a store before it and a survival server behind it.

import { EMOTES, quick } from './crates.js';
import { Server } from './server.js';
import { STORE_SECRET_FILES, TebexMock } from './stores.js';
import { SurvivalMock } from './survival.js';
import { SECRET_FILE } from './targets.js';

/** The crate `box`, whose one reward is paid on the survival server. */
export function box(reward, crate) {
  const settings = { target: 'survival', 'spin-frames': 1, 'stagger-seconds': 0.1, ...crate };
  return { 'config/crates/box.yml': JSON.stringify({ crate: settings, rewards: { prize: reward } }) };
}

/** `before` is given the store before the hub starts. `store` adds to that store's settings. */
export async function selling(t, Mock, { before, store: own, settings, files } = {}) {
  const [store, survival] = [await Mock.start(t), await SurvivalMock.start(t)];
  const name = Mock === TebexMock ? 'tebex' : 'craftingstore';
  before?.(store);
  const server = await Server.start(t, {
    settings: { stores: { [name]: { ...store.settings, ...own } }, targets: { survival: survival.settings }, ...settings },
    files: { ...STORE_SECRET_FILES, ...SECRET_FILE, ...quick(EMOTES, { 'start-keys': 0 }), ...files },
  });
  return { server, store, survival, name };
}

export async function keysOf(server, player, crate = 'emotes') {
  return (await server.account(player)).crates[crate].keys;
}
