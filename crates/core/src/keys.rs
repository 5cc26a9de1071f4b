//! An amount of keys.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

/// An amount of keys, from none to [`Keys::MAX`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Keys(u32);

impl Keys {
    /// No keys.
    pub const ZERO: Self = Self(0);

    /// The most keys that one balance holds. It fits the 32-bit column that other tools read.
    pub const MAX: Self = Self(1_000_000_000);

    /// That many keys, or `None` above [`Keys::MAX`].
    pub const fn new(count: u32) -> Option<Self> {
        if count <= Self::MAX.0 { Some(Self(count)) } else { None }
    }

    /// The amount as a number.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The sum, or `None` above [`Keys::MAX`].
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).and_then(Self::new)
    }

    /// The difference, or `None` below zero.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    /// The difference, or no keys below zero.
    #[must_use]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl From<u8> for Keys {
    fn from(count: u8) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = u32::deserialize(deserializer)?;
        Self::new(count)
            .ok_or_else(|| de::Error::custom(format_args!("{count} keys is over the limit of {}", Self::MAX)))
    }
}
