// Buying a locked reward with money.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Server } from './lib/server.js';

const MENU_SIZE = 54;
const CONFIRMATION_SIZE = 27;
const SENTRY = 10;
const CONFIRM = 11;

async function clickSentry(t, coins) {
  const server = await Server.start(t);
  const alex = await server.join('Alex');
  await server.command(`eco give Alex ${coins}`);
  alex.type('/armortrim');
  assert.ok((await alex.menu(MENU_SIZE)).slots[SENTRY].lore.includes('Price: 500 coins'));
  await alex.click(SENTRY);
  return { server, alex };
}

async function assertHas(server, coins, unlocked) {
  const { balances, crates } = await server.account('Alex');
  assert.deepEqual([balances, crates.armortrims.unlocked], [{ coins }, unlocked]);
  await server.assertAuditIsClean();
}

test('too little buys nothing', async (t) => {
  const { server, alex } = await clickSentry(t, '499.99');
  await alex.hears(/That costs 500 coins, and you have 499.99 coins/);
  await assertHas(server, '499.99', []);
});

test('exactly enough buys after the confirmation, and the menu opens again', async (t) => {
  const { server, alex } = await clickSentry(t, 500);
  assert.equal((await alex.menu(CONFIRMATION_SIZE)).slots[CONFIRM].lore[0], 'Buy Sentry Pattern for 500 coins?');
  await alex.click(CONFIRM);
  await alex.hears(/You bought Sentry Pattern for 500 coins/);
  assert.equal((await alex.menu(MENU_SIZE)).slots[SENTRY].material, 'diamond_chestplate');
  assert.match(await alex.ask('/balance'), /You have 0 coins/);
  await assertHas(server, '0', ['pattern:sentry']);
});

test('a double click and a second try buy once', async (t) => {
  const { server, alex } = await clickSentry(t, 2000);
  await alex.menu(CONFIRMATION_SIZE);
  await alex.click(CONFIRM);
  for (const mode of [0, 6]) alex.sendClick(CONFIRM, { mode });
  await alex.hears(/You bought/);
  assert.match(await alex.ask('/armortrim buy pattern:sentry'), /You already have Sentry Pattern/);
  await assertHas(server, '1500', ['pattern:sentry']);
});
