//! A plugin that pays once a day, and decides from its own record whether a day has been paid.

use keyfall_core::SeededRng;
use rand::RngExt;

use super::call::Call;
use super::economy::any_price;
use super::host::{any_crate, uuid};
use crate::{Gift, Transaction};

/// A claim from a hub whose copy of the record may be out of date. Only one claim of each version may pay.
pub(super) fn claim(player: usize, rng: &mut SeededRng) -> Call {
    let version = rng.random_range(0..4);
    let claim = Transaction::new("dailies", "daily", uuid(player)).require_version("streak", version);
    Call::Transaction(claim.add("streak", 1).give_keys(any_crate(rng), 1).give(Gift::Money(any_price(rng))))
}
