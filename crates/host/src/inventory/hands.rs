//! Empty hands for a player who sees through a camera, in front of which the game would draw what they hold.

use valence::prelude::*;

use super::{of, sync, tools};
use crate::clock::now;

const OFF_HAND: usize = 45;
/// Longer than a round trip.
const ECHO_TICKS: i64 = 20;

#[derive(Component, Clone, Copy, PartialEq)]
enum Hands {
    Hidden,
    ShownSince(i64),
}

/// Shows the player's own client nothing in either hand.
pub(crate) fn hide_hands(world: &mut World, player: Entity) {
    set(world, player, Hands::Hidden);
}

pub(crate) fn show_hands(world: &mut World, player: Entity) {
    set(world, player, Hands::ShownSince(now(world)));
}

fn set(world: &mut World, player: Entity, hands: Hands) {
    let Some(inventory) = of(world, player) else { return };
    if inventory.held().is_some()
        || inventory.slot(OFF_HAND).is_some()
        || tools::held(world, player).is_some()
    {
        sync::resend(world, player);
    }
    world.entity_mut(player).insert(hands);
}

pub(super) fn are_hidden(world: &World, player: Entity) -> bool {
    world.get(player) == Some(&Hands::Hidden)
}

pub(super) fn is_hidden(world: &World, player: Entity, slot: usize) -> bool {
    are_hidden(world, player) && is_hand(world, player, slot)
}

/// Whether the client may still take a full slot for empty. A creative one reports that, which must destroy nothing.
pub(super) fn was_hidden(world: &World, player: Entity, slot: usize) -> bool {
    let lately = match world.get(player) {
        Some(Hands::Hidden) => true,
        Some(Hands::ShownSince(tick)) => now(world) - tick < ECHO_TICKS,
        None => false,
    };
    lately && is_hand(world, player, slot)
}

fn is_hand(world: &World, player: Entity, slot: usize) -> bool {
    slot == OFF_HAND || of(world, player).is_some_and(|inventory| inventory.held_slot() == slot)
}
