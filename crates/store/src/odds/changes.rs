//! What a buyer is told of a crate, and how two states of that differ.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

/// In each list of one revision. One weight can move the chance of every prize of a crate.
const LISTED_MAX: usize = 100;
/// Summing in another order, or a trip through JSON, moves a chance by less than this share of itself.
const ROUNDING: f64 = 1e-9;

/// A crate's odds, in plain text. The order of its lists means nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// The tiers that can be drawn.
    pub tiers: Vec<Chance>,
    /// The prizes that can be drawn.
    pub prizes: Vec<Chance>,
    /// A sentence for each rule.
    pub rules: Vec<String>,
}

/// The chance of a tier or a prize.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    /// What it is recognised by under another name.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// For a prize, the name of its tier.
    pub tier: Option<String>,
    /// In one draw, from 0 to 1.
    pub chance: f64,
}

/// What became of a tier or a prize.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shift {
    /// It can now be drawn.
    Added(Chance),
    /// It no longer can.
    Removed(Chance),
    /// Its chance, name or tier went from the first to the second.
    Changed(Chance, Chance),
}

/// How odds differ from those before them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OddsChanges {
    /// The largest first.
    pub tiers: Vec<Shift>,
    /// The largest first.
    pub prizes: Vec<Shift>,
    /// The rules that no longer hold.
    pub old_rules: Vec<String>,
    /// Those that now do.
    pub new_rules: Vec<String>,
    /// How many more there were than the lists hold.
    pub unlisted: usize,
}

impl OddsChanges {
    pub(super) fn between(before: &Odds, after: &Odds) -> Self {
        let mut unlisted = 0;
        Self {
            tiers: cut(shifts(&before.tiers, &after.tiers), &mut unlisted),
            prizes: cut(shifts(&before.prizes, &after.prizes), &mut unlisted),
            old_rules: cut(missing(&before.rules, &after.rules), &mut unlisted),
            new_rules: cut(missing(&after.rules, &before.rules), &mut unlisted),
            unlisted,
        }
    }

    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Chance {
    /// Whether the two are as likely as each other.
    pub fn is_as_likely_as(&self, other: &Self) -> bool {
        (self.chance - other.chance).abs() <= self.chance * ROUNDING
    }
}

impl Shift {
    /// By the ratio of the chances, since halving a rare prize's matters more than a point off a common one's.
    fn size(&self) -> f64 {
        match self {
            Self::Added(_) | Self::Removed(_) => f64::INFINITY,
            Self::Changed(before, after) => (after.chance / before.chance).ln().abs(),
        }
    }
}

fn shifts(before: &[Chance], after: &[Chance]) -> Vec<Shift> {
    let mut unmatched: HashMap<&str, &Chance> = before.iter().map(|old| (old.id.as_str(), old)).collect();
    let mut shifts = Vec::new();
    for new in after {
        match unmatched.remove(new.id.as_str()) {
            None => shifts.push(Shift::Added(new.clone())),
            Some(old) if old.is_as_likely_as(new) && old.name == new.name && old.tier == new.tier => {}
            Some(old) => shifts.push(Shift::Changed(old.clone(), new.clone())),
        }
    }
    let removed = before.iter().filter(|old| unmatched.contains_key(old.id.as_str()));
    shifts.extend(removed.cloned().map(Shift::Removed));
    shifts.sort_by(|a, b| b.size().total_cmp(&a.size()));
    shifts
}

fn missing(rules: &[String], from: &[String]) -> Vec<String> {
    let from: HashSet<&String> = from.iter().collect();
    rules.iter().filter(|rule| !from.contains(rule)).cloned().collect()
}

fn cut<T>(mut list: Vec<T>, unlisted: &mut usize) -> Vec<T> {
    *unlisted += list.len().saturating_sub(LISTED_MAX);
    list.truncate(LISTED_MAX);
    list
}
