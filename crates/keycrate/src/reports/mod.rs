//! A crate's odds, and counts of draws beside them, as data. The console, the command line and any page word them.

mod buyers;
mod commands;
mod rarity;

use std::collections::BTreeMap;

use keyfall_core::{LongRun, RewardId, TierId, Wins};

pub use self::buyers::{TierOdds, rules_in_words};
pub(crate) use self::commands::ReportsPlugin;
use crate::Crate;

/// How often one reward drops.
#[derive(Clone, Debug, PartialEq)]
pub struct RewardOdds {
    /// Which reward.
    pub id: RewardId,
    /// The tier that it drops from.
    pub tier: TierId,
    /// Its chance in one draw to which no rule applies, from 0 to 1.
    pub probability: f64,
    /// Its share of many draws, pity included. Without pity it equals `probability`.
    pub long_run: f64,
}

/// The odds of a whole crate.
#[derive(Clone, Debug, PartialEq)]
pub struct OddsReport {
    /// In the catalogue's order.
    pub rewards: Vec<RewardOdds>,
    /// How many draws one opening pays.
    pub prizes: usize,
    /// What stands in for each of these rewards, for a player who is barred from it or has reached their limit.
    pub alternatives: BTreeMap<RewardId, RewardId>,
    /// Whether pity makes the long-run rates differ.
    pub has_pity: bool,
    /// Whether choices, limits, alternatives, or duplicates under pity or `skip`, make some players' odds differ from both.
    pub varies_by_player: bool,
}

impl OddsReport {
    /// From the pool and the rules that the crate's openings use.
    pub fn of(of: &Crate) -> Self {
        let (pool, rules, long_run) = (of.pool(), of.rules(), long_run(of));
        let reward = |index| {
            Some(RewardOdds {
                id: pool.reward(index)?.clone(),
                tier: pool.tier_of(index)?.clone(),
                probability: pool.probability(index),
                long_run: long_run.rate(index),
            })
        };
        let minds_duplicates = long_run.has_pity() || rules.skip_duplicates;
        Self {
            rewards: (0..pool.len()).filter_map(reward).collect(),
            prizes: rules.prizes(),
            alternatives: rules.alternatives.clone(),
            has_pity: long_run.has_pity(),
            varies_by_player: rules.offers.is_some()
                || !rules.alternatives.is_empty()
                || !rules.player_limits.is_empty()
                || !rules.server_limits.is_empty()
                || (minds_duplicates && pool.rewards().any(|reward| of.has_duplicates(reward))),
        }
    }
}

/// A crate's draws over many openings.
pub fn long_run(of: &Crate) -> LongRun<'_> {
    LongRun::new(of.pool(), of.rules().pity_in_draws().as_ref())
}

/// The draws of one tier, beside what the long-run rate expects of them.
#[derive(Clone, Debug, PartialEq)]
pub struct TierLuck {
    /// Which tier.
    pub tier: TierId,
    /// How many draws gave it.
    pub count: u64,
    /// How many would on average.
    pub expected: f64,
}

impl TierLuck {
    /// 1 is average, and 2 twice as many. `None` if none were expected.
    pub fn luck(&self) -> Option<f64> {
        (self.expected > 0.0).then(|| self.count as f64 / self.expected)
    }
}

/// The draws in the ledger, of everyone or of one player, beside the odds.
#[derive(Clone, Debug, PartialEq)]
pub struct Stats {
    /// The odds as they are now.
    pub odds: OddsReport,
    /// How often each of its rewards was drawn.
    pub counts: Vec<u64>,
    /// The draws of rewards that the crate no longer has, which count nowhere else.
    pub retired: u64,
}

impl Stats {
    /// Sorts what a [`Reader`](keyfall_store::Reader) has counted.
    pub fn new(odds: OddsReport, mut wins: Wins) -> Self {
        let counts = odds.rewards.iter().map(|reward| wins.remove(&reward.id).unwrap_or(0)).collect();
        Self { odds, counts, retired: wins.values().sum() }
    }

    /// How many draws there were.
    pub fn draws(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each reward with its count.
    pub fn rewards(&self) -> impl Iterator<Item = (&RewardOdds, u64)> {
        self.odds.rewards.iter().zip(self.counts.iter().copied())
    }

    /// The tiers, likeliest first.
    pub fn tiers(&self) -> Vec<TierLuck> {
        let (draws, mut tiers) = (self.draws() as f64, Vec::<TierLuck>::new());
        for (reward, count) in self.rewards() {
            let expected = reward.long_run * draws;
            match tiers.iter_mut().find(|known| known.tier == reward.tier) {
                Some(tier) => (tier.count, tier.expected) = (tier.count + count, tier.expected + expected),
                None => tiers.push(TierLuck { tier: reward.tier.clone(), count, expected }),
            }
        }
        tiers.sort_by(|a, b| b.expected.total_cmp(&a.expected));
        tiers
    }

    /// How well the counts agree with the long-run rates.
    pub fn fit(&self) -> Fit {
        Fit::of(self.rewards().map(|(reward, count)| (reward.long_run, count)))
    }
}

/// Pearson's test of counts against their chances.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// The statistic.
    pub chi_squared: f64,
    /// About what fair draws give: the degrees of freedom.
    pub fair: usize,
}

impl Fit {
    /// From each outcome's chance and count.
    pub fn of(outcomes: impl Iterator<Item = (f64, u64)>) -> Self {
        let outcomes: Vec<_> = outcomes.collect();
        let draws = outcomes.iter().map(|(_, count)| *count as f64).sum::<f64>();
        let due = outcomes.iter().map(|&(chance, count)| (chance * draws, count as f64));
        let terms: Vec<f64> =
            due.filter(|(due, _)| *due > 0.0).map(|(due, count)| (count - due).powi(2) / due).collect();
        Self { chi_squared: terms.iter().sum(), fair: terms.len().saturating_sub(1) }
    }
}

/// A chance such as `12.5000 %`. One that is not zero never reads as zero.
pub fn percent(probability: f64) -> String {
    match probability * 100.0 {
        tiny if tiny > 0.0 && tiny < 0.001 => format!("{tiny:.2e} %"),
        percent => format!("{percent:.4} %"),
    }
}
