//! One player's right click on another.

use keyfall_wire::EntityUse;
use valence::prelude::*;

use crate::blocks::{self, REACH};
use crate::events::raise;
use crate::players::{Player, PlayerClick};

pub(crate) fn interacted(world: &mut World, player: Entity, entity: i32, how: EntityUse) {
    if how != EntityUse::Use {
        return;
    }
    let clicked = world.resource::<EntityManager>().get_by_id(entity);
    let Some(target) = clicked.filter(|&it| it != player && Player::get(world, it).is_some()) else { return };
    if blocks::eyes(world, player)
        .zip(blocks::eyes(world, target))
        .is_some_and(|(a, b)| a.distance(b) <= REACH)
    {
        raise(world, &PlayerClick { player, target });
    }
}
