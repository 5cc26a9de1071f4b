//! The chips and the sound of a player's own digging, which from 26.3 on come from the server.

use keyfall_wire::messages::ChipBlock;
use valence::prelude::*;

use crate::clock::now;
use crate::outgoing::Recipient;

const SOUND_TICKS: i64 = 4;

#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Chipping {
    block: BlockPos,
    face: Direction,
    since: i64,
}

pub(super) fn start(world: &mut World, player: Entity, block: BlockPos, face: Direction) {
    let since = now(world);
    if let Some(mut player) = world.get_entity_mut(player) {
        player.insert(Chipping { block, face, since });
    }
}

pub(super) fn stop(world: &mut World, player: Entity) {
    if let Some(mut player) = world.get_entity_mut(player) {
        player.remove::<Chipping>();
    }
}

pub(super) fn show_chips(server: Res<Server>, mut diggers: Query<(Recipient, &Chipping)>) {
    for (mut digger, &Chipping { block, face, since }) in &mut diggers {
        let is_heard = (server.current_tick() - since) % SOUND_TICKS == 0;
        digger.send(&ChipBlock { position: block, face, is_heard });
    }
}
