// What is newer than 1.20.1 reaches a modern client as itself, an old one as a stand-in, and is stored as written.

import assert from 'node:assert/strict';

import { HEAD, HOTBAR, KEY, asSent, carries, settled, stored } from './lib/items.js';
import { Server } from './lib/server.js';
import { onEachVersion } from './lib/versions.js';

const NOTE = 'Shown as a stand-in: this one is newer than your game.';

const FILES = {
  'config/crates/smith.yml': `
crate: { name: Smithy, spin-frames: 1, on-win: { sound: { name: ITEM_MACE_SMASH_GROUND } } }
rewards:
  mace: { name: Mace, items: ['MACE 1'] }
`,
  'menus/servers.yml': `
size: 9
items:
  glowing: { slot: 0, material: STONE, glow: true }
  modelled: { slot: 1, material: PAPER, item_model: 'hub:ticket' }
  key: { slot: 2, material: TRIAL_KEY, name: Vault }
`,
};

/** Items that have no data, that have what a client would reword or complete, and that have what it is never sent. */
const TRAVELLERS = [
  'mace[custom_name="X",rarity=epic]',
  'diamond_sword[custom_name={text:"Edge",color:"gold"},lore=[{text:"två ✓"}],enchantments={sharpness:3,density:2}]',
  'iron_helmet[trim={pattern:bolt,material:resin},unbreakable={}]',
  'apple[food={nutrition:3,saturation:0.5},item_model="hub:pear",custom_data={ripe:1b,weight:2.5d}]',
  'player_head[profile={name:"Sam"}]',
  'golden_axe{Damage:3,display:{Name:\'{"text":"Old"}\'}}',
  'trial_key',
  'iron_pickaxe',
];

onEachVersion('newer content', async (suite, version) => {
  const server = await Server.start(suite, { version, files: FILES });
  const kept = (client) => Object.values(stored(server, client).slots);
  const visit = async (t, name) => {
    const client = await server.visit(t, name);
    return [client, client.dialect.isModern];
  };

  await suite.test('a mace that is won or given is stored as a mace, whatever it is shown as', async (t) => {
    const [alex, isModern] = await visit(t, 'Winner');
    await server.command('keys give Winner smith 1');
    alex.type('/crate smith 1');
    await alex.hears(/You won Mace/);
    await alex.ticks(1);
    const face = alex.window.slots.find((slot) => slot?.name === 'Mace');
    alex.closeWindow();
    await server.command('give Winner mace');

    const material = isModern ? 'mace' : 'netherite_axe';
    await carries(alex, { 36: `1 ${material}`, 37: `1 ${material}` });
    assert.deepEqual([face.material, face.lore.includes(NOTE)], [material, !isModern]);
    for (const { name, lore } of alex.inventory.slots.filter(Boolean)) {
      assert.deepEqual([name, lore], isModern ? ['', []] : ['Mace', [NOTE]]);
    }
    await settled(alex);
    assert.deepEqual(kept(alex), Array(2).fill({ item: { thing: { material: 'mace', max_stack: 1 } }, count: 1 }));
    assert.ok(alex.sounds().includes(isModern ? 'item.mace.smash_ground' : 'block.anvil.land'));
  });

  await suite.test('an item is given with components', async (t) => {
    const [alex, isModern] = await visit(t, 'Given');
    const mace = 'mace[custom_name="Big One",lore=["Heavy"],rarity=epic,enchantments={density:2,mending:1}]';
    await server.command(`give Given ${mace}`);
    const { name, lore, enchantments, components } = await alex.until('the mace', () => alex.inventory.slots[HOTBAR]);
    assert.deepEqual([name, lore, enchantments.mending], ['Big One', isModern ? ['Heavy'] : ['Heavy', NOTE], 1]);
    if (isModern) assert.deepEqual([components.rarity, enchantments.density], ['epic', 2]);
  });

  await suite.test('a glint is a true one where the game has that, and item_model arrives', async (t) => {
    const [alex, isModern] = await visit(t, 'Browser');
    await server.command('keys item Browser emotes 1');
    await carries(alex, { 36: `1 ${KEY}` });
    alex.type('/servers');
    const [glowing, modelled, key] = (await alex.menu(9)).slots;
    for (const { glints, enchantments } of [glowing, alex.inventory.slots[HOTBAR]]) {
      assert.deepEqual([glints, enchantments], [true, isModern ? {} : { unbreaking: 1 }]);
    }
    assert.deepEqual([modelled.material, modelled.glints, modelled.tag.components], ['paper', false, undefined]);
    assert.equal(modelled.components.item_model, isModern ? 'hub:ticket' : undefined);
    assert.deepEqual([key.material, key.name], [isModern ? 'trial_key' : KEY, 'Vault']);
  });

  await suite.test('the bolt, flow and resin trims are worn, and the menu admits a stand-in', async (t) => {
    const [alex, isModern] = await visit(t, 'Wearer');
    const standIns = { 'bolt/resin': 'wayfinder/copper', 'flow/gold': 'tide/gold' };
    for (const [trim, standIn] of Object.entries(standIns)) {
      const before = alex.inventory.slots[HEAD]?.trim;
      await server.command(`armortrimsadmin set Wearer ${trim}`);
      await alex.until('the trim', () => alex.inventory.slots[HEAD]?.trim !== before);
      assert.equal(alex.inventory.slots[HEAD].trim, isModern ? trim : standIn);
    }
    alex.type('/armortrim');
    const { material, lore } = (await alex.menu(54)).slots.find((slot) => slot?.name === 'Bolt Pattern');
    assert.deepEqual([material.split('_')[0], lore.includes(NOTE)], isModern ? ['bolt', false] : ['wayfinder', true]);
  });

  await suite.test('items that a creative client moves are stored byte for byte as before', async (t) => {
    const [alex] = await visit(t, 'Mover');
    await server.command('gamemode creative Mover', ...TRAVELLERS.map((item) => `give Mover ${item}`));
    const filled = (first) => alex.inventory.slots.slice(first, first + TRAVELLERS.length);
    await alex.until('the items', () => filled(HOTBAR).every(Boolean));
    await settled(alex);
    const [before, shown] = [kept(alex), filled(HOTBAR)];

    // Its cursor is its own, so it empties one slot and fills another.
    for (const index of TRAVELLERS.keys()) {
      const item = asSent(alex, HOTBAR + index);
      alex.send('set_creative_slot', { slot: HOTBAR + index, item: alex.dialect.stack(0) });
      alex.send('set_creative_slot', { slot: 9 + index, item });
    }
    await settled(alex);
    assert.deepEqual(kept(alex), before);

    alex.hangUp();
    const [back] = await visit(t, 'Mover');
    await back.until('the items', () => back.inventory.slots[9]);
    assert.deepEqual(back.inventory.slots.slice(9, 9 + TRAVELLERS.length), shown);
    assert.equal(back.inventory.slots.filter(Boolean).length, TRAVELLERS.length);
  });

  await server.assertAuditIsClean();
});
