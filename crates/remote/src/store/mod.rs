//! Fetches the commands that Tebex and CraftingStore keep for a server.
//!
//! A command is acknowledged only once the [`Hub`] has it on disk, so a crash or a lost acknowledgement makes the store
//! list it again, and the hub knows it by its id. No cause of a failure holds the secret or any text of the store's.

mod api;
mod command;
mod craftingstore;
mod tebex;

use std::time::Duration;

use keyfall_core::BedrockPrefix;

pub use self::api::{Address, SettingsError};
pub use self::command::Command;
pub use self::craftingstore::CraftingStore;
pub use self::tebex::Tebex;

/// One store.
pub trait Store: Send + Sync {
    /// Asks for the commands that wait, gives them to the hub, and acknowledges them. It blocks.
    fn poll(&self, hub: &mut dyn Hub) -> Polled;
}

/// What a poll needs of the server.
pub trait Hub {
    /// Commits commands, of which some may be known. An error says why it could not.
    fn take(&mut self, commands: Vec<Command>) -> Result<(), String>;

    /// Notes how long the store wants to be left alone, in case the server dies before this poll ends.
    fn pause(&mut self, pause: Duration);

    /// Whether a player of this name is on the hub.
    fn is_online(&self, name: &str) -> bool;

    /// Whether players' UUIDs are Mojang's.
    fn is_in_online_mode(&self) -> bool;

    /// What stands before a Bedrock player's name.
    fn bedrock_prefix(&self) -> &BedrockPrefix;
}

/// How a poll ended.
#[derive(Debug, PartialEq, Eq)]
pub struct Polled {
    /// How long to wait before the next.
    pub pause: Duration,
    /// Its first failure, in words for the owner.
    pub result: Result<(), String>,
}

/// Why a step of a poll failed.
struct Trouble {
    cause: String,
    /// Set if the store must not be asked anything for this long.
    pause: Option<Duration>,
}

impl From<String> for Trouble {
    fn from(cause: String) -> Self {
        Self { cause, pause: None }
    }
}

impl Polled {
    fn new(result: Result<(), Trouble>, usual_pause: Duration) -> Self {
        let asked = result.as_ref().err().and_then(|trouble| trouble.pause);
        Self {
            pause: usual_pause.max(asked.unwrap_or_default()),
            result: result.map_err(|trouble| trouble.cause),
        }
    }
}
