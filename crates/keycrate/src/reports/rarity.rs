//! How unusual one player's luck is.

use super::{Stats, TierLuck};

impl Stats {
    /// The share of players who, in as many draws, are at least this far from the average on the same side of it.
    /// `None` where pity or other rules make one draw depend on another.
    pub fn share_like(&self, tier: &TierLuck) -> Option<f64> {
        let (draws, is_independent) = (self.draws(), !self.odds.has_pity && !self.odds.varies_by_player);
        let chance = tier.expected / draws as f64;
        (is_independent && chance > 0.0 && chance < 1.0).then(|| match tier.count as f64 <= tier.expected {
            true => at_most(tier.count, draws, chance),
            false => at_most(draws - tier.count, draws, 1.0 - chance),
        })
    }
}

/// The binomial distribution, in logarithms because its first terms may be too small for a float.
fn at_most(count: u64, draws: u64, chance: f64) -> f64 {
    let (odds, mut term) = ((chance / (1.0 - chance)).ln(), draws as f64 * (-chance).ln_1p());
    let mut sum = term.exp();
    for hits in 0..count {
        term += odds + ((draws - hits) as f64 / (hits + 1) as f64).ln();
        sum += term.exp();
    }
    sum.min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_of_so_few_is_binomial() {
        assert!((at_most(0, 20, 0.05) - 0.95_f64.powi(20)).abs() < 1e-12);
        assert!((at_most(2, 4, 0.5) - 11.0 / 16.0).abs() < 1e-12);
        assert!((at_most(50_000, 100_001, 0.5) - 0.5).abs() < 1e-6);
    }
}
