// The shipped vote crate, and the odds that a player and a store page are shown.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Server } from './lib/server.js';

const quickly = (text) => text.replace('  enabled: true', '  spin-frames: 4\n  stagger-seconds: 0');

test('the preview agrees with the command line, and the ledger with what the player saw', async (t) => {
  const server = await Server.start(t, { files: { 'config/crates/vote.yml': quickly } });
  const alex = await server.join('Alex');
  alex.type('/crate vote');
  await alex.menu(27);
  await alex.click(26);
  const { slots } = await alex.menu(54);
  const { stdout: page } = await server.cli('odds', 'vote', '--markdown');
  const rows = slots.filter((slot) => slot?.lore.at(-1)?.startsWith('Chance'));
  assert.equal(rows.length, 8);
  for (const { name, lore } of rows) {
    assert.ok(page.includes(`| ${name} | ${lore[0]} | ${lore.at(-1).replace('Chance: ', '')} |`), `${name}\n${page}`);
  }
  assert.match(page, /takes \d+ spins on average, and \d+ keys/);
  assert.match(page, /One Legendary prize is guaranteed within 30 spins/);
  assert.match(slots[4].lore.join('\n'), /Legendary guaranteed within 30 openings/);

  await server.command('keys give Alex vote 10');
  const wins = () => alex.chat.filter((line) => line.includes('You won')).length;
  for (const [amount, total] of [[4, 4], [4, 8], [2, 10]]) {
    alex.type(`/crate vote ${amount}`);
    await alex.until(`${total} prizes`, () => wins() === total);
  }
  await alex.hears(/Milestone reached! You also get Loyalty bonus/);
  assert.ok(Number((await server.account('Alex')).balances.coins) >= 200);
  const stats = JSON.parse((await server.cli('stats', 'vote', '--json')).stdout);
  const saw = alex.chat.filter((line) => line.includes('You won 50 coins')).length;
  assert.deepEqual([stats.draws, stats.rewards.find(({ id }) => id === 'coins').count], [10, saw]);
  assert.match((await server.cli('stats', 'vote')).stdout, /10 draws in the ledger\. Chi-squared/);
  assert.match((await server.cli('stats', 'vote', '--since', '2999-01-01')).stdout, /has no draw/);
  await server.assertAuditIsClean();
});

test('a store page keeps names as text, and counts the keys to a full collection', async (t) => {
  const files = { 'config/crates/box.yml': 'rewards: {a: {name: "a|b *c*", money: 1}, b: {money: 1}}' };
  const server = await Server.prepare(t, { files });
  const { stdout } = await server.cli('odds', 'box', '--markdown');
  assert.ok(stdout.includes('| a\\|b \\*c\\* | Common | 50 % |'), stdout);
  assert.match(stdout, /takes 3 spins on average, and 3 keys/);
  assert.match((await server.cli('odds', 'emotes', '--markdown')).stdout, /and 68 keys after refunds/);
});

test('the odds screen lists the lowest priority first, and a reload that would mint coins is refused', async (t) => {
  const path = 'config/crates/vote.yml';
  const server = await Server.start(t, { files: { [path]: (text) => text.replace('priority: 2', 'priority: 0') } });
  server.write(path, `${server.read(path)}shop: { tier-prices: { legendary: 500 } }\n`);
  const alex = await server.join('Alex');
  await server.command('op Alex');
  alex.type('/reload');
  await alex.hears(/"jackpot" is sold for 500 coins/);
  alex.type('/crate vote buy jackpot');
  await alex.hears(/is not for sale/);

  alex.type('/crate vote odds');
  const { slots } = await alex.menu(54);
  const tiers = slots.filter((slot) => slot?.lore.at(-1)?.startsWith('Chance')).map(({ lore }) => lore[0]);
  assert.deepEqual([...new Set(tiers)], ['Rare', 'Common', 'Legendary']);
});
