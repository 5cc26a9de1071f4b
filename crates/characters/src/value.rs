//! What an input or a field holds.

use std::fmt;

use keyfall_config::{parse_bool, parse_number, quoted};
use serde::{Deserialize, Serialize};

/// The longest text of an input or a field, in characters.
pub(crate) const TEXT_CHARS_MAX: usize = 256;
/// The largest number of a schema or an input, either side of zero. Sums of them cannot overflow.
pub(crate) const NUMBER_MAX: i64 = 1_000_000_000;

/// The value of an input or a field. It displays as a player would write it: `3`, not `3.0`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// A finite number.
    Number(f64),
    /// Text.
    Text(String),
    /// True or false.
    Bool(bool),
}

impl Value {
    /// The number, also where it is written in quotes.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number).filter(|number| number.is_finite()),
            Self::Text(text) => parse_number(text),
            Self::Bool(_) => None,
        }
    }

    /// The number, if it is whole and within a billion of zero.
    pub fn whole(&self) -> Option<i64> {
        self.number().filter(|it| it.fract() == 0.0 && it.abs() <= NUMBER_MAX as f64).map(|it| it as i64)
    }

    pub(crate) fn bool(&self) -> Option<bool> {
        parse_bool(&self.to_string())
    }

    /// What messages call a value of this type.
    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Text(_) => "text",
            Self::Bool(_) => "true or false",
        }
    }

    /// The value for a message, where text stands in quotes.
    pub(crate) fn shown(&self) -> String {
        match self {
            Self::Text(text) => quoted(text),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Adding zero turns -0 into 0.
            Self::Number(number) => (number + 0.0).fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Bool(bool) => bool.fmt(f),
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number as f64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
