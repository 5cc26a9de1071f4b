//! What a crate can drop, and how often.

use std::collections::HashMap;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};

use crate::{RewardId, TierId, seeded};

/// The part of a tier that the draw needs.
#[derive(Clone, Debug, PartialEq)]
pub struct TierWeight {
    /// The id that rewards name as their tier.
    pub id: TierId,
    /// How often the tier drops, relative to the others. Negative or not finite counts as 0.
    pub weight: f64,
    /// Where the tier sorts; the lowest is first.
    pub priority: i64,
}

/// The rewards of a crate with their odds.
///
/// A draw picks a tier by weight among those that hold something, then one of its rewards with equal chance.
/// Rewards are addressed by their index in the order given.
#[derive(Clone, Debug)]
pub struct Pool {
    tiers: Vec<Tier>,
    rewards: Vec<Reward>,
    indices: HashMap<RewardId, usize>,
    /// Picks from `tiers`; `None` when no tier can drop.
    picker: Option<WeightedIndex<f64>>,
}

#[derive(Clone, Debug)]
struct Tier {
    id: TierId,
    weight: f64,
    members: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Reward {
    id: RewardId,
    /// An index into `tiers`, which is past the end only when there are no tiers.
    tier: usize,
}

impl Pool {
    /// Builds a pool. A reward whose tier is unknown falls into the first tier, by priority and then id.
    pub fn new(
        tiers: impl IntoIterator<Item = TierWeight>,
        rewards: impl IntoIterator<Item = (RewardId, TierId)>,
    ) -> Self {
        let mut tiers: Vec<_> = tiers.into_iter().collect();
        tiers.sort_by(|a, b| (a.priority, &a.id).cmp(&(b.priority, &b.id)));
        let mut tiers: Vec<_> = tiers
            .into_iter()
            .map(|tier| Tier { id: tier.id, weight: tier.weight, members: Vec::new() })
            .collect();

        let rewards: Vec<_> = rewards
            .into_iter()
            .map(|(id, tier)| Reward {
                id,
                tier: tiers.iter().position(|known| known.id == tier).unwrap_or(0),
            })
            .collect();

        let mut indices = HashMap::with_capacity(rewards.len());
        for (index, reward) in rewards.iter().enumerate() {
            indices.entry(reward.id.clone()).or_insert(index);
            if let Some(tier) = tiers.get_mut(reward.tier) {
                tier.members.push(index);
            }
        }

        normalise_weights(&mut tiers);
        let picker = WeightedIndex::new(tiers.iter().map(|tier| tier.weight)).ok();
        Self { tiers, rewards, indices, picker }
    }

    /// How many rewards there are, including those that cannot drop.
    pub fn len(&self) -> usize {
        self.rewards.len()
    }

    /// Whether there are no rewards at all.
    pub fn is_empty(&self) -> bool {
        self.rewards.is_empty()
    }

    /// Whether any reward can drop.
    pub fn can_draw(&self) -> bool {
        self.picker.is_some()
    }

    /// The reward at `index`.
    pub fn reward(&self, index: usize) -> Option<&RewardId> {
        self.rewards.get(index).map(|reward| &reward.id)
    }

    /// The index of the first reward with exactly this id.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.indices.get(id).copied()
    }

    /// The tier that the reward at `index` drops from.
    pub fn tier_of(&self, index: usize) -> Option<&TierId> {
        self.tier_holding(index).map(|tier| &tier.id)
    }

    /// Draws the index of one reward, or `None` when nothing can drop.
    pub fn draw(&self, rng: &mut impl Rng) -> Option<usize> {
        let members = &self.tiers.get(self.picker.as_ref()?.sample(rng))?.members;
        // A tier with a weight has members, so the range is never empty.
        members.get(rng.random_range(0..members.len())).copied()
    }

    /// The chance, from 0 to 1, that one draw gives the reward at `index`.
    pub fn probability(&self, index: usize) -> f64 {
        match (&self.picker, self.tier_holding(index)) {
            (Some(picker), Some(tier)) => tier.weight / (picker.total_weight() * tier.members.len() as f64),
            _ => 0.0,
        }
    }

    /// Draws `n` times and counts the results by index.
    pub fn simulate(&self, n: u64, seed: u64) -> Vec<u64> {
        let mut rng = seeded(seed);
        let mut counts = vec![0; self.len()];
        for index in (0..n).map_while(|_| self.draw(&mut rng)) {
            counts[index] += 1;
        }
        counts
    }

    fn tier_holding(&self, index: usize) -> Option<&Tier> {
        self.tiers.get(self.rewards.get(index)?.tier)
    }
}

/// Zeroes the weights that cannot count, and scales the rest so that their sum cannot overflow.
fn normalise_weights(tiers: &mut [Tier]) {
    let counts = |tier: &Tier| tier.weight.is_finite() && tier.weight > 0.0 && !tier.members.is_empty();
    let heaviest = tiers.iter().filter(|tier| counts(tier)).map(|tier| tier.weight).fold(0.0, f64::max);
    // Dividing by a power of two is exact, so weights of 60 in 100 still give odds of exactly 0.6.
    let scale = 2f64.powi(heaviest.log2().clamp(-1000.0, 1000.0) as i32);
    for tier in tiers {
        tier.weight = if counts(tier) { tier.weight / scale } else { 0.0 };
    }
}
