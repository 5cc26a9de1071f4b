// Who gets into the dashboard.

import assert from 'node:assert/strict';

import { browserTest, linkIn, lookAt, newPage, signIn, startWithDashboard } from './lib/browser.js';

browserTest('the first link opens the port, and works once', async (t) => {
  const server = await startWithDashboard(t);
  const link = linkIn(await server.command('dashboard'));
  const page = await signIn(t, server, link);
  assert.equal(await page.textContent('h1'), 'Overview');

  const second = await newPage(t);
  await second.goto(link);
  await second.getByText('This link no longer works').waitFor();
  await lookAt(second, 'used-link');
});
