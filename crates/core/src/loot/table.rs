//! A table, and the two readings of its weights.

use std::fmt;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::weighted::{draw, shares};
use super::{Boost, Fortune, ItemSpec, LineError, Loot, LootEntry, Multipliers};

/// Lines of loot. `roll` tests each alone, with its weight as a percentage; `pick` draws exactly one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LootTable {
    /// The lines, in written order.
    pub entries: Vec<LootEntry>,
}

impl FromIterator<LootEntry> for LootTable {
    fn from_iter<I: IntoIterator<Item = LootEntry>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect() }
    }
}

impl LootTable {
    /// Reads config lines. One that cannot be read is skipped and reported; a blank one is only skipped.
    pub fn parse_all<'a>(
        lines: impl IntoIterator<Item = &'a str>,
        mut report: impl FnMut(&'a str, LineError),
    ) -> Self {
        let written = lines.into_iter().filter(|line| !line.trim().is_empty());
        written.filter_map(|line| line.parse().map_err(|problem| report(line, problem)).ok()).collect()
    }

    /// What fills a chest: the items of [`roll_entries`](Self::roll_entries) with a line forced, shuffled.
    /// Commands and money are left out after the draw, so the result can still be empty.
    pub fn roll(&self, rng: &mut impl Rng) -> Vec<(&ItemSpec, u32)> {
        self.roll_items(true, rng)
    }

    /// As [`roll`](Self::roll), with the choice of whether a line is forced.
    pub fn roll_items(&self, force_one: bool, rng: &mut impl Rng) -> Vec<(&ItemSpec, u32)> {
        let entries = self.roll_entries(force_one, rng);
        let mut items: Vec<_> = entries.into_iter().filter_map(|entry| entry.draw_item(rng)).collect();
        items.shuffle(rng);
        items
    }

    /// The lines that hit, in written order. If none does, `force_one` takes any line, all alike.
    pub fn roll_entries(&self, force_one: bool, rng: &mut impl Rng) -> Vec<&LootEntry> {
        let mut hits: Vec<_> = self.entries.iter().filter(|entry| hits(entry.weight, rng)).collect();
        if force_one && hits.is_empty() {
            hits.extend(self.entries.choose(rng));
        }
        hits
    }

    /// What a broken block drops: a roll that forces nothing, with the amounts and odds that `boost` gives.
    pub fn roll_drops(&self, boost: &Boost, rng: &mut impl Rng) -> Vec<(&LootEntry, u32)> {
        let Boost { mode, level, per_level, items, money } = *boost;
        let luck = if mode == Fortune::Chance { level } else { 0 };
        let mut drops = Vec::new();
        for entry in &self.entries {
            if !hits(Fortune::chance(entry.weight, luck, per_level), rng) {
                continue;
            }
            let fortune = mode.factor(level, per_level, rng);
            let amount = match entry.loot {
                Loot::Item(_) => Multipliers::scale(entry.amount_of(rng), fortune * items, rng),
                Loot::Money(_) => Multipliers::scale(entry.amount_of(rng), fortune * money, rng),
                Loot::Command(_) => 1,
            };
            drops.extend((amount > 0).then_some((entry, amount)));
        }
        drops
    }

    /// The item of [`pick_entry`](Self::pick_entry), if that line is an item.
    pub fn pick(&self, rng: &mut impl Rng) -> Option<(&ItemSpec, u32)> {
        self.pick_entry(rng)?.draw_item(rng)
    }

    /// One line, by its share of the weights. `None` if no weight is above 0.
    pub fn pick_entry(&self, rng: &mut impl Rng) -> Option<&LootEntry> {
        self.entries.get(draw(&self.pick_chances(), rng)?)
    }

    /// For each line, the chance from 0 to 1 that [`roll_entries`](Self::roll_entries) returns it.
    pub fn roll_chances(&self, force_one: bool) -> Vec<f64> {
        let own = || self.entries.iter().map(|entry| probability(entry.weight));
        let no_hit: f64 = own().map(|chance| 1.0 - chance).product();
        let forced = if force_one { no_hit / self.entries.len() as f64 } else { 0.0 };
        own().map(|chance| chance + forced).collect()
    }

    /// For each line, the chance from 0 to 1 that [`pick_entry`](Self::pick_entry) returns it.
    pub fn pick_chances(&self) -> Vec<f64> {
        shares(self.entries.iter().map(|entry| entry.weight))
    }
}

fn probability(percent: f64) -> f64 {
    if percent > 0.0 { (percent / 100.0).min(1.0) } else { 0.0 }
}

fn hits(percent: f64, rng: &mut impl Rng) -> bool {
    rng.random_bool(probability(percent))
}

/// Displays a chance from 0 to 1 as a percentage without its sign, to two decimals. More are shown where two
/// would make a possible thing read 0, or an uncertain one 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percent(pub f64);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = self.0.clamp(0.0, 1.0) * 100.0;
        let margin = percent.min(100.0 - percent);
        let decimals = if margin > 0.0 { (1.0 - margin.log10().floor()).max(2.0) as usize } else { 2 };
        f.pad(format!("{percent:.decimals$}").trim_end_matches('0').trim_end_matches('.'))
    }
}
