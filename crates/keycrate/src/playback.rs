//! The prizes of a committed opening that a player has yet to see, and the one way to reveal them.
//!
//! Reels and the 3D opening only choose the moment. Closing, quitting and crashing change nothing that was won.

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::{CrateId, Prize};
use keyfall_host::players::{Player, Quitting};
use keyfall_host::{chat, effects, inventory, menus};
use keyfall_store::DeliveryId;
use valence::prelude::*;

use crate::{Crate, bound, standing};

/// A committed opening, with the crate as it was then.
pub(crate) struct Won {
    pub(crate) opened: Arc<Crate>,
    pub(crate) prizes: Vec<Prize>,
    /// For each prize, the delivery that its token waits in.
    pub(crate) tokens: Vec<Option<DeliveryId>>,
}

impl Won {
    /// A prize's index in the crate's pool.
    pub(crate) fn reward(&self, prize: &Prize) -> usize {
        self.opened.pool.index_of(prize.reward.as_str()).unwrap_or_default()
    }

    /// The placeholders that describe a prize to its winner.
    pub(crate) fn values(&self, player: Player<'_>, prize: &Prize) -> Values {
        let mut values = standing::values(player, &self.opened).with("refund", prize.refund.get());
        if let Some(reward) = self.opened.describe(prize.reward.as_str()) {
            values.extend(reward);
        }
        values
    }
}

/// On a player for as long as a prize of theirs is unrevealed.
#[derive(Component)]
pub(crate) struct Playback {
    won: Arc<Won>,
    revealed: usize,
}

/// The prizes of this crate that are in the player's account, but that they have not seen yet.
pub(crate) fn unrevealed<'w>(player: Player<'w>, id: &CrateId) -> &'w [Prize] {
    let playback =
        player.world().get::<Playback>(player.entity()).filter(|playback| playback.won.opened.id() == id);
    playback.map_or(&[], |playback| &playback.won.prizes[playback.revealed..])
}

pub(crate) fn begin(world: &mut World, player: Entity, won: &Arc<Won>) {
    won.tokens.iter().flatten().for_each(|&token| inventory::withhold(world, player, token));
    world.entity_mut(player).insert(Playback { won: won.clone(), revealed: 0 });
}

/// Reveals those of the first `count` prizes of `won` that the player has not seen, each with its effect.
pub(crate) fn reveal(world: &mut World, player: Entity, won: &Arc<Won>, count: usize) {
    let is_due = |playback: &Playback| Arc::ptr_eq(&playback.won, won) && playback.revealed < count;
    while world.get::<Playback>(player).is_some_and(is_due) {
        let Some((prize, values)) = reveal_next(world, player) else { return };
        let settings = &won.opened.settings;
        effects::play(
            world,
            player,
            if prize.duplicate { &settings.on_duplicate } else { &settings.on_win },
            &values,
        );
        menus::refresh(world, player);
        bound::show_labels(world, player);
    }
}

/// Someone who is kicked, or sent off by a stop, still reads every prize before the connection closes.
pub(crate) fn reveal_on_quit(world: &mut World, quitting: &Quitting) {
    while reveal_next(world, quitting.player).is_some() {}
}

/// Every prize passes through here exactly once. The playback ends with the last.
fn reveal_next(world: &mut World, player: Entity) -> Option<(Prize, Values)> {
    let mut playback = world.get_mut::<Playback>(player)?;
    let won = playback.won.clone();
    let prize = won.prizes.get(playback.revealed)?.clone();
    let token = won.tokens.get(playback.revealed).copied().flatten();
    playback.revealed += 1;
    if playback.revealed == won.prizes.len() {
        world.entity_mut(player).remove::<Playback>();
        effects::stop(world, player);
    }
    if let Some(token) = token {
        inventory::release(world, player, token);
    }
    let values = won.values(Player::get(world, player)?, &prize);
    let message = if prize.duplicate { "crate-duplicate" } else { "crate-won" };
    chat::tell(world, player, &won.opened.phrase(message, values.clone()));
    Some((prize, values))
}
