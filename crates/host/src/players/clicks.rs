//! One player's right click on another.

use valence::prelude::*;
use valence::protocol::packets::play::PlayerInteractEntityC2s;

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

pub(crate) fn interacted(world: &mut World, player: Entity, packet: &PlayerInteractEntityC2s) {
    // One click is sent with and without the point that was hit, and for each hand.
    if packet.interact != EntityInteraction::Interact(Hand::Main) {
        return;
    }
    let clicked = world.resource::<EntityManager>().get_by_id(packet.entity_id.0);
    let Some(target) = clicked.filter(|&it| it != player && Player::get(world, it).is_some()) else { return };
    if blocks::eyes(world, player)
        .zip(blocks::eyes(world, target))
        .is_some_and(|(a, b)| a.distance(b) <= REACH)
    {
        raise(world, &PlayerClick { player, target });
    }
}
