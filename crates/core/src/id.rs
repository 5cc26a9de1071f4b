//! Ids of crates, rewards, tiers and currencies, checked once where they are parsed.

use std::borrow::Borrow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const ID_CHARS_MAX: usize = 64;

/// Why some text is not an id or a player name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IdError {
    /// There is nothing but whitespace.
    #[error("it cannot be empty")]
    Empty,
    /// There are too many characters.
    #[error("it cannot be longer than {max} characters")]
    TooLong {
        /// The most characters allowed.
        max: usize,
    },
    /// This character is not allowed.
    #[error("it cannot contain {0:?}")]
    Forbidden(char),
}

fn normalise(text: &str, forbidden: &[char]) -> Result<Arc<str>, IdError> {
    let id = text.trim().to_lowercase();
    if id.is_empty() {
        return Err(IdError::Empty);
    }
    if let Some(bad) = id.chars().find(|c| c.is_whitespace() || c.is_control() || forbidden.contains(c)) {
        return Err(IdError::Forbidden(bad));
    }
    if id.chars().count() > ID_CHARS_MAX {
        return Err(IdError::TooLong { max: ID_CHARS_MAX });
    }
    Ok(id.into())
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, forbids $forbidden:expr) => {
        $(#[$doc])*
        ///
        /// Parsing trims and lower-cases. An id has 1 to 64 characters, and no comma, whitespace or control
        /// character. Cloning is cheap.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Arc<str>);

        impl $name {
            /// The id as text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = IdError;

            fn from_str(text: &str) -> Result<Self, IdError> {
                normalise(text, &$forbidden).map(Self)
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.0)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(|why| de::Error::custom(format_args!("{text:?} is not an id: {why}")))
            }
        }
    };
}

id! {
    /// Names a crate, such as `emotes`. It holds no colon.
    CrateId, forbids [',', ':']
}

id! {
    /// Names a reward within its crate, such as `wave` or `pattern:coast`.
    RewardId, forbids [',']
}

id! {
    /// Names a tier within its crate, such as `legendary`. It holds no colon.
    TierId, forbids [',', ':']
}

id! {
    /// Names a currency, such as `gems`. It holds no colon, and the default is `coins`.
    Currency, forbids [',', ':']
}

impl Default for Currency {
    fn default() -> Self {
        Self("coins".into())
    }
}
