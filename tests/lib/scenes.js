// What mineflayer makes of the scenes that a player is sent.

import { plain } from './text.js';

const KINDS = ['item_display', 'block_display', 'text_display', 'interaction'];
const ATTACK = 1;

const isMannequin = (entity) => entity.type === 'player' && entity.username.startsWith('#');

/** Every entity of a scene that the player has now. Labels are left out. */
export function scene({ bot, dialect }) {
  const billboard = dialect.field('text_display', 'billboard_render_constraints');
  const inScene = (entity) => isMannequin(entity) || (KINDS.includes(entity.name) && !entity.metadata[billboard]);
  return Object.values(bot.entities).filter(inScene);
}

/** What a display says, or the material that it shows. */
function content({ name, metadata }, dialect) {
  const shown = metadata[dialect.field(name, name === 'text_display' ? 'text' : 'item_stack')];
  if (shown && name === 'text_display') return plain(shown);
  return shown && name === 'item_display' ? dialect.item(shown)?.material : undefined;
}

/** Resolves with the display that shows this text or material. */
export function shows(player, wanted) {
  const isWanted = (entity) => content(entity, player.dialect) === wanted;
  return player.until(`"${wanted}" in the scene`, () => scene(player).find(isWanted));
}

/** The trims on the mannequin, from head to foot, like `tide/gold`. */
export function mannequinTrims(player) {
  const id = scene(player).find(isMannequin)?.id;
  const slots = player.received('entity_equipment').findLast(({ entityId }) => entityId === id)?.equipments ?? [];
  return slots.map((worn) => player.dialect.item(worn.item)?.trim ?? null);
}

/** Looks at the button that shows this text or material, and left-clicks the hitbox on the way there. */
export async function press(player, wanted) {
  const { name: kind, position, metadata } = await shows(player, wanted);
  const point = position.plus(metadata[player.dialect.field(kind, 'translation')]).offset(0, 0.05, 0);
  const eye = player.bot.entity.position.offset(0, 1.62, 0);
  await player.bot.lookAt(point, true);
  // Long enough for a confirmation to count.
  await player.ticks(11);
  const aim = (entity) => entity.position.minus(eye).normalize().dot(point.minus(eye).normalize());
  const [hitbox] = scene(player)
    .filter(({ name }) => name === 'interaction')
    .sort((a, b) => aim(b) - aim(a));
  player.send('use_entity', { target: hitbox.id, mouse: ATTACK, sneaking: false });
  player.swing();
  await player.ticks();
}

export async function sneak(player) {
  player.bot.setControlState('sneak', true);
  await player.ticks();
  player.bot.setControlState('sneak', false);
}

/** Resolves once no entity of a scene is left, and no mannequin's profile. */
export function cleared(player) {
  const profiles = () => Object.keys(player.bot.players).filter((name) => name.startsWith('#'));
  return player.until('the scene to go', () => scene(player).length + profiles().length === 0);
}
