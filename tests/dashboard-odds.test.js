// The public odds, and the list of their changes.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ask, browserTest, linkIn, lookAt, newPage, startWithDashboard } from './lib/browser.js';
import { OPEN, portOf } from './lib/ports.js';
import { Cluster, skipWithoutPostgres } from './lib/postgres.js';
import { until } from './lib/wait.js';

const [VOTE, BOX] = ['config/crates/vote.yml', 'config/crates/box.yml'];
const box = (weight, crate = '') => `crate: {${crate}}\nrewards: {a: {name: Apple, weight: ${weight}, money: 1}, b: {name: Bread, money: 1}}`;
const revisionsIn = (text) => text.match(/<time/g)?.length ?? 0;

/** Resolves with the page of `box` once it lists this many revisions. */
async function boxWith(server, count) {
  const port = await portOf(server, 'The API');
  return until(`${count} revisions`, async () => {
    const { text } = await ask(port, '/odds/box');
    return revisionsIn(text) === count && text;
  });
}

browserTest('anyone can read the odds and every change to them, made while the port was closed', async (t) => {
  const server = await startWithDashboard(t);
  server.write(VOTE, server.read(VOTE).replace('within: 30', 'within: 40').replace('chance: 70', 'chance: 72').replace('chance: 5\n', 'chance: 3\n'));
  await server.command('reload', 'reload');
  await server.stop();
  server.write(VOTE, `${server.read(VOTE)}  new: {name: '\\<b>Cake & "tea"', tier: rare, money: 1, barred-by: [group.vip]}\n`);
  await server.start();
  const url = new URL('/odds/VOTE', linkIn(await server.command('dashboard'))).href;
  await until('three revisions', async () => revisionsIn((await ask(new URL(url).port, '/odds/vote')).text) === 3);

  const page = await newPage(t, { javaScriptEnabled: false });
  await page.goto(url);
  assert.equal(await page.textContent('h1'), 'Odds of Vote Crate');
  assert.deepEqual(await page.locator('.figures > div').allTextContents(), ['Common72.00%', 'Rare25.00%', 'Legendary3.00%']);
  assert.match(await page.textContent('#rules'), /Legendary prize is guaranteed within 40 spins.*tea" is left out for players/);
  assert.deepEqual(await page.locator('tr:has-text("1,000 coins") td').allTextContents(), ['1,000 coins', '1.50%', '1 in 67', '2.13%']);
  const [third, second, first] = await page.locator('.revisions > li').allTextContents();
  assert.match(first, /^\d{4}-\d\d-\d\d \d\d:\d\dThe odds were first recorded/);
  assert.match(second, /Old rule.*within 30.*New rule.*within 40.*Down The tier Legendary, from 5.00% to 3.00%/);
  assert.match(third, /Added <b>Cake & "tea", at 5.00%/);
  assert.equal(await page.locator('main b').count(), 0);

  const painted = await newPage(t);
  await painted.goto(url);
  await lookAt(painted, 'odds');
});

test('a draft is neither shown nor recorded, and a long list goes on over further pages', async (t) => {
  // Without these, a reload is quick.
  const plugins = { emotes: false, armortrims: false, charms: false, loot: false };
  const server = await startWithDashboard(t, { settings: { web: OPEN, plugins }, files: { [VOTE]: box(1), [BOX]: box(7, 'starts: 2999-01-01') } });
  const port = await portOf(server, 'The API');
  const reload = (text) => (server.write(BOX, text), server.command('reload'));
  const unknown = await ask(port, '/odds/other');
  assert.equal(unknown.status, 404);
  assert.doesNotMatch(unknown.text, /vote|box/);
  const assertHidden = async () => {
    for (const path of ['/odds/box', '/odds/box/before/9']) assert.equal((await ask(port, path)).text, unknown.text);
  };
  await assertHidden();
  await reload(box(8, 'enabled: false'));
  await assertHidden();

  await reload(box(1, `starts: ${new Date(Date.now() + 2000).toISOString()}`));
  assert.match(await boxWith(server, 1), /first recorded/);

  for (let weight = 2; weight <= 26; weight++) await reload(box(weight));
  await until('a link to earlier changes', async () => (await boxWith(server, 25)).includes('href="/odds/box/before/2"'));
  const older = await Promise.all(Array.from({ length: 60 }, () => ask(port, '/odds/box/before/2')));
  assert.equal(revisionsIn(older.find(({ status }) => status === 200).text), 1);
  assert.equal(older.find(({ status }) => status !== 200).status, 429);
  assert.equal((await ask(port, '/odds/box')).status, 200);
});

test('each hub keeps its own list, through an outage of the database', { skip: skipWithoutPostgres('public odds') }, async (t) => {
  const cluster = await Cluster.create();
  t.after(() => cluster.remove());
  const { east, west } = await cluster.hubs(t, { settings: { web: OPEN }, files: { [BOX]: box(1) } });
  west.write(BOX, box(9));
  await Promise.all([east.start(), west.start()]);
  const [kept] = await Promise.all([boxWith(west, 1), boxWith(east, 1)]);

  await cluster.kill();
  east.write(BOX, box(3));
  await east.command('reload');
  assert.match(await boxWith(east, 0), /75\.00%.*cannot be read just now/);
  assert.equal(await boxWith(west, 1), kept);

  await cluster.start();
  assert.match(await boxWith(east, 2), /Apple<\/strong>, from 50\.00% to 75\.00%/);
  await west.restart();
  assert.equal(await boxWith(west, 1), kept);
});
