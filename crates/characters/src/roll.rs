//! Scores that the server rolls, and its record of them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use keyfall_core::Dice;
use rand::Rng;
use serde::{Deserialize, Serialize};

/// The server's record: for each pool's id, one roll for each of its inputs.
pub type Rolls = BTreeMap<String, Vec<Rolled>>;

/// One rolled score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rolled {
    /// The score, after bonus and multiplier.
    pub total: i64,
    /// The dice that count.
    #[serde(default)]
    pub dice: Vec<u32>,
    /// The dice that do not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<u32>,
}

/// The `roll` method: each score is (dice + bonus) × multiplier.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// The dice as they are written, such as `4d6dl1`.
    pub notation: String,
    /// Added to the dice.
    pub(crate) bonus: i64,
    /// Applied after the bonus.
    pub(crate) multiplier: i64,
    pub(crate) dice: Dice,
    pub(crate) count: usize,
}

impl Roll {
    /// Rolls every score of the pool. Keep the result in [`Rolls`] under the pool's id; a reroll replaces it.
    pub fn roll(&self, rng: &mut impl Rng) -> Vec<Rolled> {
        let one = |_| {
            let (dice, dropped) = self.dice.faces(rng);
            Rolled { total: self.score(dice.iter().copied().map(u64::from).sum()), dice, dropped }
        };
        (0..self.count).map(one).collect()
    }

    /// From the lowest score to the highest.
    pub fn totals(&self) -> RangeInclusive<i64> {
        let (low, high) = self.dice.totals().into_inner();
        self.score(low)..=self.score(high)
    }

    pub(crate) fn can_give(&self, total: i64) -> bool {
        self.totals().contains(&total) && total % self.multiplier == 0
    }

    fn score(&self, dice: u64) -> i64 {
        (dice.cast_signed() + self.bonus) * self.multiplier
    }
}
