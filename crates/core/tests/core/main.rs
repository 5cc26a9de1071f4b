//! The rules of a crate, as a player or an owner would see them.

#![cfg(test)]

mod clicks;
mod dice;
mod drops;
mod ids;
mod inventories;
mod long_run;
mod loot;
mod money;
mod odds;
mod openings;
mod profit;
mod reels;
mod rules;

use keyfall_core::{Pool, TierWeight};
use proptest::test_runner::{Config, RngSeed};

/// A pool from `(tier, weight, how many rewards)`, in order of priority. Rewards are named `<tier><n>`.
fn pool(tiers: &[(&str, f64, usize)]) -> Pool {
    let weights = tiers.iter().zip(0..).map(|(&(id, weight, _), priority)| tier(id, weight, priority));
    let rewards = tiers.iter().flat_map(|&(id, _, size)| {
        (0..size).map(move |n| (format!("{id}{n}").parse().unwrap(), id.parse().unwrap()))
    });
    Pool::new(weights, rewards)
}

fn tier(id: &str, weight: f64, priority: i64) -> TierWeight {
    TierWeight { id: id.parse().unwrap(), weight, priority }
}

const EMOTES: [(&str, f64, usize); 4] =
    [("common", 60.0, 20), ("rare", 25.0, 22), ("epic", 12.0, 19), ("legendary", 3.0, 7)];

/// The same cases on every run.
fn repeatable() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
