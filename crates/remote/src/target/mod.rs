//! Where a prize for another server goes: to that server's RCON, to a signed webhook, or to Discord.
//!
//! A send blocks, on a connection of its own, so a failure of RCON always shows whether the command had left.
//! No [`Failure`] holds a secret or a webhook's address.

mod discord;
mod rcon;
mod replies;
mod webhook;

use std::collections::HashSet;
use std::time::Duration;

use keyfall_core::PlayerName;

pub use self::discord::Discord;
pub use self::rcon::{COMMAND_BYTES_MAX, Rcon};
pub use self::replies::Replies;
pub use self::webhook::Webhook;

/// One prize, as its target gets it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Message {
    /// The same in every attempt.
    #[serde(skip)]
    pub id: String,
    /// When the prize was won, as in `2026-01-31T18:00:00Z`.
    #[serde(skip)]
    pub won_at: String,
    /// The winner's name.
    pub player: String,
    /// The winner's UUID, if they have joined.
    pub uuid: Option<String>,
    /// What to run.
    pub command: String,
}

/// Why a prize was not delivered, with the cause in words for an admin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The target takes nothing at the moment.
    Unreachable(String),
    /// The target asks to be sent nothing for this long.
    Throttled(Duration, String),
    /// The target cannot take this prize yet.
    Deferred(String),
    /// The target will not take this prize.
    Refused(String),
    /// The prize left, no answer came, and sending it again could pay it twice.
    Unknown(String),
}

/// Takes prizes to one other server.
pub trait Target: Send + Sync {
    /// Makes one attempt, which ends within `time`, apart from looking up an RCON host's name.
    fn send(&self, message: &Message, time: Duration) -> Result<(), Failure>;

    /// A player's name, as it is written into a command.
    fn spell(&self, name: &str) -> String {
        name.to_owned()
    }

    /// Whether the other side knows a prize by its id, so that one which may have arrived can be sent again.
    fn ignores_repeats(&self) -> bool {
        false
    }

    /// Whether it has players, so that a deferred prize most likely waits for its winner.
    fn has_players(&self) -> bool {
        false
    }

    /// Who is there now, and perhaps some words that only look like names. `None` if it will not say.
    fn players(&self, _time: Duration) -> Option<HashSet<PlayerName>> {
        None
    }
}

/// Why a target cannot be used as it is written.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    /// An RCON address is not a host and a port.
    #[error("this is no host and port; write it like 10.0.0.5:25575")]
    Address,
    /// A webhook's address is not one.
    #[error("this is no web address; write it like https://example.org/prizes")]
    Url,
    /// A secret is not the address of a webhook on Discord.
    #[error("its secret is the webhook's address, like https://discord.com/api/webhooks/<id>/<token>")]
    DiscordUrl,
    /// An RCON password would not fit its packet.
    #[error("an RCON password is one line of 1 to 1446 bytes")]
    Password,
    /// A webhook's secret could be guessed, or is not what its prefix says.
    #[error("a webhook's secret has 16 bytes or more, which are in Base64 if it starts with whsec_")]
    Secret,
}
