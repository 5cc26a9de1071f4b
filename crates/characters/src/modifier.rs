//! Numbers that come from the content a character holds.

use std::ops::RangeInclusive;

use crate::input::nearest;

/// A number that the entries of effect lists feed, and that rules read like a field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifier {
    /// Its key under `modifiers`.
    pub(crate) id: String,
    /// The name that players see, and that content targets.
    pub label: String,
    /// How contributions combine.
    pub(crate) stack: Stack,
    /// The range of one contribution.
    pub(crate) each: RangeInclusive<i64>,
    /// The range of the result.
    pub(crate) total: RangeInclusive<i64>,
    /// The fields it is meant to feed; only a note for people.
    pub(crate) applies_to: Vec<String>,
    /// When it is meant to count; only a note for people.
    pub(crate) applies_when: Option<String>,
}

/// How the contributions to a [`Modifier`] combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stack {
    /// They are added up.
    Sum,
    /// The largest counts.
    Max,
}

impl Modifier {
    /// The value that these contributions give. Each lies in `each`, or its preset would not have loaded.
    pub(crate) fn value(&self, amounts: impl Iterator<Item = i64>) -> i64 {
        let stacked = match self.stack {
            Stack::Sum => amounts.sum(),
            Stack::Max => amounts.max().unwrap_or(0),
        };
        nearest(stacked, &self.total)
    }
}
