//! How often each reward drops over many openings, once pity is counted.

use crate::{Odds, Pity, Pool, seeded};

/// A crate's draws for a player to whom every prize is new, and whom no limit or permission keeps from any.
///
/// Those others depend on what the player has, so no one rate could describe them.
#[derive(Clone, Debug)]
pub struct LongRun<'a> {
    pool: &'a Pool,
    /// `None` without pity, and if nothing in its tier can drop.
    guarantee: Option<Guarantee>,
}

#[derive(Clone, Debug)]
struct Guarantee {
    within: u64,
    /// The odds of a draw that pity decides.
    odds: Odds,
    /// The chance that an ordinary draw gives the tier.
    chance: f64,
}

impl<'a> LongRun<'a> {
    /// Those of a pool under its crate's pity, if it has any.
    pub fn new(pool: &'a Pool, pity: Option<&Pity>) -> Self {
        let guarantee = pity.map(|pity| {
            let is_of_tier = |index| pool.tier_of(index) == Some(&pity.tier);
            let chance =
                (0..pool.len()).filter(|&index| is_of_tier(index)).map(|index| pool.probability(index));
            Guarantee {
                within: pity.within.max(1),
                odds: pool.odds().among(is_of_tier),
                chance: chance.sum::<f64>().min(1.0),
            }
        });
        Self { pool, guarantee: guarantee.filter(|guarantee| guarantee.odds.can_draw()) }
    }

    /// Whether pity can ever decide a draw.
    pub fn has_pity(&self) -> bool {
        self.guarantee.is_some()
    }

    /// The exact share, from 0 to 1, of all draws that give the reward at `index`.
    pub fn rate(&self, index: usize) -> f64 {
        let ordinary = self.pool.probability(index);
        let Some(guarantee) = &self.guarantee else { return ordinary };
        let forced = guarantee.share_of_draws();
        (1.0 - forced) * ordinary + forced * guarantee.odds.probability(index)
    }

    /// Has one player draw `n` times in a row, and counts the results by index.
    pub fn simulate(&self, n: u64, seed: u64) -> Vec<u64> {
        let Some(guarantee) = &self.guarantee else { return self.pool.simulate(n, seed) };
        let (mut rng, mut counts, mut misses) = (seeded(seed), vec![0; self.pool.len()], 0);
        let is_hit: Vec<bool> =
            (0..self.pool.len()).map(|index| guarantee.odds.probability(index) > 0.0).collect();
        for _ in 0..n {
            let odds = if misses + 1 >= guarantee.within { &guarantee.odds } else { self.pool.odds() };
            let Some(index) = odds.draw(&mut rng) else { break };
            counts[index] += 1;
            misses = if is_hit[index] { 0 } else { misses + 1 };
        }
        counts
    }
}

impl Guarantee {
    /// The share of all draws that pity decides.
    ///
    /// With `q` the chance of a miss, a run from one hit to the next has `(1 - q^within) / (1 - q)` draws on average,
    /// and ends in such a draw with the chance `q^(within - 1)`.
    fn share_of_draws(&self) -> f64 {
        if self.within == 1 || self.chance == 0.0 {
            return (self.within as f64).recip();
        }
        // Logarithms keep a tiny chance from being lost in `1 - chance`.
        let (miss, within) = ((-self.chance).ln_1p(), self.within as f64);
        let draws_in_a_run = -(miss * within).exp_m1() / self.chance;
        (miss * (within - 1.0)).exp() / draws_in_a_run
    }
}
