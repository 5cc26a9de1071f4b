//! The main button: SAVE, or BUY & SAVE and then CONFIRM.

use keyfall_config::Values;
use keyfall_host::chat;
use keyfall_host::files::Phrase;
use keyfall_host::inventory::looks::Piece;
use keyfall_host::players::Player;
use keyfall_keycrate::shop::{self, Quote};
use valence::prelude::*;

use super::Fitting;
use crate::trim::Trim;
use crate::{catalogue, wearing};

/// The second half of a double click must not confirm what the first one offered.
const CONFIRM_DELAY_TICKS: i64 = 10;

/// What pressing the main button would do.
pub(super) enum Checkout {
    Nothing,
    Save,
    Offer(Quote),
    Confirm(Quote),
    /// With the reason why a half cannot be bought.
    Locked(Phrase),
}

impl Fitting {
    pub(super) fn checkout(&self, player: Player<'_>) -> Checkout {
        let changes = self.draft.changes();
        let halves: Vec<String> = changes.iter().flat_map(|(_, trim)| trim).flat_map(Trim::halves).collect();
        match &self.offered {
            _ if changes.is_empty() => Checkout::Nothing,
            _ if halves.iter().all(|half| self.of.owns(player, half)) => Checkout::Save,
            Some((quote, _)) => Checkout::Confirm(quote.clone()),
            None => Quote::new(player, &self.of, halves.iter().map(String::as_str))
                .map_or_else(Checkout::Locked, Checkout::Offer),
        }
    }
}

pub(super) fn press(world: &mut World, player: Entity) -> Option<()> {
    let now = world.resource::<Server>().current_tick();
    let checkout = world.get::<Fitting>(player)?.checkout(Player::get(world, player)?);
    let mut fitting = world.get_mut::<Fitting>(player)?;
    let changes = fitting.draft.changes();
    match checkout {
        Checkout::Nothing => {}
        Checkout::Save => save(world, player, changes),
        Checkout::Offer(quote) => fitting.offered = Some((quote, now)),
        Checkout::Confirm(quote) => {
            fitting.offered.take_if(|(_, since)| now - *since >= CONFIRM_DELAY_TICKS)?;
            buy_and_save(world, player, quote, changes);
        }
        Checkout::Locked(reason) => chat::tell(world, player, &reason),
    }
    Some(())
}

fn save(world: &mut World, player: Entity, changes: Vec<(Piece, Option<Trim>)>) {
    wearing::choose(world, player, changes.clone(), move |world| announce(world, player, &changes));
}

/// One transaction, so that nobody pays for a look that a crash then keeps from being saved.
fn buy_and_save(world: &mut World, player: Entity, quote: Quote, changes: Vec<(Piece, Option<Trim>)>) {
    let (of, Some(buyer)) = (catalogue::live(world), Player::get(world, player)) else { return };
    if let Some(refusal) =
        wearing::refusal(world, &of, &changes, |half| of.owns(buyer, half) || quote.includes(half))
    {
        return chat::tell(world, player, &refusal);
    }
    let choices = wearing::request(&of, buyer.account().uuid, changes.clone(), false).changes;
    shop::buy(world, player, quote.choosing(choices), move |world, bought| {
        if bought {
            announce(world, player, &changes);
        }
    });
}

fn announce(world: &mut World, player: Entity, changes: &[(Piece, Option<Trim>)]) {
    chat::tell(world, player, &catalogue::live(world).phrase("wardrobe-stored", Values::new()));
    wearing::celebrate(world, player, changes.iter().find_map(|(_, trim)| trim.as_ref()));
}
