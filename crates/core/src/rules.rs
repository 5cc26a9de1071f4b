//! The optional rules of a crate, and what has to be counted to keep them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{RewardId, TierId, cooldown_left};

/// How often each reward has been won.
pub type Wins = BTreeMap<RewardId, u64>;

/// What a crate does beyond drawing by its odds. The default is nothing.
///
/// A duplicate that is refunded advances no rule, since its key was not spent.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// A tier that never stays away for long.
    pub pity: Option<Pity>,
    /// Extra prizes for the number of openings.
    pub milestones: Vec<Milestone>,
    /// The least time between a player's openings. With one, they open one at a time.
    pub cooldown: Duration,
    /// Whether rewards that would be duplicates are left out of the draw.
    pub skip_duplicates: bool,
    /// The most times that one player wins each of these rewards.
    pub player_limits: Wins,
    /// The most times that each is won by all players together.
    pub server_limits: Wins,
}

/// A guarantee that `within` openings in a row never all miss a tier, as long as it holds something new.
#[derive(Clone, Debug, PartialEq)]
pub struct Pity {
    /// Which tier.
    pub tier: TierId,
    /// In how many openings.
    pub within: u64,
}

/// A reward that is paid beside the prize of an opening. No limit applies to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Milestone {
    /// Which opening, counted from 1.
    pub at: u64,
    /// Whether every multiple of `at` pays it too.
    pub repeats: bool,
    /// One of the crate's rewards.
    pub reward: RewardId,
}

impl Milestone {
    /// The first opening after the `done` ones that pays it.
    pub fn next_after(&self, done: u64) -> Option<u64> {
        let next = done.checked_div(self.at)?.checked_add(1)?.checked_mul(self.at)?;
        (self.repeats || next == self.at).then_some(next)
    }
}

/// What one player has done in one crate. Each part is counted only while its rule is on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// Openings, for the milestones.
    pub openings: u64,
    /// Openings in a row that missed the pity tier.
    pub misses: u64,
    /// When the cooldown began, in milliseconds since 1970. 0 if it never has.
    pub opened_at_ms: u64,
    /// Wins of the rewards that have a limit for each player.
    pub wins: Wins,
}

impl Rules {
    /// How long a player with this progress has yet to wait.
    pub(crate) fn wait(&self, progress: &Progress, now_ms: u64) -> Duration {
        match progress.opened_at_ms {
            0 => Duration::ZERO,
            since_ms => cooldown_left(self.cooldown, since_ms.cast_signed(), now_ms.cast_signed()),
        }
    }
}
