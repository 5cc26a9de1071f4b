//! A plugin that counts, trades and pays once.

use keyfall_core::SeededRng;
use rand::RngExt;

use super::call::Call;
use super::economy::any_price;
use super::host::{any_crate, uuid};
use crate::{Gift, RecordKey, Transaction};

/// An online player makes progress, asks for a quest's reward, or trades.
pub(super) fn errand(player: usize, rng: &mut SeededRng) -> Call {
    let of = |cause| Transaction::new("quests", cause, uuid(player));
    let stage = rng.random_range(0..2);
    Call::Transaction(match rng.random_range(0..5) {
        0 | 1 => of("progress").add("opened", 1).add(RecordKey::shared("opened"), 1),
        2 | 3 => of("quest")
            .require_count("opened", stage)
            .once(&format!("stage-{stage}"))
            .give_keys(any_crate(rng), 1),
        _ => of("barter")
            .take_keys(any_crate(rng), 1)
            .take_money(any_price(rng))
            .give(Gift::Money(any_price(rng))),
    })
}
