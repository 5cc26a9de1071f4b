//! What the Fortune enchantment does to a drop.

use rand::{Rng, RngExt};

use super::{Multipliers, Tool};

/// The ways in which Fortune can work. `per_level` is what one level adds in the modes that use it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fortune {
    /// It does nothing.
    Off,
    /// As on ores in the game: Fortune III multiplies by 1 with 40 %, and by 2, 3 or 4 with 20 % each.
    #[default]
    Vanilla,
    /// Amounts grow by `per_level` of themselves for each level.
    Linear,
    /// Amounts stay, and the caller raises each line's odds with [`chance`](Self::chance).
    Chance,
}

impl Fortune {
    /// The level on a tool; 0 for a bare hand.
    pub fn level(tool: Option<&Tool>) -> u8 {
        tool.map_or(0, |tool| tool.fortune)
    }

    /// A number of items after Fortune.
    pub fn apply(self, amount: u32, level: u8, per_level: f64, rng: &mut impl Rng) -> u32 {
        Multipliers::scale(amount, self.factor(level, per_level, rng), rng)
    }

    /// The multiplier for what is not counted in items, such as money. In the vanilla mode it is a fresh draw.
    pub fn factor(self, level: u8, per_level: f64, rng: &mut impl Rng) -> f64 {
        match self {
            _ if level == 0 => 1.0,
            Self::Off | Self::Chance => 1.0,
            Self::Vanilla => rng.random_range(0..=u32::from(level) + 1).max(1).into(),
            Self::Linear => 1.0 + f64::from(level) * per_level.max(0.0),
        }
    }

    /// A percentage after Fortune, up to 100: with 0.2 for each level, Fortune III raises 0.5 to 0.8.
    pub fn chance(percent: f64, level: u8, per_level: f64) -> f64 {
        if percent > 0.0 && level > 0 && per_level > 0.0 {
            (percent * (1.0 + f64::from(level) * per_level)).min(100.0)
        } else {
            percent
        }
    }

    /// A copy of a tool for a place that allows less: Fortune up to `max`, if there is one, and Silk Touch only
    /// with `silk_touch`.
    pub fn limit(tool: &Tool, max: Option<u8>, silk_touch: bool) -> Tool {
        let fortune = tool.fortune.min(max.unwrap_or(u8::MAX));
        Tool { fortune, silk_touch: tool.silk_touch && silk_touch, ..tool.clone() }
    }
}

/// Everything that raises one player's drops, for [`LootTable::roll_drops`](super::LootTable::roll_drops).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boost {
    /// How Fortune works.
    pub mode: Fortune,
    /// The level of Fortune.
    pub level: u8,
    /// What one level adds, in the modes that use it.
    pub per_level: f64,
    /// What the amounts of items are multiplied by.
    pub items: f64,
    /// What money is multiplied by.
    pub money: f64,
}

impl Default for Boost {
    fn default() -> Self {
        Self { mode: Fortune::default(), level: 0, per_level: 0.0, items: 1.0, money: 1.0 }
    }
}
