//! What the tick tells an online player after a change, in the words that a command would use.

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::{Keys, Price};
use keyfall_host::chat;
use keyfall_host::commands::Received;
use keyfall_host::events::raise;
use keyfall_host::money::Currencies;
use keyfall_host::players::Player;
use keyfall_keycrate::Crate;
use keyfall_store::{Committed, Gift, GiveOutcome, KeysOutcome, MoneyOutcome};
use valence::prelude::*;

use crate::config::phrase;

pub(super) fn given(gift: Gift) -> impl FnOnce(&mut World, Committed<GiveOutcome>) {
    move |world, committed| {
        if let (GiveOutcome::Given(_), Some(player)) = (&committed.outcome, online(world, &committed)) {
            raise(world, &Received { player, gift });
        }
    }
}

pub(super) fn keys_taken(of: Arc<Crate>, keys: Keys) -> impl FnOnce(&mut World, Committed<KeysOutcome>) {
    move |world, committed| {
        if let (KeysOutcome::Changed { .. }, Some(player)) = (committed.outcome, online(world, &committed)) {
            chat::tell(world, player, &of.phrase("keys-taken", Values::new().with("amount", keys.get())));
        }
    }
}

pub(super) fn money_taken(price: Price) -> impl FnOnce(&mut World, Committed<MoneyOutcome>) {
    move |world, committed| {
        if let (MoneyOutcome::Changed { .. }, Some(player)) = (committed.outcome, online(world, &committed)) {
            let values = Values::new().with("amount", world.resource::<Currencies>().show([&price]));
            let message = phrase(world, "money-taken", values);
            chat::tell(world, player, &message);
        }
    }
}

fn online<T>(world: &World, committed: &Committed<T>) -> Option<Entity> {
    Player::with_uuid(world, committed.accounts.first()?.uuid).map(Player::entity)
}
