// The scripts of examples/scripts, and the one that docs/scripts.md begins with, as an owner and a player meet them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Server } from './lib/server.js';

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const quickly = (text) => text.replace('  enabled: true', '  spin-frames: 1\n  stagger-seconds: 0\n  max-at-once: 5');

const BONUS = `import { command, on } from "keyfall";

command("bonus", { everyone: true }, async ({ player }) => {
  const result = await player.transaction().once("bonus").giveKeys("emotes", 2).commit();
  player.tell(result.ok ? "Two keys for you." : "You have had those.");
});

on("prize", ({ player, reward }) => { /* after its reel has landed */ });
`;

test('scripts', async (t) => {
  const files = { 'config/crates/vote.yml': quickly, 'config/lobby.yml': "chat: { format: '%script.title%%player%: %message%' }" };
  for (const name of ['weekly-quest', 'happy-hour', 'titles']) {
    const source = read(`examples/scripts/${name}.ts`);
    assert.ok(source.split('\n').length < 60, name);
    // The daily happy hour must not begin by itself.
    files[`plugins/${name}.ts`] = source.replace('HOUR = 18', 'HOUR = -1');
  }
  const server = await Server.start(t, { files });
  const alex = await server.join('Alex');
  const keys = async (crate) => (await server.account('Alex')).crates[crate]?.keys ?? 0;

  await t.test('a new file is checked, and answers after a reload', async () => {
    server.write('plugins/bonus.ts', BONUS.replace('"prize"', '"price"'));
    const { code, stderr } = await server.cli('check');
    assert.equal(code, 1);
    assert.match(stderr, /plugins\/bonus\.ts:8:1: error: no event "price"; did you mean "prize"\?/);

    server.write('plugins/bonus.ts', BONUS);
    server.write('plugins/hello.ts', /```ts\n(.*?)```/s.exec(read('docs/scripts.md'))[1]);
    assert.equal((await server.cli('check', '--strict')).code, 0);
    const before = await keys('emotes');
    await server.command('reload');
    alex.type('/bonus');
    await alex.hears(/Two keys for you/);
    alex.type('/bonus');
    await alex.hears(/You have had those/);
    assert.equal(await keys('emotes'), before + 2);
    alex.type('/hello');
    await alex.hears(/Hello, Alex!/);
  });

  await t.test('the weekly quest pays for the tenth opening', async () => {
    await server.command('keys give Alex vote 10');
    const wins = () => alex.chat.filter((line) => line.includes('You won')).length;
    alex.type('/crate vote 5');
    await alex.until('five prizes', () => wins() >= 5);
    alex.type('/quest');
    await alex.hears(/So far: 5/);
    alex.type('/crate vote 5');
    await alex.hears(/You opened 10 crates this week/);
    await alex.until('ten prizes', () => wins() >= 10);
    assert.match(await server.command('history Alex'), /script-weekly-quest/);
  });

  await t.test('a happy hour doubles a vote', async () => {
    const before = await keys('emotes');
    await server.command('vote test Alex one');
    assert.equal(await keys('emotes'), before + 1);
    assert.match(await server.command('happyhour 5'), /double for the next 5 minutes/);
    await alex.hears(/Happy hour! Votes pay double/);
    await server.command('vote test Alex two');
    await alex.hears(/doubled your vote/);
    assert.equal(await keys('emotes'), before + 3);
  });

  await t.test('a title is won, chosen and worn in chat', async () => {
    await server.command('keys give Alex titles 1');
    alex.type('/crate titles 1');
    await alex.hears(/Wear it with \/titles/);
    alex.type('/titles');
    const { slots } = await alex.menu(27);
    await new Promise((resolve) => setTimeout(resolve, 300)); // A menu that replaces another ignores a double click.
    await alex.click(0);
    await alex.hears(/You are now/);
    alex.type('good evening');
    await alex.hears(new RegExp(`^\\[${slots[0].name}\\] Alex: good evening`));
  });

  await t.test('a loop is stopped and named, and the others go on', async () => {
    server.write('plugins/spin.ts', 'import { on } from "keyfall";\non("chat", () => {\n  for (;;) {}\n});\n');
    await server.command('reload');
    alex.type('anyone here?');
    await server.logged(/Stopped the script spin until the next reload\. plugins\/spin\.ts:3: ran for more than/);
    assert.match(await server.command('scripts'), /spin: stopped.*\ntitles: running/);
    await server.assertAuditIsClean();
  });
});
