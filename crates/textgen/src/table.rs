//! Rows, and the pick of one by its weight.

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};

use crate::marker::Row;

/// A table, or a template as a table of one row. Never empty.
#[derive(Debug)]
pub(crate) struct Table {
    rows: Box<[Row]>,
    /// Only when the weights differ.
    picker: Option<WeightedIndex<f64>>,
}

impl Table {
    pub(crate) fn of_one(row: Row) -> Self {
        Self { rows: [row].into(), picker: None }
    }

    /// Nothing when no row has a positive weight.
    pub(crate) fn new(rows: impl Iterator<Item = (f64, Row)>) -> Option<Self> {
        let (weights, rows): (Vec<f64>, Vec<Row>) = rows.filter(|(weight, _)| *weight > 0.0).unzip();
        let first = weights.first()?;
        let is_even = weights.iter().all(|weight| weight == first);
        let picker = if is_even { None } else { Some(WeightedIndex::new(&weights).ok()?) };
        Some(Self { rows: rows.into(), picker })
    }

    pub(crate) fn pick(&self, rng: &mut impl Rng) -> &Row {
        match &self.picker {
            Some(picker) => &self.rows[picker.sample(rng)],
            None => pick_evenly(&self.rows, rng),
        }
    }
}

pub(crate) fn pick_evenly<'a>(rows: &'a [Row], rng: &mut impl Rng) -> &'a Row {
    match rows {
        [only] => only,
        _ => &rows[rng.random_range(0..rows.len())],
    }
}

/// The weight that a row opens with, and its text.
pub(crate) fn split_weight(row: &str) -> (f64, &str) {
    let (number, rest) = row.split_at(row.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(0));
    match (number.parse(), rest.strip_prefix(',')) {
        (Ok(weight), Some(text)) => (weight, text.trim_start()),
        _ => (1.0, row),
    }
}
