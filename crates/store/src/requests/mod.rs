//! One file for each thing a server can ask of its store.

pub(crate) mod admit;
pub(crate) mod arrivals;
pub(crate) mod balances;
pub(crate) mod bans;
pub(crate) mod batches;
pub(crate) mod choose;
pub(crate) mod claim;
pub(crate) mod commands;
pub(crate) mod deliveries;
pub(crate) mod failed;
pub(crate) mod feed;
pub(crate) mod give;
pub(crate) mod give_all;
pub(crate) mod grants;
pub(crate) mod ground;
pub(crate) mod history;
pub(crate) mod import;
pub(crate) mod import_keys;
pub(crate) mod inventory;
pub(crate) mod keys;
pub(crate) mod leaders;
pub(crate) mod login;
pub(crate) mod look_up;
pub(crate) mod missed;
pub(crate) mod op;
pub(crate) mod open;
pub(crate) mod orders;
pub(crate) mod polls;
pub(crate) mod purchase;
pub(crate) mod reset;
pub(crate) mod revoke;
pub(crate) mod sending;
pub(crate) mod transaction;
pub(crate) mod unlocks;
pub(crate) mod vote;
pub(crate) mod whitelist;

use crate::error::{Result, within};

/// The most players or deliveries that one request names.
const LIST_MAX: usize = 100_000;

pub(crate) fn check_list<T>(what: &str, list: &[T]) -> Result<()> {
    within(what, list.len(), 0..=LIST_MAX)
}
