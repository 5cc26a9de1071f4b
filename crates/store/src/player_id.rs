//! How a command names a player.

use std::fmt;
use std::str::FromStr;

use keyfall_core::{IdError, PlayerName};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A player's name in any case, or their UUID with or without dashes. No name is long enough to be a UUID.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum PlayerId {
    /// Whoever has this name.
    Name(PlayerName),
    /// This account, whether or not it has joined.
    Uuid(Uuid),
}

impl FromStr for PlayerId {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        match text.parse() {
            Ok(uuid) => Ok(Self::Uuid(uuid)),
            Err(_) => text.parse().map(Self::Name),
        }
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Uuid(uuid) => uuid.fmt(f),
        }
    }
}

impl From<PlayerName> for PlayerId {
    fn from(name: PlayerName) -> Self {
        Self::Name(name)
    }
}

impl From<Uuid> for PlayerId {
    fn from(uuid: Uuid) -> Self {
        Self::Uuid(uuid)
    }
}

impl From<PlayerId> for String {
    fn from(player: PlayerId) -> Self {
        player.to_string()
    }
}

impl TryFrom<String> for PlayerId {
    type Error = IdError;

    fn try_from(text: String) -> Result<Self, IdError> {
        text.parse()
    }
}
