//! Reads a node as text, a number or one of a few words.

use std::ops::RangeInclusive;

use super::{Node, duration};
use crate::spelling::look_up;
use crate::suggest;

impl Node<'_> {
    /// The value as it is written: `1.10` stays `1.10`.
    pub fn string(&self) -> Option<String> {
        self.scalar("text").map(str::to_owned)
    }

    /// `true`, `yes`, `on` or `1`, or their opposites.
    pub fn bool(&self) -> Option<bool> {
        self.parsed("true or false", parse_bool)
    }

    /// A whole number.
    pub fn integer(&self) -> Option<i64> {
        self.parsed("a whole number", parse_integer)
    }

    /// A whole number; one outside `range` is an error.
    pub fn integer_in(&self, range: RangeInclusive<i64>) -> Option<i64> {
        let expected = format!("a whole number {}", describe(&range));
        self.parsed(&expected, |text| parse_integer(text).filter(|number| range.contains(number)))
    }

    /// A whole number; one outside `range` gives a warning and the nearest end of the range.
    pub fn integer_clamped(&self, range: RangeInclusive<i64>) -> Option<i64> {
        let number = self.integer()?;
        let clamped = number.max(*range.start()).min(*range.end());
        if clamped != number {
            self.warn(format!(
                "{} must be {}; {number} is read as {clamped}",
                self.subject(),
                describe(&range)
            ));
        }
        Some(clamped)
    }

    /// A finite number.
    pub fn number(&self) -> Option<f64> {
        self.parsed("a number such as 2 or 0.5", parse_number)
    }

    /// A time that is not negative: a number of seconds, or a duration such as `1m30s`.
    pub fn seconds(&self) -> Option<f64> {
        self.duration(1.0)
    }

    /// The value paired with the word that is written, in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.scalar("one word")?;
        let chosen = look_up(word, choices);
        if chosen.is_none() {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            self.mismatch(&format!("one of {}", names.join(", ")), &suggest(word, names));
        }
        chosen
    }

    /// A time in ticks, where a bare number counts in `unit` seconds. A time above zero is at least one tick.
    pub(crate) fn ticks(&self, unit: f64) -> Option<u32> {
        let seconds = self.duration(unit)?;
        let ticks = (seconds / duration::TICK).round().min(f64::from(i32::MAX)) as u32;
        Some(ticks.max(u32::from(seconds > 0.0)))
    }

    /// A number for a packet; one outside `range` gives a warning and the nearest end of the range.
    pub(crate) fn float_clamped(&self, range: RangeInclusive<f32>) -> Option<f32> {
        let number = self.number()? as f32;
        let (min, max) = range.into_inner();
        let clamped = number.clamp(min, max);
        if clamped != number {
            self.warn(format!("{} must be from {min} to {max}; it is read as {clamped}", self.subject()));
        }
        Some(clamped)
    }

    fn duration(&self, unit: f64) -> Option<f64> {
        self.parsed("a time such as 5, 2.5s or 1m30s", |text| duration::parse(text, unit))
    }

    fn parsed<T>(&self, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.scalar(expected)?;
        let value = parse(text);
        if value.is_none() {
            let has_comma = text.contains(',') && parse_number(&text.replace(',', "")).is_some();
            let advice =
                if has_comma { "; write decimals with a point, and thousands with no comma" } else { "" };
            self.mismatch(expected, advice);
        }
        value
    }
}

fn describe(range: &RangeInclusive<i64>) -> String {
    match (range.start(), range.end()) {
        (min, &i64::MAX) => format!("at least {min}"),
        (min, max) => format!("from {min} to {max}"),
    }
}

/// Reads a word inside a longer text as [`Node::bool`] would.
pub fn parse_bool(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

pub(crate) fn parse_integer(text: &str) -> Option<i64> {
    let text = text.trim().replace('_', "");
    // Tools write `5.0` for 5, but `1.000` is a thousand in half of Europe.
    text.strip_suffix(".0").unwrap_or(&text).parse().ok()
}

/// Reads a word inside a longer text as [`Node::number`] would.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|number: &f64| number.is_finite())
}
