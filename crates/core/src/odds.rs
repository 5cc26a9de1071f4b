//! The draw itself: a tier by weight, then one of its rewards by weight.

use std::collections::BTreeMap;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};

/// How often each reward of a [`Pool`](crate::Pool) drops, by its index there.
#[derive(Clone, Debug)]
pub struct Odds {
    tiers: Vec<Tier>,
    /// Each reward's tier and weight.
    rewards: Vec<(usize, f64)>,
    /// Picks from `tiers`; `None` when nothing can drop.
    picker: Option<WeightedIndex<f64>>,
    /// The reward that a draw of each of these gives instead.
    stand_ins: BTreeMap<usize, usize>,
    /// The chance that each reward gains by standing in.
    gained: BTreeMap<usize, f64>,
}

#[derive(Clone, Debug)]
struct Tier {
    /// As it was given, and 0 once the tier holds nothing that can drop.
    weight: f64,
    members: Vec<usize>,
    total: f64,
    /// Picks from `members`; `None` when they are all alike.
    picker: Option<WeightedIndex<f64>>,
}

impl Odds {
    /// A weight that is negative or not finite counts as 0.
    pub(crate) fn new(tier_weights: impl Iterator<Item = f64>, mut rewards: Vec<(usize, f64)>) -> Self {
        let empty = |weight| Tier { weight, members: Vec::new(), total: 0.0, picker: None };
        let mut tiers: Vec<Tier> = tier_weights.map(empty).collect();
        normalise(rewards.iter_mut().map(|(_, weight)| weight));
        for (index, &(tier, weight)) in rewards.iter().enumerate() {
            if let Some(tier) = tiers.get_mut(tier).filter(|_| weight > 0.0) {
                tier.members.push(index);
                tier.total += weight;
            }
        }
        for tier in &mut tiers {
            let weights = || tier.members.iter().map(|&member| rewards[member].1);
            match weights().next() {
                None => tier.weight = 0.0,
                Some(first) if weights().all(|weight| weight == first) => {}
                Some(_) => tier.picker = WeightedIndex::new(weights()).ok(),
            }
        }
        normalise(tiers.iter_mut().map(|tier| &mut tier.weight));
        let picker = WeightedIndex::new(tiers.iter().map(|tier| tier.weight)).ok();
        Self { tiers, rewards, picker, stand_ins: BTreeMap::new(), gained: BTreeMap::new() }
    }

    /// These odds without the rewards that `keep` refuses. The weight of such a reward goes to the others of its
    /// tier, in proportion, and that of an emptied tier to the other tiers.
    pub fn among(&self, keep: impl Fn(usize) -> bool) -> Self {
        let rewards = self.rewards.iter().enumerate();
        let kept = rewards.map(|(index, &(tier, weight))| (tier, if keep(index) { weight } else { 0.0 }));
        Self::new(self.tiers.iter().map(|tier| tier.weight), kept.collect())
    }

    /// These odds, with the whole chance of the first reward of each pair going to the second.
    pub(crate) fn replacing(mut self, pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        for (drawn, paid) in pairs {
            *self.gained.entry(paid).or_default() += self.by_weight(drawn);
            self.stand_ins.insert(drawn, paid);
        }
        self
    }

    /// Whether any reward can drop.
    pub(crate) fn can_draw(&self) -> bool {
        self.picker.is_some()
    }

    /// Draws the index of one reward, or `None` when nothing can drop.
    pub fn draw(&self, rng: &mut impl Rng) -> Option<usize> {
        let tier = self.tiers.get(self.picker.as_ref()?.sample(rng))?;
        // A tier with a weight has members, so the range is never empty.
        let member = match &tier.picker {
            Some(picker) => picker.sample(rng),
            None => rng.random_range(0..tier.members.len()),
        };
        tier.members.get(member).map(|drawn| *self.stand_ins.get(drawn).unwrap_or(drawn))
    }

    /// The chance, from 0 to 1, that one draw gives the reward at `index`.
    pub fn probability(&self, index: usize) -> f64 {
        let own = if self.stand_ins.contains_key(&index) { 0.0 } else { self.by_weight(index) };
        own + self.gained.get(&index).unwrap_or(&0.0)
    }

    fn by_weight(&self, index: usize) -> f64 {
        let Some((&(tier, weight), picker)) = self.rewards.get(index).zip(self.picker.as_ref()) else {
            return 0.0;
        };
        match self.tiers.get(tier) {
            Some(tier) if weight > 0.0 => tier.weight * weight / (picker.total_weight() * tier.total),
            _ => 0.0,
        }
    }

    /// How many draws it takes, on average, to have drawn every reward that can drop.
    pub fn draws_to_collect(&self) -> f64 {
        const STEP: f64 = 0.01;
        let chances: Vec<f64> =
            (0..self.rewards.len()).map(|index| self.probability(index)).filter(|p| *p > 0.0).collect();
        let Some(rarest) = chances.iter().copied().reduce(f64::min) else { return 0.0 };
        // The integral over all time of the chance that something is still missing, on a logarithmic scale.
        let missing = |time: f64| 1.0 - chances.iter().map(|p| -(-p * time).exp_m1()).product::<f64>();
        let (from, to) = (-20.0, 50_f64.ln() - rarest.ln());
        let times = (0..=((to - from) / STEP) as u32).map(|step| (from + f64::from(step) * STEP).exp());
        times.map(|time| missing(time) * time * STEP).sum()
    }
}

/// Zeroes the weights that cannot count, and scales the rest so that their sum cannot overflow.
fn normalise<'a>(weights: impl Iterator<Item = &'a mut f64>) {
    let mut weights: Vec<&mut f64> = weights.collect();
    let counts = |weight: f64| weight.is_finite() && weight > 0.0;
    let heaviest = weights.iter().map(|weight| **weight).filter(|weight| counts(*weight)).fold(0.0, f64::max);
    // Dividing by a power of two is exact, so weights of 60 in 100 still give odds of exactly 0.6.
    let scale = 2f64.powi(heaviest.log2().clamp(-1000.0, 1000.0) as i32);
    for weight in &mut weights {
        **weight = if counts(**weight) { **weight / scale } else { 0.0 };
    }
}
