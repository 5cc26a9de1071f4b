//! One player's right click on another.

use keyfall_wire::EntityUse;
use valence::prelude::*;

use super::Player;
use crate::app::raise;
use crate::blocks::{self, REACH};

/// Raised when a player right-clicks another within six blocks, and five times a second while they hold the button.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlayerClick {
    /// Who clicked.
    pub player: Entity,
    /// Whom they clicked.
    pub target: Entity,
}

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
