//! The name a player logs in with.

use std::fmt;
use std::str::FromStr;

use crate::IdError;

const NAME_CHARS_MAX: usize = 16;
/// What may mark a Bedrock player's name. Names go into other servers' commands, so nothing here starts a
/// selector, a placeholder or a colour.
const SIGNS: [char; 6] = ['.', '*', '+', '-', '!', '~'];

/// A player's name: 1 to 16 of `A-Z`, `a-z`, `0-9` and `_`. A Bedrock player's may follow one of `. * + - ! ~`.
///
/// A sign is never a name by itself, so no name is a wildcard. It keeps its case, and `==` minds it. The store
/// is what matches names ignoring case.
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
        let bare = text.strip_prefix(SIGNS).unwrap_or(text);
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

/// What Floodgate puts before a Bedrock player's gamertag: anything that can begin a [`PlayerName`], or nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BedrockPrefix(Box<str>);

impl BedrockPrefix {
    /// The prefix as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether someone can have this name on a network with this prefix.
    pub fn allows(&self, name: &PlayerName) -> bool {
        !name.0.starts_with(SIGNS) || (!self.0.is_empty() && name.0.starts_with(&*self.0))
    }

    /// What follows the prefix in a name that has it.
    pub fn gamertag_of<'a>(&self, name: &'a PlayerName) -> Option<&'a str> {
        name.0.strip_prefix(&*self.0).filter(|rest| !self.0.is_empty() && !rest.is_empty())
    }

    /// The name that Floodgate makes of a gamertag: prefixed, cut to 16 characters, with `_` for each space.
    pub fn name_of(&self, gamertag: &str) -> Result<PlayerName, IdError> {
        let name: String = self.0.chars().chain(gamertag.chars()).take(NAME_CHARS_MAX).collect();
        name.replace(' ', "_").parse()
    }
}

impl Default for BedrockPrefix {
    fn default() -> Self {
        Self(".".into())
    }
}

impl FromStr for BedrockPrefix {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        format!("{text}a").parse::<PlayerName>()?;
        Ok(Self(text.into()))
    }
}
