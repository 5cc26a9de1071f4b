//! The config line: `MATERIAL MIN MAX WEIGHT [TIER]`, and its forms for money and commands.

use std::fmt;
use std::str::FromStr;

use super::{Loot, LootEntry};
use crate::{Currency, IdError, command_line};

/// Why a line, or a part of one, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// There are fewer than four parts.
    #[error("write it as MATERIAL MIN MAX WEIGHT, like DIAMOND 1 3 25")]
    TooShort,
    /// A command line lacks its weight or its command.
    #[error("write it as COMMAND WEIGHT /command, like COMMAND 25 /say hello")]
    Command,
    /// This is no amount.
    #[error("an amount must be a whole number from 1 to {max}, not {0:?}", max = u32::MAX)]
    Amount(String),
    /// The most is less than the least.
    #[error("its MAX is below its MIN")]
    Backwards,
    /// This is no weight.
    #[error("its weight must be a number above 0, such as 25 or 0.5, not {0:?}")]
    Weight(String),
    /// This stands before a colon, and means nothing.
    #[error("the prefix {0:?} is none of POTION, SPLASH, LINGERING, TIPPED, MONEY and item")]
    Prefix(String),
    /// There is no such potion.
    #[error("the game has no potion {0:?}")]
    Potion(String),
    /// The braces do not close, or follow something other than a material.
    #[error("data goes after a plain material, in braces that close, like BOW{{Damage:3}}")]
    Data,
    /// What follows `bytes:` is damaged.
    #[error("what follows `bytes:` is not Base64")]
    Base64,
    /// What follows `MONEY:` is no id.
    #[error("its currency is no id: {0}")]
    Currency(IdError),
    /// Stored JSON is wrong in this way.
    #[error("{0}")]
    Stored(String),
}

impl FromStr for LootEntry {
    type Err = LineError;

    fn from_str(line: &str) -> Result<Self, LineError> {
        let (what, rest) = split_item(line.trim())?;
        if what.eq_ignore_ascii_case("command") {
            // The slash may be left out where `[console]` shows that the command begins.
            let start =
                [" /", " [console]"].iter().filter_map(|mark| rest.to_ascii_lowercase().find(mark)).min();
            let (numbers, command) = rest.split_at(start.ok_or(LineError::Command)?);
            let command = command.strip_prefix(" /").unwrap_or(command);
            let (weight, tier) =
                split_word(numbers).filter(|_| !command.trim().is_empty()).ok_or(LineError::Command)?;
            let loot = Loot::Command(command.trim().to_owned());
            return Ok(Self { tier: read_tier(tier), ..Self::new(loot, 1, 1, Self::parse_weight(weight)?) });
        }

        let (min, rest) = split_word(rest).ok_or(LineError::TooShort)?;
        let (max, rest) = split_word(rest).ok_or(LineError::TooShort)?;
        let (weight, tier) = split_word(rest).ok_or(LineError::TooShort)?;
        let ((min, max), weight) = (Self::parse_amounts(min, max)?, Self::parse_weight(weight)?);
        let (prefix, currency) = what.split_once(':').unwrap_or((what, ""));
        let loot = if prefix.eq_ignore_ascii_case("money") {
            Loot::Money(read_currency(currency)?)
        } else {
            Loot::Item(what.parse()?)
        };
        Ok(Self { tier: read_tier(tier), ..Self::new(loot, min, max, weight) })
    }
}

impl LootEntry {
    /// Reads the least and the most as a config line holds them: whole numbers from 1, in that order.
    #[doc(hidden)]
    pub fn parse_amounts(min: &str, max: &str) -> Result<(u32, u32), LineError> {
        let (min, max) = (read_amount(min)?, read_amount(max)?);
        if min <= max { Ok((min, max)) } else { Err(LineError::Backwards) }
    }

    /// Reads a weight as a config line holds it: a number above 0.
    #[doc(hidden)]
    pub fn parse_weight(text: &str) -> Result<f64, LineError> {
        let weight = text.trim().trim_end_matches('%').parse::<f64>().ok();
        weight.filter(|it| it.is_finite() && *it > 0.0).ok_or_else(|| LineError::Weight(text.to_owned()))
    }
}

impl fmt::Display for LootEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { min, max, weight, .. } = self;
        let tier = self.tier.as_ref().map(|tier| format!(" {tier}")).unwrap_or_default();
        match &self.loot {
            Loot::Item(item) => write!(f, "{item} {min} {max} {weight}{tier}"),
            Loot::Money(currency) => write!(f, "MONEY:{currency} {min} {max} {weight}{tier}"),
            // A word of the tier must not be taken for the start of the command.
            Loot::Command(command) => write!(f, "COMMAND {weight}{} /{command}", tier.replace(" /", " ")),
        }
    }
}

fn split_item(line: &str) -> Result<(&str, &str), LineError> {
    command_line::split_item(line).ok_or(LineError::Data)
}

fn split_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    (!text.is_empty()).then(|| text.split_once(char::is_whitespace).unwrap_or((text, "")))
}

fn read_amount(text: &str) -> Result<u32, LineError> {
    text.parse().ok().filter(|&amount| amount > 0).ok_or_else(|| LineError::Amount(text.to_owned()))
}

fn read_tier(text: &str) -> Option<String> {
    Some(text.trim().to_uppercase()).filter(|tier| !tier.is_empty())
}

pub(super) fn read_currency(text: &str) -> Result<Currency, LineError> {
    if text.trim().is_empty() { Ok(Currency::default()) } else { text.parse().map_err(LineError::Currency) }
}
