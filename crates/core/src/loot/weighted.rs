//! One of a list, by weight.

use rand::Rng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;

/// Draws from a plugin's own list.
#[derive(Clone, Copy, Debug)]
pub enum Weighted {}

impl Weighted {
    /// One entry, by its share of the weights above 0. With no such weight, all entries are alike, so only an
    /// empty list gives `None`.
    pub fn pick<'a, T>(list: &'a [T], weight: impl Fn(&T) -> f64, rng: &mut impl Rng) -> Option<&'a T> {
        match draw(&shares(list.iter().map(weight)), rng) {
            Some(index) => list.get(index),
            None => list.choose(rng),
        }
    }
}

/// Each weight's part of the whole. One that is not above 0, or not finite, has none.
pub(super) fn shares(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let weights: Vec<f64> = weights.map(|it| if it.is_finite() && it > 0.0 { it } else { 0.0 }).collect();
    // Measured against the heaviest, they cannot overflow their sum.
    let heaviest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let total: f64 = weights.iter().map(|weight| weight / heaviest).sum();
    weights.iter().map(|weight| if total > 0.0 { weight / heaviest / total } else { 0.0 }).collect()
}

pub(super) fn draw(shares: &[f64], rng: &mut impl Rng) -> Option<usize> {
    WeightedIndex::new(shares).ok().map(|index| index.sample(rng))
}
