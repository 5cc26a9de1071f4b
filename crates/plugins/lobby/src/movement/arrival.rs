//! Plays a teleport's effect where it ends. A sound that was left at its start would be out of earshot.

use keyfall_config::Effect;
use keyfall_host::sessions::{self, Place};
use valence::prelude::*;

use super::play;

#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Arriving(Effect);

pub(super) fn send(world: &mut World, player: Entity, place: Place, effect: Effect) {
    sessions::send_to(world, player, place);
    if let Some(mut player) = world.get_entity_mut(player) {
        player.insert(Arriving(effect));
    }
}

/// Runs last in the tick, when the player has been moved.
pub(super) fn play_effects(world: &mut World, arriving: &mut QueryState<Entity, With<Arriving>>) {
    for player in arriving.iter(world).collect::<Vec<_>>() {
        if let Some(Arriving(effect)) = world.entity_mut(player).take() {
            play(world, player, &effect);
        }
    }
}
