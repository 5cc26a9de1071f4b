//! What a crate can drop, and how often.

use std::collections::HashMap;

use rand::Rng;

use crate::{Odds, RewardId, TierId, seeded};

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
/// A draw picks a tier by weight among those that hold something, then one of its rewards by weight.
/// Rewards are addressed by their index in the order given.
#[derive(Clone, Debug)]
pub struct Pool {
    tiers: Vec<TierId>,
    rewards: Vec<Reward>,
    indices: HashMap<RewardId, usize>,
    odds: Odds,
}

#[derive(Clone, Debug)]
struct Reward {
    id: RewardId,
    /// An index into `tiers`, which is past the end only when there are no tiers.
    tier: usize,
}

impl Pool {
    /// A pool in which the rewards of a tier are all alike.
    pub fn new(
        tiers: impl IntoIterator<Item = TierWeight>,
        rewards: impl IntoIterator<Item = (RewardId, TierId)>,
    ) -> Self {
        Self::weighted(tiers, rewards.into_iter().map(|(id, tier)| (id, tier, 1.0)))
    }

    /// A pool in which each reward has a weight within its tier. A reward whose tier is unknown falls into the
    /// first tier, by priority and then id.
    pub fn weighted(
        tiers: impl IntoIterator<Item = TierWeight>,
        rewards: impl IntoIterator<Item = (RewardId, TierId, f64)>,
    ) -> Self {
        let mut tiers: Vec<_> = tiers.into_iter().collect();
        tiers.sort_by(|a, b| (a.priority, &a.id).cmp(&(b.priority, &b.id)));
        let place = |(id, tier, weight)| {
            let tier = tiers.iter().position(|known| known.id == tier).unwrap_or(0);
            (Reward { id, tier }, (tier, weight))
        };
        let (rewards, weights): (Vec<_>, _) = rewards.into_iter().map(place).unzip();

        let mut indices = HashMap::with_capacity(rewards.len());
        for (index, reward) in rewards.iter().enumerate() {
            indices.entry(reward.id.clone()).or_insert(index);
        }
        let odds = Odds::new(tiers.iter().map(|tier| tier.weight), weights);
        Self { tiers: tiers.into_iter().map(|tier| tier.id).collect(), rewards, indices, odds }
    }

    /// The odds for a player to whom no [rule](crate::Rules) applies.
    pub fn odds(&self) -> &Odds {
        &self.odds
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
        self.odds.can_draw()
    }

    /// The reward at `index`.
    pub fn reward(&self, index: usize) -> Option<&RewardId> {
        self.rewards.get(index).map(|reward| &reward.id)
    }

    /// Every reward, in order.
    pub fn rewards(&self) -> impl Iterator<Item = &RewardId> {
        self.rewards.iter().map(|reward| &reward.id)
    }

    /// The index of the first reward with exactly this id.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.indices.get(id).copied()
    }

    /// The tier that the reward at `index` drops from.
    pub fn tier_of(&self, index: usize) -> Option<&TierId> {
        self.tiers.get(self.rewards.get(index)?.tier)
    }

    /// Draws the index of one reward, or `None` when nothing can drop.
    pub fn draw(&self, rng: &mut impl Rng) -> Option<usize> {
        self.odds.draw(rng)
    }

    /// The chance, from 0 to 1, that one draw gives the reward at `index`.
    pub fn probability(&self, index: usize) -> f64 {
        self.odds.probability(index)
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
}
