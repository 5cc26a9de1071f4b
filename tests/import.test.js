// A CrazyCrates folder moves in, and its prizes are paid on the survival server.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Server } from './lib/server.js';
import { SurvivalMock } from './lib/survival.js';
import { SECRET_FILE } from './lib/targets.js';
import { until } from './lib/wait.js';

const OLD = {
  'old/crates/Pets.yml': `
Crate:
  CrateType: Roulette
  CrateName: '&6Pet Crate'
  Prizes:
    1:
      DisplayName: A fox
      DisplayItem: SWEET_BERRIES
      Chance: 40
      MaxRange: 100
      Items: ['Item:SWEET_BERRIES, Amount:12']
      Commands: ['petshop grant %Player% fox', 'eco give %Player% 250', 'cc give virtual Hats 1 %Player%']
`,
  'old/crates/Hats.yml': 'Crate: { Prizes: { 1: { DisplayItem: LEATHER_HELMET, Chance: 1 } } }',
  'old/data.yml': 'Offline-Players: { alex: { Pets: 2 } }',
};

test('an imported key pays its prize on the target', async (t) => {
  const survival = await SurvivalMock.start(t);
  survival.other = () => 'Granted';
  survival.online.add('Alex');
  const server = await Server.prepare(t, { settings: { targets: { survival: survival.settings } }, files: { ...SECRET_FILE, ...OLD } });
  const { code, stdout, stderr } = await server.cli('import', 'crazycrates', `${server.folder}/old`, '--target', 'survival');
  assert.equal(code, 0, stderr);
  assert.doesNotMatch(stdout, /Needs your hand/);

  await server.start();
  const alex = await server.join('Alex');
  alex.type('/crate pets 1');
  assert.deepEqual(await survival.gets(1), [{ player: 'Alex', item: 'minecraft:sweet_berries', count: 12 }]);
  await until('the money', () => survival.money.get('Alex') === 250);
  assert.deepEqual(survival.received.filter((command) => command.startsWith('petshop')), ['petshop grant Alex fox']);
  const { crates } = await server.account('Alex');
  assert.deepEqual([crates.pets.keys, crates.hats.keys], [1, 1]);
  await server.assertAuditIsClean();
});
