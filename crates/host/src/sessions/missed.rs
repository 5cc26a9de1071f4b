//! Tells a player, at login, of the keys and ranks that came while they were away.

use keyfall_config::Values;
use keyfall_store::{Gift, Granted, MarkTold};
use valence::prelude::*;

use crate::commands::Received;
use crate::events::raise;
use crate::files::server_phrase;
use crate::players::Player;
use crate::{chat, storage};

/// Set while gifts are announced that their login has marked already.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct CatchingUp;

pub(super) fn tell(world: &mut World, player: Entity, missed: &[Gift]) {
    if missed.is_empty() {
        return;
    }
    chat::tell(world, player, &server_phrase(world, "missed-header", Values::new()));
    world.entity_mut(player).insert(CatchingUp);
    for gift in missed {
        if let Gift::Grant { what: Granted::Group(rank), .. } = gift {
            chat::tell(world, player, &server_phrase(world, "missed-rank", Values::new().with("rank", rank)));
        } else {
            // Whoever announces such a gift to an online player has the words for it.
            raise(world, &Received { player, gift: gift.clone() });
        }
    }
    world.entity_mut(player).remove::<CatchingUp>();
}

/// A gift that finds its player online is no news at their next login.
pub(super) fn mark_told(world: &mut World, Received { player, gift }: &Received) {
    if matches!(gift, Gift::Keys { .. } | Gift::Grant { .. })
        && world.get::<CatchingUp>(*player).is_none()
        && let Some(player) = Player::get(world, *player).map(|player| player.account().uuid)
    {
        // If this is lost, the player only reads of the gift again.
        storage::submit(world, MarkTold { player }, |_, _| {});
    }
}
