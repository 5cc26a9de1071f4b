//! Fair dice.

use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::{Rng, RngExt};

/// One group of equal dice: `2d6`, `d20`, or `4d6kh3`. The suffixes `kh`, `kl`, `dh` and `dl` keep or drop
/// that many of the highest or lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    count: u32,
    sides: u32,
    dropped: u32,
    drops_highest: bool,
}

/// Why some text is not [`Dice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// It is not written like dice.
    #[error("dice are written like 2d6, d20 or 4d6kh3")]
    Notation,
    /// There are too many.
    #[error("at most {} dice are rolled at once", Dice::COUNT_MAX)]
    Count,
    /// They have no sides, or too many.
    #[error("a die has from 1 to {} sides", Dice::SIDES_MAX)]
    Sides,
    /// The suffix leaves no die, or keeps more than there are.
    #[error("keep at least one die, and no more than are rolled")]
    Kept,
}

impl Dice {
    /// The most dice in a group.
    pub(crate) const COUNT_MAX: u32 = 1000;
    /// The most sides of a die.
    pub(crate) const SIDES_MAX: u32 = 1_000_000_000;

    /// How many are rolled.
    pub fn count(self) -> u32 {
        self.count
    }

    /// How many sides each has.
    pub fn sides(self) -> u32 {
        self.sides
    }

    /// The totals that can come up.
    pub fn totals(self) -> RangeInclusive<u64> {
        let kept = u64::from(self.count - self.dropped);
        kept..=kept * u64::from(self.sides)
    }

    /// Rolls, and adds up the dice that are kept.
    pub fn roll(self, rng: &mut impl Rng) -> u64 {
        if self.dropped == 0 {
            return self.throw(rng).map(u64::from).sum();
        }
        self.faces(rng).0.into_iter().map(u64::from).sum()
    }

    /// Rolls, and gives the dice that are kept and those that are dropped.
    pub fn faces(self, rng: &mut impl Rng) -> (Vec<u32>, Vec<u32>) {
        let mut faces: Vec<u32> = self.throw(rng).collect();
        faces.sort_unstable();
        if self.drops_highest {
            faces.reverse();
        }
        (faces.split_off(self.dropped as usize), faces)
    }

    fn throw(self, rng: &mut impl Rng) -> impl Iterator<Item = u32> {
        (0..self.count).map(move |_| rng.random_range(1..=self.sides))
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let (count, rest) = text.split_once('d').ok_or(DiceError::Notation)?;
        let (sides, suffix) = rest.split_at(rest.find(['k', 'd']).unwrap_or(rest.len()));
        let (count, sides) = (if count.is_empty() { 1 } else { number(count)? }, number(sides)?);
        let (dropped, drops_highest) = match suffix.split_at_checked(2) {
            None if suffix.is_empty() => (Some(0), false),
            Some((rule @ ("kh" | "kl"), kept)) => (count.checked_sub(number(kept)?), rule == "kl"),
            Some((rule @ ("dh" | "dl"), dropped)) => (Some(number(dropped)?), rule == "dh"),
            _ => return Err(DiceError::Notation),
        };
        if count > Self::COUNT_MAX {
            return Err(DiceError::Count);
        }
        if !(1..=Self::SIDES_MAX).contains(&sides) {
            return Err(DiceError::Sides);
        }
        let dropped =
            dropped.filter(|&dropped| suffix.is_empty() || dropped < count).ok_or(DiceError::Kept)?;
        Ok(Self { count, sides, dropped, drops_highest })
    }
}

/// A number too large to hold is still a number, so that the error names the limit that it breaks.
fn number(digits: &str) -> Result<u32, DiceError> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(DiceError::Notation);
    }
    Ok(digits.parse().unwrap_or(u32::MAX))
}
