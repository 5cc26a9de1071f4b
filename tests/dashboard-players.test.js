// A ticket, answered in the dashboard.

import assert from 'node:assert/strict';

import { browserTest, linkIn, lookAt, signIn, startWithDashboard } from './lib/browser.js';
import { HOTBAR, KEY, carries } from './lib/items.js';
import { box, selling } from './lib/selling.js';
import { TebexMock } from './lib/stores.js';

const MARKUP = '=<img/src=x>';
const DROP_ONE = { status: 4, location: { x: 0, y: 0, z: 0 }, face: 0, sequence: 0 };

/** Clicks a link or a button, and waits for the page that it leads to. */
async function follow(within, name) {
  const target = within.locator('a, button').filter({ hasText: new RegExp(`^${name}$`) }).first();
  await Promise.all([target.page().waitForEvent('load'), target.click()]);
}

async function search(page, text) {
  await page.visit('/players');
  await page.getByLabel('Name, UUID or ref').fill(text);
  await follow(page, 'Search');
}

const fetched = (page, path, form) =>
  page.evaluate(
    async ([url, fields]) => {
      const answer = await fetch(url, fields && { method: 'POST', body: new URLSearchParams(fields) });
      return { status: answer.status, text: await answer.text() };
    },
    [path, form],
  );

browserTest('staff find a lost key, explain bad luck, and put things right', async (t) => {
  const server = await startWithDashboard(t);
  const [alex, sam] = await Promise.all([server.join('Alex'), server.join('Sam')]);
  await server.command(
    'keys give Alex vote 40 ref:order-7/keys',
    'eco give Alex 250 ref:order-7/coins',
    'rank add Alex vip 30d',
    'keys item Alex emotes 3',
    `keys item Alexx emotes 2 ref:${MARKUP}`,
  );
  await carries(alex, { [HOTBAR]: `3 ${KEY}` });
  const page = await signIn(t, server);
  const text = (selector) => page.innerText(selector);
  const keys = async () => (await server.account('Alex')).crates.emotes.keys;

  await t.test('search finds names, held names, UUIDs and orders', async () => {
    await search(page, 'ALE');
    assert.match(await text('tbody'), /Alex\b[^]+alexx\s+Gifts held/);
    await lookAt(page, 'players-search');
    await search(page, alex.wire.uuid);
    assert.match(await text('tbody'), /^Alex\b/);
    await search(page, 'order-7');
    assert.match(await text('#order'), /Alex[^]+\+40 keys[^]+\+250 coins/);
    await lookAt(page, 'players-order');
    await search(page, 'nobody');
    assert.match(await text('.empty'), /Nothing was found/);
    assert.equal((await fetched(page, '/players/Nobody')).status, 404);
  });

  await t.test('a dropped key is shown, and retried', async () => {
    alex.send('block_dig', DROP_ONE);
    await carries(alex, { [HOTBAR]: `2 ${KEY}` });
    await page.visit('/players/alex');
    assert.match(await text('#keys'), /2 in the inventory[^]+1 on the ground/);
    assert.match(await text('#ranks'), /group vip until/i);
    await follow(page, 'Retry…');
    await follow(page, 'Retry');
    await carries(alex, { [HOTBAR]: `3 ${KEY}` });
  });

  await t.test('luck has the figures of stats', async () => {
    alex.type('/crate vote all');
    await alex.hears(/openings of the Vote Crate/);
    await server.command(...Array(26).fill('eco give Alex 1'), 'keys item Alex vote 64', 'give Alex stone 6400');
    await page.visit('/players/Alex');
    const stats = await server.command('stats vote Alex');
    const [, count, expected, luck] = /legendary: (\d+), against (\S+) on average\. Luck (\S+)\./.exec(stats);
    assert.match(await text('#luck'), new RegExp(`Legendary\\s+${count}\\s+${expected}\\s+${luck}`));
    assert.match(await text('blockquote'), /Alex has had 4\d draws[^]+While one is left to win, Legendary is guaranteed within 30 openings/);
    await lookAt(page, 'players-player');
  });

  await t.test('the history is paged, filtered and exported', async () => {
    await follow(page, 'Older');
    assert.match(await text('#history tbody'), /order-7\/keys/);
    await page.selectOption('[name=kind]', 'given');
    await page.selectOption('[name=crate]', 'vote');
    await page.fill('[name=ref]', 'order-7');
    await follow(page, 'Filter');
    assert.equal(await page.locator('#history tbody tr').count(), 1);
    const filtered = await fetched(page, await page.getByLabel('Export CSV of history').getAttribute('href'));
    assert.match(filtered.text, /^time,.+\n.+,give,vote,40,.+\n$/);
    const whole = await fetched(page, '/players/Alex/history.csv');
    assert.equal(whole.text.trim(), (await server.cli('history', 'Alex', '--csv')).stdout);
    assert.match((await fetched(page, '/players/Alex/balances.csv')).text, /\nmoney,coins,/);
    assert.match((await fetched(page, '/players/Alex/luck.csv')).text, /\nvote,legendary,/);
    await page.visit('/players/Alex?to=2020-01-01');
    assert.match(await text('#history'), /No events to show/);
    await page.visit('/players/Alex?from=soon');
    assert.match(await text('#history [role=alert]'), /“soon” is not a day/);
  });

  await t.test('what a store wrote stays text, and a held gift is cancelled', async () => {
    await page.visit('/players/Alexx');
    assert.ok((await text('#history')).includes(MARKUP));
    assert.ok((await fetched(page, '/players/Alexx/history.csv')).text.includes(`,'${MARKUP},`));
    assert.match((await fetched(page, '/players/Alexx/waiting.csv')).text, /2 key items/);
    await lookAt(page, 'players-held');
    await follow(page, 'Cancel…');
    await follow(page, 'Cancel the delivery');
    assert.match(await text('#waiting'), /No item or command waits/);
  });

  await t.test('a refused form keeps what was typed, and a revoke is confirmed first', async () => {
    await page.visit('/players/Alex/give');
    await page.selectOption('[name=what]', 'keys:emotes');
    await page.fill('[name=amount]', '1 ref:x');
    await follow(page, 'Give…');
    assert.match(await text('[role=alert]'), /whole number/);
    assert.equal(await page.inputValue('[name=amount]'), '1 ref:x');
    await lookAt(page, 'players-give');
    await page.fill('[name=amount]', '999');
    await follow(page, 'Take…');
    await follow(page, 'Take');
    assert.match(await text('[role=alert]'), /^Error: /);
    assert.deepEqual([await page.inputValue('[name=what]'), await page.inputValue('[name=amount]')], ['keys:emotes', '999']);

    assert.equal((await fetched(page, '/players/-/revoke?ref=order-8')).status, 404);
    await search(page, 'order-7');
    await follow(page, 'Revoke…');
    await lookAt(page, 'players-revoke');
    await follow(page, 'Revoke');
    assert.match(await text('#order h2'), /Revoked/);
  });

  await t.test('money, ranks and key items are given as their commands give them', async () => {
    for (const [query, section, shown] of [
      ['give&what=money:gems&amount=1200.5&ref=sorry', '#money', /1,200\.50 gems/],
      ['take&what=money:gems&amount=0.5', '#money', /1,200 gems/],
      ['give&what=rank:vip&amount=7d', '#ranks', /vip until/],
      ['take&what=rank:vip', '#ranks', /Only the default group/],
      ['give&what=items:vote&amount=2', '#keys', /2 (in the inventory|waiting)/],
    ]) {
      await page.visit(`/players/Sam/give?verb=${query}`);
      await follow(page, '(Give|Take)');
      assert.match(await text(section), shown);
    }
  });

  await t.test('a helper has their own nodes, is the actor, and gives once', async () => {
    await server.command('perm add Sam keyfall.command.dashboard', 'rank add Sam admin');
    await page.goto(linkIn(await sam.ask('/dashboard')));
    await page.waitForURL((url) => url.pathname === '/');
    await page.visit('/players/Alex');
    assert.deepEqual(await page.locator('section[id]').evaluateAll((all) => all.map((it) => it.id)), ['keys', 'waiting', 'history']);
    for (const path of ['Alex/luck.csv', '-/revoke?ref=order-7', 'Alex/give?verb=give&what=money:coins&amount=1']) {
      assert.equal((await fetched(page, `/players/${path}`)).status, 403, path);
    }

    const before = await keys();
    const confirmation = async () => {
      await page.visit('/players/Alex/give?verb=give&what=keys:emotes&amount=77');
      return { once: await page.inputValue('[name=once]') };
    };
    const [unsent, form] = [await confirmation(), await confirmation()];
    assert.match(await text('main form'), /Alex gets 77 keys/);
    await lookAt(page, 'players-confirm');
    await Promise.all([fetched(page, '/players/-/confirm', form), fetched(page, '/players/-/confirm', form)]);
    await follow(page, 'Give');
    await alex.hears(/\b77 keys/);
    assert.equal((await server.history('Alex')).at(-1).actor, 'Sam');

    await server.command('perm add Sam -keyfall.command.keys');
    assert.equal((await fetched(page, '/players/-/confirm', unsent)).status, 403);
    assert.equal((await fetched(page, '/players/-/confirm', { once: 'unknown' })).status, 410);
    assert.equal(await keys(), before + 77);
    await server.assertAuditIsClean();
  });
});

browserTest('a command that the survival server refused is retried, and another is cancelled', async (t) => {
  const files = box({ commands: ['kit %player%'] }, { 'start-keys': 2 });
  const { server, survival } = await selling(t, TebexMock, { settings: { web: { bind: '127.0.0.1:0' } }, files });
  survival.online.add('Alex');
  (await server.join('Alex')).type('/crate box 2');
  await server.logged(/Delivery 2 for Alex was refused/);
  const page = await signIn(t, server);
  const refused = page.locator('#waiting tbody tr', { hasText: 'Refused' });
  const kits = () => survival.received.filter((command) => command.includes('kit Alex')).length;
  await page.visit('/players/Alex');
  assert.equal(await refused.count(), 2);

  const before = kits();
  survival.other = () => 'Done';
  await follow(refused, 'Retry…');
  assert.match(await page.innerText('main form'), /kit [^]+run again for Alex/);
  await follow(page, 'Retry');
  await server.logged(/Delivery \d for Alex reached survival/);
  assert.equal(await refused.count(), 1);

  await follow(refused, 'Cancel…');
  await follow(page, 'Cancel the delivery');
  assert.match(await page.innerText('#waiting'), /No item or command waits/);
  assert.equal(kits(), before + 1);
  await server.assertAuditIsClean();
});
