// The dashboard's first page: sales, drops, the server's health and the audit.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { browserTest, linkIn, lookAt, signIn } from './lib/browser.js';
import { editDatabase, inventPast } from './lib/past.js';
import { selling } from './lib/selling.js';
import { TebexMock } from './lib/stores.js';
import { until } from './lib/wait.js';

const SETTINGS = { web: { bind: '127.0.0.1:0' }, 'time-zone': 'Europe/Berlin', backups: { every: '5s', keep: 7 } };
const MARKUP = '<img src=x>';

/** Clicks the link that exports `what`, and resolves with the file's rows. */
async function exported(page, what) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByLabel(`Export ${what} as CSV`).click()]);
  return readFileSync(await download.path(), 'utf8').trim().split('\n').map((line) => line.split(','));
}

/** Loads the page again until the part that `selector` finds says `pattern`. */
function shows(page, selector, pattern) {
  let text;
  return until(() => `${pattern} in ${text}`, async () => {
    await page.reload();
    return pattern.test((text = await page.locator(selector).innerText()));
  });
}

browserTest('the overview', async (t) => {
  const { server, store, survival } = await selling(t, TebexMock, { settings: SETTINGS, store: { allow: ['@survival'] } });
  survival.online.add('Player2');
  const page = await signIn(t, server);
  const status = async (path) => (await page.request.get(new URL(path, page.url()).href)).status();

  await t.test('says what to do while there are no keys', async () => {
    await page.getByText('No keys yet').waitFor();
    await lookAt(page, 'overview-empty');
  });

  await t.test('follows the ledger, and shows stores, targets, backups, ticks and a clean audit', async () => {
    await inventPast(server, 45);
    store.enqueue({ command: 'keys give Player1 emotes 5', name: 'Player1' });
    store.enqueue({ command: '@survival give Player2 diamond 3', name: 'Player2' });
    store.enqueue({ command: 'keys give Player7 winter 10', name: 'Player7' });
    await store.drained();
    await shows(page, '#health', /Tick time[^]+ of 50 ms[^]+Store tebex\s+Working[^]+Target survival\s+Working[^]+Backups\s+Working/);
    await shows(page, '#failed', /Failed deliveries 1[^]+Player7[^]+winter/);
    await page.getByRole('button', { name: 'Run the audit' }).dblclick();
    await page.getByText('Everything adds up').waitFor();
    assert.equal(server.run.stderr.filter((line) => line.includes('started an audit')).length, 1);
    await page.getByRole('heading', { name: 'Keys by source' }).waitFor();
    await lookAt(page, 'overview');
  });

  await t.test('agrees with sales and stats over the chosen period', async () => {
    await page.getByRole('link', { name: '7 days' }).click();
    await page.getByRole('link', { name: 'Emote Crate' }).click();
    await page.waitForURL(/days=7&crate=emotes/);
    const days = (await exported(page, 'the days')).slice(1);
    assert.equal(days.length, 7);
    const [since] = days.at(-1);

    const sales = await server.command(`sales ${since}`);
    const [[, ...columns], ...crates] = await exported(page, 'the keys by crate');
    assert.equal(crates.length, 3);
    for (const [id, ...figures] of crates) {
      const line = `Total ${id} ${columns.map((name, n) => `${name.toLowerCase()} ${figures[n]}`).join(', ')}`;
      assert.ok(sales.replace(/(\d),(\d)/g, '$1$2').includes(line), `${line} is not in\n${sales}`);
    }
    const sum = (rows, column) => rows.reduce((total, row) => total + Number(row[column]), 0);
    assert.deepEqual([sum(days, 1), sum(days, 6)], [sum(crates, 1), sum(crates, 8)]);
    assert.equal(await page.getByRole('img', { name: /^Openings/ }).locator('rect').count(), 7);

    const stats = await server.command(`stats emotes since ${since}`);
    const drops = (await exported(page, 'the drops')).slice(1);
    assert.ok(sum(drops, 3) > 0);
    for (const [reward, , , count] of drops) assert.match(stats, new RegExp(`^${reward} ${count}, `, 'm'));
    assert.ok((await page.innerText('#drops')).includes(/Chi-squared.+/.exec(stats)[0]));
    assert.deepEqual([await status('/?days=0'), await status('/?crate=none')], [400, 404]);
  });

  await t.test('counts the days anew after a change of time zone', async () => {
    // At any hour, one of these two has another date than Berlin.
    for (const zone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
      server.write('config/server.yml', server.read('config/server.yml').replace(/^time-zone: .+/m, `time-zone: ${zone}`));
      await server.command('reload');
      await shows(page, 'main', new RegExp(`${zone}[^]+Keys by source`));
      const [, [today, , voted]] = await exported(page, 'the days');
      assert.equal(today, new Date().toLocaleDateString('sv', { timeZone: zone }));
      assert.match(await server.command(`sales ${today}`), new RegExp(`Total vote bought 0, voted ${voted},`));
    }
  });

  await t.test('names what is wrong, and keeps what others wrote as text', async () => {
    survival.isDown = true;
    store.enqueue({ command: '@survival say thanks', name: 'Player2' });
    store.enqueue({ command: `=${MARKUP}`, name: 'Player3' });
    await store.drained();
    store.trouble = () => ({ status: 500 });
    await server.command('store poll');
    await shows(page, '#health', /Store tebex\s+Failing\s+The last poll failed: .+500/);
    await shows(page, 'main', /Failing: Store tebex, Target survival\.[^]+Its prizes wait until it answers/);
    await shows(page, '#failed', new RegExp(`=${MARKUP}`));
    assert.equal((await exported(page, 'the failed deliveries'))[1][3], `'=${MARKUP}`);

    editDatabase(server, "UPDATE balances SET amount = amount + 1 WHERE scope = 'vote'");
    await page.getByRole('button', { name: 'Run the audit' }).click();
    await page.getByText('The ledger does not add up').waitFor();
    const problems = await exported(page, 'the problems');
    assert.ok(problems.length > 100 && /the balance of vote keys is/.test(problems[1][0]), problems[1][0]);
    await lookAt(page, 'overview-trouble');
  });

  await t.test('shows and does only what the viewer may', async () => {
    const alex = await server.join('Alex');
    await server.command('perm add Alex keyfall.command.dashboard');
    const own = await signIn(t, server, linkIn(await alex.ask('/dashboard')));
    const headings = () => own.locator('h2').allInnerTexts();
    const menu = () => own.locator('header nav a').allInnerTexts();
    assert.deepEqual(await headings(), ['Server']);
    assert.ok(!(await menu()).includes('Players'));
    assert.doesNotMatch(await own.innerText('#health'), /tebex|survival|Backups/);
    const statuses = await own.evaluate(async () => {
      const exports = ['days', 'keys', 'drops', 'failed', 'audit'].map((name) => fetch(`/export/${name}.csv`));
      const audit = fetch('/audit', { method: 'POST', body: new URLSearchParams({ runs: '2' }) });
      return (await Promise.all([...exports, audit])).map((response) => response.status);
    });
    assert.deepEqual(statuses, Array(6).fill(403));

    await server.command('perm add Alex keyfall.command.stats');
    await shows(own, 'main', /Drops against the odds/);
    assert.deepEqual(await headings(), ['Drops against the odds', 'Server']);
    assert.ok((await menu()).includes('Players'));
  });
});
