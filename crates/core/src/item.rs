//! What can lie in a slot.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{CrateId, RewardId};

const STACK_MAX: u8 = 64;

/// One kind of item. Two items stack when they are equal. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Item {
    /// A crate key. Its look is drawn from the config, and is never stored.
    Key {
        /// The crate that it opens.
        crate_id: CrateId,
        /// The batch that it is counted in.
        batch: BatchId,
    },
    /// Anything else.
    Thing(Arc<Thing>),
}

impl Item {
    /// An item that is not a key. `max_stack` is brought within 1 to 64.
    #[doc(hidden)]
    pub fn thing(material: &str, max_stack: u8, data: Vec<u8>) -> Self {
        let max_stack = max_stack.clamp(1, STACK_MAX);
        Self::Thing(Arc::new(Thing { material: material.to_owned(), max_stack, data, counted: None }))
    }

    /// The same item, counted by the ledger as a reward. A key is counted in its batch already.
    #[must_use]
    #[doc(hidden)]
    pub fn counted_as(mut self, counted: Counted) -> Self {
        if let Self::Thing(thing) = &mut self {
            Arc::make_mut(thing).counted = Some(counted);
        }
        self
    }

    /// The reward that the ledger counts it as, if any.
    pub fn counted(&self) -> Option<&Counted> {
        match self {
            Self::Key { .. } => None,
            Self::Thing(thing) => thing.counted.as_ref(),
        }
    }

    /// Whether the ledger has to explain every one that exists.
    #[doc(hidden)]
    pub fn is_audited(&self) -> bool {
        matches!(self, Self::Key { .. }) || self.counted().is_some()
    }

    /// How many fit in one slot, from 1 to 64.
    pub fn max_stack(&self) -> u8 {
        match self {
            Self::Key { .. } => STACK_MAX,
            Self::Thing(thing) => thing.max_stack.clamp(1, STACK_MAX),
        }
    }
}

/// An item that is stored as it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thing {
    /// Its id, such as `diamond_helmet`.
    pub material: String,
    /// How many fit in one slot.
    pub(crate) max_stack: u8,
    /// Its NBT, which is only ever compared; empty for none.
    #[serde(default, with = "base64_text", skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub data: Vec<u8>,
    /// The reward that the ledger counts it as, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub counted: Option<Counted>,
}

impl Thing {
    /// The most bytes of data on an item that is conjured or given. Every snapshot carries them.
    pub const DATA_MAX: usize = 32 * 1024;
}

/// A reward whose items are counted one by one, so that the audit can prove that none was copied or lost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Counted {
    /// The crate that it comes from.
    pub crate_id: CrateId,
    /// Which of its rewards.
    pub reward: RewardId,
}

impl fmt::Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.crate_id, self.reward)
    }
}

/// Some of one item.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stack {
    /// What it is.
    pub item: Item,
    /// How many there are.
    pub count: u8,
}

impl Stack {
    /// As much of `count` as one slot can show.
    pub fn shown(item: &Item, count: u32) -> Self {
        Self { item: item.clone(), count: count.clamp(1, item.max_stack().into()) as u8 }
    }
}

/// Names a batch of key items: 64 random bits, written as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BatchId(u64);

/// Why some text is not a [`BatchId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a batch id is 16 hex digits")]
#[non_exhaustive]
pub struct BatchIdError;

impl From<u64> for BatchId {
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl FromStr for BatchId {
    type Err = BatchIdError;

    fn from_str(text: &str) -> Result<Self, BatchIdError> {
        let is_hex = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u64::from_str_radix(text, 16).ok().filter(|_| is_hex).map(Self).ok_or(BatchIdError)
    }
}

impl fmt::Display for BatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for BatchId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for BatchId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

mod base64_text {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
