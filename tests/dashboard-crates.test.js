// Making and editing crates in the dashboard.

import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

import { browserTest, lookAt, signIn, startWithDashboard } from './lib/browser.js';

const VOTE = 'config/crates/vote.yml';
const TRIMS = ['config/armortrims/config.yml', 'config/armortrims/trims.yml'];
const MARKUP = '<img src=x onerror=alert(1)></textarea>';

const fromWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

browserTest('an owner makes, edits and restores crates', async (t) => {
  // With a script, each check runs its top level, and each save has to wait for that.
  const script = 'import { crate } from "keyfall";\ncrate("pets", { rewards: { cat: { name: "Cat" } } });\n';
  const files = { [VOTE]: fromWindows, [TRIMS[0]]: '# Only the defaults.\n', 'plugins/pets.ts': script };
  const settings = { votifier: { enabled: true, bind: '127.0.0.1:0' } };
  const server = await startWithDashboard(t, { files, settings });
  const page = await signIn(t, server);
  page.setDefaultTimeout(20_000);
  page.on('dialog', (dialog) => dialog.accept());

  const field = (name) => page.locator(`[name="${name}"]`);
  const press = (name) => Promise.all([page.waitForEvent('load'), page.getByRole('button', { name, exact: true }).click()]);
  const unfold = (entry) => page.click(`[data-entry="${entry}"] summary`);
  const says = async (pattern) => assert.match(await page.innerText('main'), pattern);
  const exists = (path) => existsSync(join(server.folder, path));
  const post = (path, form) => page.request.post(new URL(path, page.url()).href, { form, headers: { origin: new URL(page.url()).origin } });
  // What sticks to the top of the window belongs at the top of a picture.
  const picture = (name) => page.evaluate(() => scrollTo(0, 0)).then(() => lookAt(page, name));
  const save = async () => {
    await press('Review changes');
    await press('Save and reload');
    await says(/Saved and reloaded/);
  };
  const shipped = server.read(VOTE);

  await t.test('a crate made in the browser is opened by a player, and its lore stays text', async () => {
    await page.visit('/crates');
    await lookAt(page, 'crates');
    await field('name').fill('&bWinter Crate');
    await field('id').fill('winter');
    await press('Open the editor');
    await unfold('rewards/coins');
    await press('Remove reward coins');
    await says(/Nothing can be won yet/);

    await field('new:items').fill('blade');
    await press('Add item');
    await field('items/blade/material').fill('GOLDEN_SWORD');
    await field('items/blade/name').fill('&6Sunblade');
    await field('items/blade/lore').fill(`&7Warm.\n${MARKUP}`);
    const look = page.locator('[data-entry="items/blade"] .tooltip');
    await look.getByText(MARKUP).waitFor();
    assert.equal(await look.getByText('Sunblade').evaluate((it) => getComputedStyle(it).color), 'rgb(255, 170, 0)');

    await field('new:rewards').fill('sword');
    await press('Add reward');
    await field('rewards/sword/items').fill('item:blade');
    await field('rewards/sword/money').fill('7');
    await field('crate/cost/keys').fill('2');
    await page.locator('#odds dd').first().getByText('2').waitFor();
    await press('Add milestone');
    await field('crate/ends').fill('2999-01-06');
    await press('Review changes');
    await says(/Sunblade\s+new → 100.00%/);
    assert.equal(await page.locator('main img').count(), 0);
    assert.ok(!exists('config/crates/winter.yml'));
    await press('Save and reload');
    assert.equal(await field('items/blade/lore').inputValue(), `&7Warm.\n${MARKUP}`);
    assert.equal(await page.locator('main img').count(), 0);

    const alex = await server.join('Alex');
    await server.command('keys give Alex winter 2');
    alex.type('/crate winter 1');
    await alex.hears(/You won Sunblade/);
    assert.equal(Number((await server.account('Alex')).balances.coins), 7);
  });

  await t.test('the odds follow what is typed, and saving changes only that', async () => {
    await page.visit('/crates/vote');
    await press('Review changes');
    await says(/There is nothing new to save/);
    await field('crate/tiers/legendary/chance').fill('95');
    await field('crate/pity/within').fill('2');
    // Half of the draws hit, and pity decides one in three: 2/3 * 1/2 + 1/3.
    await page.locator('#odds tr', { hasText: /Legendary50.00%66.67%/ }).waitFor();
    await unfold('rewards/supplies');
    await picture('crate-editor');
    await press('Review changes');
    await says(/1,000 coins\s+2.50% → 25.00%/);
    await lookAt(page, 'crate-review');

    const form = await page.locator('.decision').evaluate((it) => Object.fromEntries(new FormData(it)));
    const twice = await Promise.all([1, 2].map(() => post('/crates/vote', { ...form, do: 'save' })));
    assert.deepEqual(twice.map((it) => it.status()), [200, 200]);
    assert.equal(readdirSync(join(server.folder, 'data/crate-versions/vote')).length, 1);
    assert.equal(server.read(VOTE), shipped.replace('chance: 5\r', 'chance: 95\r').replace('within: 30', 'within: 2'));
    assert.match(await server.command('odds vote'), /25\.0000 %/);
  });

  await t.test('an earlier version is restored through a review, and only fifty are kept', async () => {
    for (let old = 1; old < 50; old++) server.write(`data/crate-versions/vote/${old}/${VOTE}`, '');
    await page.visit('/crates/vote');
    await press('Versions');
    await lookAt(page, 'crate-versions');
    await page.getByRole('button', { name: 'Restore…' }).first().click();
    await page.getByText('25.00% → 2.50%').first().waitFor();
    await press('Save and reload');
    assert.equal(server.read(VOTE), shipped);
    assert.deepEqual([1, 2].map((old) => exists(`data/crate-versions/vote/${old}`)), [false, true]);
  });

  await t.test('a refused form keeps what was typed, in both tabs', async () => {
    await field('crate/name').fill('Typed');
    await field('crate/tiers/rare/chance').fill('lots');
    await press('Review changes');
    await says(/nothing was saved[^]*"lots"/);
    await lookAt(page, 'crate-refused');
    assert.deepEqual([await field('crate/name').inputValue(), await field('crate/tiers/rare/chance').inputValue()], ['Typed', 'lots']);

    await press('YAML');
    await lookAt(page, 'crate-yaml');
    const text = await field(VOTE).inputValue();
    await field(VOTE).fill(`${text}broken: [`);
    await press('Form');
    assert.equal(await field(VOTE).inputValue(), `${text}broken: [`);
    // Only the whole check knows the other crates.
    await field(VOTE).fill(text.replace('"lots"', '25').replace('emotes: 1', 'nowhere: 1'));
    await press('Review changes');
    await says(/no crate "nowhere"/);
    assert.equal(server.read(VOTE), shipped);
  });

  await t.test('a file that changed meanwhile is not overwritten', async () => {
    await page.visit('/crates/vote');
    await field('crate/name').fill('Mine');
    await press('Review changes');
    server.write(VOTE, `${shipped}# Theirs\r\n`);
    await press('Save and reload');
    await says(/The file changed while you were editing[^]*# Theirs/);
    await lookAt(page, 'crate-conflict');
    assert.equal(server.read(VOTE), `${shipped}# Theirs\r\n`);
    await press('Back to editing');
    assert.equal(await field('crate/name').inputValue(), 'Mine');
  });

  await t.test('a reload that fails puts the old file back', async () => {
    // The check takes votes to be off, but until a restart they are on, and their reward cannot be paid.
    const [before, config] = [server.read(VOTE), server.read('config/server.yml')];
    server.write('config/server.yml', config.replace(/^votifier:.*/m, "votifier: {rewards: {default: ['keys give %player% nowhere 1']}}"));
    await page.visit('/crates/vote');
    await field('crate/name').fill('Mine');
    await press('Review changes');
    await press('Save and reload');
    await says(/The reload failed. The files are as they were/);
    assert.equal(await field('crate/name').inputValue(), 'Mine');
    assert.equal(server.read(VOTE), before);
    server.write('config/server.yml', config);
  });

  await t.test("a plugin's crate is edited in two files, over its defaults", async () => {
    const trims = server.read(TRIMS[1]);
    await page.visit('/crates/armortrims');
    await field('crate/tiers/rare/chance').fill('30');
    await field('shop/tier-prices/epic').fill('4500');
    await field('1/patterns/sentry/weight').fill('3');
    await picture('crate-of-plugin');
    await save();
    assert.equal(server.read(TRIMS[1]), trims.replace('tier: common\n', 'tier: common\n    weight: 3\n'));
    assert.deepEqual(server.read(TRIMS[0]).match(/(?<=chance: )\d+/g), ['60', '30', '12', '3']);
    assert.match(server.read(TRIMS[0]), /^# Only the defaults[^]*common: 500\n.*rare: 1500\n.*epic: 4500/);
  });

  await t.test('a copy needs a free id that is no path', async () => {
    for (const [id, refusal] of [['../server', /An id is up to 64 letters/], ['Emotes', /a crate "emotes" already/]]) {
      await page.visit(`/new-crate?id=${id}&from=vote`);
      await says(refusal);
      assert.equal(await field('id').inputValue(), id);
    }
    assert.equal((await post('/crates/..%2Fserver', { do: 'yaml' })).status(), 404);
    await field('id').fill('second');
    await press('Open the editor');
    await save();
    assert.equal(server.read('config/crates/second.yml').replace('"second"', "'Vote Crate'"), server.read(VOTE).slice(1).replaceAll('\r', ''));
  });

  await t.test('a large crate has pages that keep their changes, and a form has a limit', async () => {
    server.write('config/crates/big.yml', `rewards:\n${Array.from({ length: 101 }, (_, n) => `  r${n}: {money: 1}\n`).join('')}`);
    await page.visit('/crates/big');
    await unfold('rewards/r0');
    await field('rewards/r0/weight').fill('100');
    await press('From 101');
    assert.deepEqual(await page.locator('#rewards .chance').allTextContents(), ['0.500%']);
    assert.equal((await post('/crates/big/preview', { a: 'a'.repeat(16 << 20) })).status(), 413);
  });

  await t.test('someone who is no operator sees the list, and edits nothing', async () => {
    const sam = await server.join('Sam');
    await server.command('perm add Sam keyfall.command.dashboard', 'perm add Sam keyfall.command.odds');
    const from = sam.packets.length;
    sam.type('/dashboard');
    const link = await sam.until('a link', () => /http:[^"\s]+#\w+/.exec(JSON.stringify(sam.packets.slice(from).filter((it) => it.name === 'system_chat')))?.[0]);
    await page.goto(link);
    await page.waitForURL((url) => url.pathname === '/');
    await page.visit('/crates');
    await says(/Vote Crate/);
    assert.equal(await page.getByRole('link', { name: 'Edit' }).count(), 0);
    const answers = [await page.visit('/crates/vote'), await page.visit('/new-crate?id=a'), await post('/crates/vote', { do: 'save' }), await post('/crates/vote/preview', {})];
    assert.deepEqual(answers.map((it) => it.status()), [403, 403, 403, 403]);
  });
});
