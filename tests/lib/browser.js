// The dashboard in a real browser.

import assert from 'node:assert/strict';
import { appendFileSync, existsSync } from 'node:fs';
import { request } from 'node:http';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';

import { chromium } from 'playwright-core';

import { HOST } from './client.js';
import { Server } from './server.js';

const onPath = process.env.PATH.split(delimiter).flatMap((it) => ['chromium', 'chromium-browser'].map((name) => join(it, name)));
const CHROMIUM = process.env.KEYFALL_CHROMIUM ?? onPath.find(existsSync);
const WIDTHS = { desktop: { width: 1280, height: 860 }, phone: { width: 390, height: 800 } };

let launched;
after(async () => (await launched)?.close());

/** As `test`, but skipped without Chromium, unless `KEYFALL_REQUIRE_CHROMIUM` is set. */
export function browserTest(name, story) {
  const skip = !CHROMIUM && !process.env.KEYFALL_REQUIRE_CHROMIUM;
  if (skip && process.env.KEYFALL_SKIPPED) appendFileSync(process.env.KEYFALL_SKIPPED, 'Chromium\n');
  return test(name, { skip }, story);
}

/** As `Server.start`, with the dashboard on any free port. */
export function startWithDashboard(t, { settings, ...options } = {}) {
  return Server.start(t, { settings: { web: { bind: '127.0.0.1:0' }, ...settings }, ...options });
}

export const linkIn = (text) => /https?:\S+#\w+/.exec(text)[0];

/** Asks without a browser, and follows no redirect. With a `form` it is a POST. Resolves with `{ status, headers, text }`. */
export async function ask(port, path, { form, headers } = {}) {
  const posted = form !== undefined && { 'content-type': 'application/x-www-form-urlencoded', origin: `http://${HOST}:${port}` };
  const sent = Object.entries({ ...posted, ...headers }).filter(([, value]) => value !== null);
  const options = { host: HOST, port, path, method: posted ? 'POST' : 'GET', headers: Object.fromEntries(sent), agent: false };
  const response = await new Promise((resolve, reject) => request(options, resolve).on('error', reject).end(form));
  return { status: response.statusCode, headers: response.headers, text: Buffer.concat(await response.toArray()).toString() };
}

/**
 * A page without cookies. The test `t` fails if a script throws, breaks the policy, or asks another host for anything.
 * `mocked` is a host that the test answers for itself, and the other options are those of a browser's context.
 */
export async function newPage(t, { mocked, ...options } = {}) {
  launched ??= chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic', '--no-proxy-server'] });
  const context = await (await launched).newContext({ viewport: WIDTHS.desktop, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
  page.on('request', (sent) => [HOST, mocked].includes(new URL(sent.url()).hostname) || faults.push(sent.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** A page that has signed in with `link`, or else with one from the console. `page.visit('/crates')` goes to a path. */
export async function signIn(t, server, link) {
  const page = await newPage(t);
  await page.goto(link ?? linkIn(await server.command('dashboard')));
  await page.waitForURL((url) => url.pathname === '/');
  page.visit = (path) => page.goto(new URL(path, page.url()).href);
  return page;
}

/** Fails if the page is wider than a phone. With `KEYFALL_PICTURES` set to a folder, it is saved there at both widths. */
export async function lookAt(page, name) {
  for (const [device, colorScheme] of [['phone', 'dark'], ['desktop', 'light']]) {
    await page.setViewportSize(WIDTHS[device]);
    await page.emulateMedia({ colorScheme });
    const excess = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    assert.ok(excess <= 0, `${name} is ${excess} pixels too wide for a ${device}`);
    const folder = process.env.KEYFALL_PICTURES;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${device}.png`), fullPage: true });
  }
}
