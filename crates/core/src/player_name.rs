//! The name a player logs in with.

use std::fmt;
use std::str::FromStr;

use crate::IdError;

const NAME_CHARS_MAX: usize = 16;

/// A player's name: 1 to 16 of `A-Z`, `a-z`, `0-9` and `_`, after one leading dot for a Bedrock player.
///
/// It keeps its case, and `==` minds it. The store is what matches names ignoring case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerName(Box<str>);

impl PlayerName {
    /// The name as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PlayerName {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        let bare = text.strip_prefix('.').unwrap_or(text);
        if let Some(bad) = bare.chars().find(|&c| !c.is_ascii_alphanumeric() && c != '_') {
            return Err(IdError::Forbidden(bad));
        }
        match bare.len() {
            0 => Err(IdError::Empty),
            1..=NAME_CHARS_MAX => Ok(Self(text.into())),
            _ => Err(IdError::TooLong { max: NAME_CHARS_MAX }),
        }
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
