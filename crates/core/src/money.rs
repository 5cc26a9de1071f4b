//! Amounts of money, and prices.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::Currency;

const DECIMALS: usize = 2;
const HUNDRED: u64 = 100;

/// Each suffix, with the zeros that it stands for.
const SUFFIXES: [(char, usize); 5] = [('k', 3), ('m', 6), ('b', 9), ('t', 12), ('q', 15)];

/// An exact amount with two decimals, from nothing to [`Money::MAX`]. It is serialised in hundredths.
///
/// It parses from `500`, `12.5`, `1_500`, `1,500` and `1.5k` (also `m`, `b` and `t`). Nothing is ever rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Money(u64);

/// Why some text is not an amount of money.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoneyError {
    /// It is not written as a number.
    #[error("it must be a number such as 500, 12.50 or 1.5k")]
    Unreadable,
    /// It has a minus sign.
    #[error("it cannot be negative")]
    Negative,
    /// It has more decimals than are kept. That includes `1.000`, which many write for a thousand.
    #[error("it cannot have more than two decimals")]
    TooPrecise,
    /// It is above [`Money::MAX`].
    #[error("it cannot be more than {}", Money::MAX)]
    TooLarge,
}

impl Money {
    /// No money.
    pub const ZERO: Self = Self(0);

    /// The most that one balance holds: a million millions.
    pub const MAX: Self = Self(1_000_000_000_000 * HUNDRED);

    /// That many hundredths, or `None` above [`Money::MAX`].
    pub const fn from_hundredths(hundredths: u64) -> Option<Self> {
        if hundredths <= Self::MAX.0 { Some(Self(hundredths)) } else { None }
    }

    /// The amount in hundredths.
    pub const fn hundredths(self) -> u64 {
        self.0
    }

    /// The sum, or `None` above [`Money::MAX`].
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).and_then(Self::from_hundredths)
    }

    /// The difference, or `None` below zero.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    /// The difference, or no money below zero.
    #[must_use]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl From<u32> for Money {
    fn from(whole: u32) -> Self {
        Self(u64::from(whole) * HUNDRED)
    }
}

impl FromStr for Money {
    type Err = MoneyError;

    fn from_str(text: &str) -> Result<Self, MoneyError> {
        let text = text.trim().to_ascii_lowercase().replace('_', "");
        let (is_negative, text) = text.strip_prefix('-').map_or((false, &*text), |rest| (true, rest));
        let suffixed = SUFFIXES.iter().find_map(|&(suffix, zeros)| Some((text.strip_suffix(suffix)?, zeros)));
        let (number, zeros) = suffixed.unwrap_or((text, 0));
        let number = without_groups(number);
        let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));

        let is_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let places = DECIMALS + zeros;
        if !is_digits || (whole.is_empty() && fraction.is_empty()) {
            Err(MoneyError::Unreadable)
        } else if is_negative {
            Err(MoneyError::Negative)
        } else if fraction.len() > places {
            Err(MoneyError::TooPrecise)
        } else {
            let hundredths = format!("{whole}{fraction:0<places$}").parse().ok();
            hundredths.and_then(Self::from_hundredths).ok_or(MoneyError::TooLarge)
        }
    }
}

/// Drops the commas of a whole number that is grouped in threes. Any other comma stays, and is refused.
fn without_groups(number: &str) -> String {
    let mut groups = number.split(',');
    let starts_well = groups.next().is_some_and(|it| (1..=3).contains(&it.len()) && !it.starts_with('0'));
    let is_grouped = starts_well && !number.contains('.') && groups.all(|group| group.len() == 3);
    if is_grouped { number.replace(',', "") } else { number.to_owned() }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / HUNDRED, self.0 % HUNDRED) {
            (whole, 0) => whole.fmt(f),
            (whole, hundredths) => f.pad_integral(true, "", &format!("{whole}.{hundredths:02}")),
        }
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_hundredths(u64::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom(MoneyError::TooLarge))
    }
}

/// An amount in a currency. It displays as `12.50 coins`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Price {
    /// How much.
    pub amount: Money,
    /// Of what.
    pub currency: Currency,
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.amount, self.currency)
    }
}
