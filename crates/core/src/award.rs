//! What winning a reward gives, whoever wrote its crate.

use std::collections::BTreeMap;

use crate::{CrateId, Payout, RewardId, Stack};

/// What one reward pays. Everything that treats one reward unlike another asks this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Award<'a> {
    /// Its unlock, in its own crate.
    Unlock,
    /// This item, every time.
    Token(&'a Stack),
    /// Its unlock and this item. A duplicate gets no item.
    Both(&'a Stack),
    /// Gifts and commands, which are drawn at each win.
    Bundle {
        /// Its unlocks if it pays nothing else, which makes it a duplicate for whoever has them all.
        only_unlocks: &'a [(CrateId, RewardId)],
    },
}

impl<'a> Award<'a> {
    /// Its item, unless that is part of a bundle.
    pub fn token(self) -> Option<&'a Stack> {
        match self {
            Self::Token(token) | Self::Both(token) => Some(token),
            Self::Unlock | Self::Bundle { .. } => None,
        }
    }

    /// The same with another item in place of its [`token`](Self::token), if it has one.
    #[must_use]
    pub fn with_token(self, token: &'a Stack) -> Self {
        match self {
            Self::Token(_) => Self::Token(token),
            Self::Both(_) => Self::Both(token),
            Self::Unlock | Self::Bundle { .. } => self,
        }
    }

    /// Whether it is a [`Bundle`](Self::Bundle).
    pub fn is_bundle(self) -> bool {
        matches!(self, Self::Bundle { .. })
    }

    /// Whether winning it a second time is a duplicate.
    pub fn has_duplicates(self) -> bool {
        self.payout() != Payout::Item
    }

    /// Whether a player's unlocks in other crates decide if it is a duplicate.
    pub fn looks_at_other_crates(self) -> bool {
        matches!(self, Self::Bundle { only_unlocks: [_, ..] })
    }

    pub(crate) fn payout(self) -> Payout {
        match self {
            Self::Unlock => Payout::Unlock,
            Self::Token(_) | Self::Bundle { only_unlocks: [] } => Payout::Item,
            Self::Both(_) | Self::Bundle { .. } => Payout::Both,
        }
    }
}

/// The awards of a catalogue, whose owner chooses between unlocks and items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    /// What the owner chose.
    pub payout: Payout,
    /// The item of each reward that has one. It cannot be a key item.
    pub items: BTreeMap<RewardId, Stack>,
}

impl Tokens {
    /// What a reward pays. One that has no item is unlocked, whatever the owner chose.
    pub fn award(&self, reward: &RewardId) -> Award<'_> {
        match (self.payout, self.items.get(reward)) {
            (Payout::Unlock, _) | (_, None) => Award::Unlock,
            (Payout::Item, Some(token)) => Award::Token(token),
            (Payout::Both, Some(token)) => Award::Both(token),
        }
    }
}
