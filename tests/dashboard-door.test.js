// Who gets into the dashboard.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';

import { ask, browserTest, linkIn, lookAt, newPage, signIn, startWithDashboard } from './lib/browser.js';
import { HOST } from './lib/client.js';
import { OPEN, portOf, rcon } from './lib/ports.js';
import { Server } from './lib/server.js';

const SECRET = /keyfall_[0-9a-f]/;
const log = (server) => server.run.stderr.join('\n');
const formOf = (link) => `token=${new URL(link).hash.slice(1)}`;

function assertPage({ status, headers, text }, expected, words) {
  assert.equal(status, expected, text);
  assert.match(headers['content-type'], /^text\/html/);
  assert.match(headers['content-security-policy'], /^default-src 'none'; script-src 'self'; style-src 'self';.*frame-ancestors 'none'$/);
  assert.deepEqual([headers['cache-control'], headers['x-content-type-options']], ['no-store', 'nosniff']);
  assert.match(text, words);
}

/** Resolves with a function that asks for a path with the cookie that `link` is exchanged for. */
async function enter(port, link) {
  const [cookie] = (await ask(port, '/enter', { form: formOf(link) })).headers['set-cookie'][0].split(';');
  return (path, { form, headers } = {}) => ask(port, path, { form, headers: { cookie, ...headers } });
}

browserTest('a link signs one browser in, from wherever it was clicked, until it signs out', async (t) => {
  const server = await startWithDashboard(t);
  const link = linkIn(await server.command('dashboard'));
  const [page, asked] = [await newPage(t, { mocked: 'panel.test' }), []];
  page.on('request', (request) => asked.push(request.url(), request.headers().referer ?? ''));
  await page.route('http://panel.test/**', (route) => route.fulfill({ contentType: 'text/html', body: `<a href="${link}">Open</a>` }));
  await page.goto('http://panel.test/');
  await page.getByText('Open').click();
  await page.getByRole('heading', { name: 'Overview', exact: true }).waitFor();
  assert.doesNotMatch([...asked, page.url()].join(), SECRET);

  const [cookie, ...others] = await page.context().cookies();
  assert.deepEqual([cookie.httpOnly, cookie.sameSite, others], [true, 'Strict', []]);
  assert.ok(!link.includes(cookie.value));
  assert.equal(await page.evaluate(() => document.cookie), '');

  const second = await newPage(t);
  await second.goto(link);
  await second.getByText('This link no longer works').waitFor();
  await lookAt(second, 'used-link');
  assert.equal((await second.goto(new URL('/nowhere', link).href)).status(), 404);
  await lookAt(second, 'not-found');

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  await lookAt(page, 'sign-in');
  assert.deepEqual(await page.context().cookies(), []);
  assertPage(await ask(new URL(link).port, '/', { headers: { cookie: `${cookie.name}=${cookie.value}` } }), 401, /not signed in/);

  // Only the fragment differs from the page that is open.
  await page.goto(linkIn(await server.command('dashboard')));
  await page.getByRole('heading', { name: 'Overview', exact: true }).waitFor();

  const fresh = await signIn(t, server);
  assert.equal(await fresh.textContent('.who span'), 'Console');
  assert.doesNotMatch(log(server), SECRET);
});

test('by default only this machine is listened to', async (t) => {
  const server = await Server.start(t);
  const reply = await server.command('dashboard');
  // A server that a developer has running may hold the port.
  if (!reply.includes('cannot listen on 127.0.0.1:8765')) await server.logged(/The API is on http:\/\/127\.0\.0\.1:8765\//);
});

test('the port is left alone until the first link, which says so if it is in use', async (t) => {
  const other = createServer().listen(0, HOST);
  t.after(() => other.close());
  await once(other, 'listening');
  const { port } = other.address();
  const server = await startWithDashboard(t, { settings: { web: { bind: `${HOST}:${port}` } } });
  assert.match(await server.command('dashboard'), /^Error: The dashboard cannot open: .*free that port, or change `web.bind`/);

  await once(other.close(), 'close');
  assert.match(await server.command('dashboard'), new RegExp(`http://127\\.0\\.0\\.1:${port}/enter#keyfall_[0-9a-f]{64}$`));
  assertPage(await ask(port, '/enter'), 200, /Sign in/);
});

test("a player's link has their rights as they are now, and nobody but a person gets one", async (t) => {
  const settings = { text: { 'small-caps': true }, rcon: { ...OPEN, password: 'secret' } };
  const files = { 'config/lobby.yml': "commands: {sneak: {commands: ['console: dashboard']}}" };
  const server = await startWithDashboard(t, { settings, files });
  const alex = await server.join('Alex');
  assert.doesNotMatch(await alex.ask('/dashboard'), SECRET);
  assert.match(await (await rcon(t, server, 'secret')).send('dashboard'), /^Error: [^#]+$/);
  alex.type('/sneak');
  await server.logged(/Error: (Only|ᴏɴʟʏ)/);
  server.write('config/crates/box.yml', 'rewards: {a: {commands: [dashboard]}}');
  assert.match((await server.cli('check')).stderr, /box\.yml[^]*(Only|ᴏɴʟʏ)/);
  assert.doesNotMatch(log(server), /The API is on/);

  await server.command('perm add Alex keyfall.command.dashboard');
  const link = linkIn(await alex.ask('/dashboard'));
  assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/enter#keyfall_[0-9a-f]{64}$/);
  const { content } = alex.received('system_chat').at(-1);
  assert.ok(content.includes(JSON.stringify({ action: 'open_url', value: link })), content);

  const visit = await enter(new URL(link).port, link);
  assertPage(await visit('/'), 200, /<span>Alex</);
  assert.doesNotMatch((await visit('/')).text, />Crates<\/a>/);
  await server.command('perm remove Alex keyfall.command.dashboard');
  assertPage(await visit('/'), 403, /keyfall\.command\.dashboard, which Alex does not have/);
  await server.command('op Alex');
  assertPage(await visit('/'), 200, />Crates<\/a>.*<span>Alex</);
  await server.command('ban Alex');
  assertPage(await visit('/'), 401, /not signed in/);
  await server.command('pardon Alex');
  assertPage(await visit('/'), 401, /not signed in/);
  assert.doesNotMatch(log(server), SECRET);
});

test('behind a proxy', async (t) => {
  const url = 'https://hub.example.org';
  const server = await startWithDashboard(t, { settings: { web: { ...OPEN, url: 'HTTPS://Hub.Example.org:443/' } } });
  const port = await portOf(server, 'The API');
  const newLink = async () => linkIn(await server.command('dashboard'));
  const visit = await enter(port, await newLink());

  await t.test('links begin with its address, and the cookie stays on HTTPS', async () => {
    const link = await newLink();
    assert.ok(link.startsWith(`${url}/enter#`), link);
    const { status, headers } = await ask(port, '/enter', { form: formOf(link), headers: { host: 'hub.example.org', origin: url } });
    assert.equal(status, 303);
    assert.match(headers['set-cookie'][0], /; HttpOnly; SameSite=Strict; Secure; Path=\/$/);
  });

  await t.test('no other name is answered, and no form from another site', async () => {
    for (const host of ['hub.example.org', 'localhost:9000']) assertPage(await visit('/', { headers: { host } }), 200, /Overview/);
    assertPage(await visit('/', { headers: { host: 'other.example.org' } }), 421, /web\.url/);
    for (const origin of [null, 'null', 'https://other.example.org', 'http://hub.example.org', `http://${HOST}:1`]) {
      assertPage(await visit('/leave', { form: '', headers: { origin } }), 403, /another site/);
    }
    assertPage(await visit('/'), 200, /Overview/);
  });

  await t.test('every page asks for a cookie, which opens nothing in the API', async () => {
    for (const path of ['/', '/crates', '/players']) assertPage(await ask(port, path), 401, /not signed in/);
    assert.equal(JSON.parse((await visit('/api/v1/crates')).text).error, 'missing-token');
  });

  await t.test('a browser gets a page for a wrong address or form, and a program its JSON', async () => {
    const headers = { accept: 'text/html,*/*' };
    assertPage(await ask(port, '/nowhere', { headers }), 404, /no page at this address/);
    for (const { status, text } of [await ask(port, '/api/v1/nowhere', { headers }), await ask(port, '/nowhere')]) {
      assert.deepEqual([status, JSON.parse(text).error], [404, 'unknown-route']);
    }
    assertPage(await ask(port, '/enter', { form: 'other=1' }), 422, /could not be read/);
    assertPage(await ask(port, '/enter', { form: '{}', headers: { 'content-type': 'application/json' } }), 415, /could not be read/);
    assertPage(await ask(port, '/enter', { form: `token=${'a'.repeat(1024)}` }), 413, /too large/);
    assertPage(await ask(port, '/leave'), 405, /does not work here/);
  });

  await t.test('wrong links are slowed down, but not a good one from the same address', async () => {
    const answers = await Promise.all(Array.from({ length: 20 }, () => ask(port, '/enter', { form: 'token=keyfall_00' })));
    assertPage(answers.find(({ status }) => status !== 429), 401, /no longer works/);
    const refused = answers.find(({ status }) => status !== 401);
    assertPage(refused, 429, /too many links/);
    assert.ok(refused.headers['retry-after'] > 0);
    assert.equal((await ask(port, '/enter', { form: formOf(await newLink()) })).status, 303);
    await server.logged(/Dashboard: 127\.0\.0\.1 opened a link that is wrong/);
    assert.doesNotMatch(log(server), SECRET);
  });
});
