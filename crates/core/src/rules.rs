//! The optional rules of a crate, and what has to be counted to keep them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Keys, Money, Price, RewardId, TierId, cooldown_left};

/// How often each reward has been won.
pub type Wins = BTreeMap<RewardId, u64>;

/// What a crate does beyond drawing by its odds. The default is nothing.
///
/// A duplicate whose whole cost is refunded advances no rule, since nothing was spent.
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
    /// What one opening costs.
    pub cost: Cost,
    /// The money that a duplicate pays back, beside the keys of its [`Order`](crate::Order).
    pub refund_money: Option<Price>,
    /// With this, an opening makes an offer, from which the player keeps one reward.
    pub offers: Option<Offers>,
    /// How many prizes one opening pays beyond its first, each by a draw of its own. Not for a crate with offers.
    pub extra_prizes: u8,
    /// What is paid in place of each of these rewards to a player who is barred from it, or has reached their limit.
    /// No bar or limit applies to a reward that is paid so.
    pub alternatives: BTreeMap<RewardId, RewardId>,
}

/// The price of one opening.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// The crate's own keys, which may be none.
    pub keys: Keys,
    /// Money as well.
    pub money: Option<Price>,
}

impl Default for Cost {
    fn default() -> Self {
        Self { keys: 1.into(), money: None }
    }
}

impl Cost {
    /// What this many openings cost. A sum too large for any account is the most that there can be.
    #[must_use]
    pub fn times(&self, count: u8) -> Self {
        let times = |Price { amount, currency }: &Price| Price {
            amount: Money::from_hundredths(amount.hundredths().saturating_mul(count.into()))
                .unwrap_or(Money::MAX),
            currency: currency.clone(),
        };
        let keys = Keys::new(self.keys.get().saturating_mul(count.into())).unwrap_or(Keys::MAX);
        Self { keys, money: self.money.as_ref().map(times) }
    }
}

/// How a crate lets its player choose. Each reward of an offer is a draw of its own, by the player's odds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offers {
    /// How many rewards one offer holds.
    pub choices: u8,
    /// How often the player may have the whole offer drawn again.
    pub rerolls: u8,
    /// What that costs each time.
    pub reroll_price: Option<Price>,
}

impl Offers {
    /// The chance that a reward with this chance in one draw is offered at least once, if every reroll is used.
    pub fn chance_to_see(&self, chance: f64) -> f64 {
        let draws = f64::from(self.choices) * (1.0 + f64::from(self.rerolls));
        -(draws * (-chance).ln_1p()).exp_m1()
    }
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
    /// Draws in a row that missed the pity tier.
    pub misses: u64,
    /// When the cooldown began, in milliseconds since 1970. 0 if it never has.
    pub opened_at_ms: u64,
    /// Wins of the rewards that have a limit for each player.
    pub wins: Wins,
}

impl Rules {
    /// How many prizes one opening pays.
    pub fn prizes(&self) -> usize {
        1 + usize::from(self.extra_prizes)
    }

    /// The pity, with `within` counted in draws. Any run of that many openings is a run of this many draws.
    pub fn pity_in_draws(&self) -> Option<Pity> {
        let Pity { tier, within } = self.pity.clone()?;
        Some(Pity { tier, within: within.saturating_mul(self.prizes() as u64) })
    }

    /// How long a player with this progress has yet to wait.
    pub(crate) fn wait(&self, progress: &Progress, now_ms: u64) -> Duration {
        match progress.opened_at_ms {
            0 => Duration::ZERO,
            since_ms => cooldown_left(self.cooldown, since_ms.cast_signed(), now_ms.cast_signed()),
        }
    }
}
