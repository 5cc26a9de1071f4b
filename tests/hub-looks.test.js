// The server's icon and its resource pack.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { ping } from './lib/client.js';
import { Server } from './lib/server.js';
import { plain } from './lib/text.js';
import { onEachVersion } from './lib/versions.js';

const ICON = 'server-icon.png';
/** No client of these tests downloads it. */
const URL = 'http://127.0.0.1/pack.zip';
const SHA1 = 'ab'.repeat(20);
const [LOADED, DECLINED, ACCEPTED, DOWNLOADED] = [0, 1, 3, 4];
const LOBBY = `
server-icon: { enabled: true }
resource-pack: { url: '${URL}', sha1: ${SHA1.toUpperCase()}, required: true, prompt: 'For %player%' }
`;
const MODEL = "material: GRASS_BLOCK\n    custom-model-data: 901\n    item-model: 'pack:ruby'";

onEachVersion('the icon is listed, and a required pack is offered for the models of items', async (t, version) => {
  const files = {
    'config/lobby.yml': LOBBY,
    'menus/servers.yml': (menu) => menu.replace('material: GRASS_BLOCK', MODEL),
  };
  const server = await Server.start(t, { version, files });
  const [alex, sam] = await Promise.all([server.visit(t, 'Alex'), server.visit(t, 'Sam')]);
  const { isModern } = alex.dialect;
  const offer = await alex.packet(isModern ? 'add_resource_pack' : 'resource_pack_send');
  assert.deepEqual([offer.url, offer.hash, offer.forced, plain(offer.promptMessage)], [URL, SHA1, true, 'For Alex']);
  const answer = (client, result, uuid = offer.uuid) => client.send('resource_pack_receive', { uuid, result });
  // What a player says to a proxy's pack is no answer.
  if (isModern) answer(alex, DECLINED, '00000000-0000-4000-8000-000000000001');
  for (const result of [ACCEPTED, ...(isModern ? [DOWNLOADED] : []), LOADED]) answer(alex, result);
  answer(sam, DECLINED);
  assert.match(await sam.kicked(), /needs its resource pack/);

  alex.type('/servers');
  const item = await alex.until('the item', () => alex.window?.slots.find((slot) => slot?.material === 'grass_block'));
  if (isModern) {
    assert.deepEqual([item.components.custom_model_data.floats, item.components.item_model], [[901], 'pack:ruby']);
  } else {
    assert.equal(item.tag.CustomModelData, 901);
  }

  const shipped = readFileSync(join(server.folder, ICON));
  const icon = async () => (await ping(server.port, version)).favicon;
  assert.equal(await icon(), `data:image/png;base64,${shipped.toString('base64')}`);
  server.write(ICON, shipped.subarray(0, 200));
  assert.match(await server.command('reload'), /server-icon\.png.*damaged/);
  assert.equal(await icon(), `data:image/png;base64,${shipped.toString('base64')}`);

  const other = Buffer.concat([shipped, Buffer.alloc(3)]);
  server.write(ICON, other);
  await server.command('reload');
  await alex.ticks();
  assert.equal(await icon(), `data:image/png;base64,${other.toString('base64')}`);
});
