//! One command of a store's queue, made safe to run.

use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use keyfall_core::PlayerName;
use keyfall_core::command_line::{bare, hide_addresses};
use sha2::Sha256;
use uuid::Uuid;

/// One command of a store's queue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// What tells it from every other command of every store, as in `tebex:<server>:<command>`.
    pub id: String,
    /// The same for all commands of one purchase, as in `tebex:<payment>`.
    pub payment: Option<String>,
    /// The buyer's name, if it is one that a player can have.
    pub name: Option<PlayerName>,
    /// The buyer's UUID, if the store gave one of the server's kind.
    pub uuid: Option<Uuid>,
    /// What to run, without a slash.
    pub line: String,
    /// How long to wait before running it.
    pub delay: Duration,
    /// Whether the store wants its buyer to be online.
    pub needs_player: bool,
    /// Why it must never run, if so.
    pub refusal: Option<String>,
}

pub(super) const BAD_NAME: &str = "the buyer's name is not one that a player can have";

/// The hub has no use for a buyer's e-mail or IP address, and its commands write to the chat and the log. So each becomes
/// a word that only this secret leads to, which keeps two refs apart. A command for a target keeps its text.
pub(super) fn clean(line: &str, secret: &str) -> String {
    let line = bare(line);
    if line.starts_with('@') {
        return line.to_owned();
    }
    hide_addresses(line, |address| {
        let digest = Hmac::<Sha256>::new_from_slice(secret.as_bytes())
            .map(|key| key.chain_update(address).finalize().into_bytes().to_vec())
            .unwrap_or_default();
        digest.iter().take(6).fold("hidden-".to_owned(), |word, byte| format!("{word}{byte:02x}"))
    })
}
