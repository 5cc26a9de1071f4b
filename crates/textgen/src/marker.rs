//! The compiled form of a line: text, and markers whose names are already looked up.

use crate::filter::Filter;
use crate::roll::{Roll, RollError, is_whole};

/// A template, a row of a table, or an option of an inline choice.
pub(crate) type Row = Box<[Piece]>;

#[derive(Debug)]
pub(crate) enum Piece {
    Text(Box<str>),
    Marker(Box<Marker>),
    Built(Box<Built>),
}

#[derive(Debug)]
pub(crate) struct Marker {
    pub(crate) origin: Origin,
    pub(crate) modifier: Modifier,
    pub(crate) target: Target,
    pub(crate) filters: Box<[Filter]>,
}

/// A marker with markers in its name, modifier or filters. It can only be read once those are drawn.
#[derive(Debug)]
pub(crate) struct Built {
    pub(crate) origin: Origin,
    pub(crate) modifier: Option<Row>,
    pub(crate) target: BuiltTarget,
    pub(crate) filters: Box<[Row]>,
}

#[derive(Debug)]
pub(crate) enum BuiltTarget {
    Known(Target),
    Name(Row),
}

/// Where a marker is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) file: usize,
    pub(crate) line: usize,
}

#[derive(Debug)]
pub(crate) enum Target {
    /// The number of a template or table.
    Section(usize),
    Roll(Roll),
    /// Never empty.
    Choice(Box<[Row]>),
}

/// How many times a marker draws.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Modifier {
    Once,
    Times(u32),
    Rolled(Roll),
    Chance { hits: u64, out_of: u64 },
}

impl Modifier {
    /// Nothing when the text is no modifier.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, RollError>> {
        if let Some(roll) = Roll::parse(text) {
            return Some(roll.map(Self::Rolled));
        }
        if let Some(times) = text.strip_prefix('x') {
            return Self::times(times).map(Ok);
        }
        let (hits, out_of) = text.strip_suffix('%').map(|hits| (hits, "100")).or(text.split_once('/'))?;
        Some(Ok(Self::Chance { hits: whole(hits)?, out_of: whole(out_of).filter(|&out_of| out_of > 0)? }))
    }

    pub(crate) fn times(digits: &str) -> Option<Self> {
        whole(digits).map(|times| Self::Times(times.try_into().unwrap_or(u32::MAX)))
    }
}

fn whole(digits: &str) -> Option<u64> {
    is_whole(digits).then(|| digits.parse().unwrap_or(u64::MAX))
}
