//! The odds that CrazyCrates really paid.

use keyfall_config::{Node, quoted};

use super::section::Section;
use crate::crates::notes::Notes;

/// What a prize without a `Chance` had, from 2020 to early 2024.
pub(crate) const DEFAULT_CHANCE: f64 = 100.0;
const TIERS_MAX: usize = 64;
const WEIGHT_MAX: f64 = 1e15;
/// With this many, the integral in [`among_passed`] is right to 12 digits.
const PANELS: u32 = 512;
/// Three-point Gauss-Legendre quadrature on the unit interval: each node, and its weight.
const NODES: [(f64, f64); 3] = [(0.112_701_665_379_258_3, 5.0), (0.5, 8.0), (0.887_298_334_620_741_7, 5.0)];

/// The numbers of the prizes of a crate, or of its tiers.
enum Numbers {
    /// `Weight`, since version 3.8.2.
    Weights(Vec<f64>),
    /// `Chance` over `MaxRange`: the chance that each passes a trial of its own.
    Trials(Vec<f64>),
}

impl Numbers {
    /// The plugin's migrator leaves the old keys in place, so one `Weight` makes it a new file.
    fn read(entries: &[Node<'_>], default_chance: f64) -> Self {
        if entries.iter().any(|entry| entry.get("Weight").exists()) {
            Self::Weights(entries.iter().map(weight).collect())
        } else {
            Self::Trials(entries.iter().map(|entry| trial(entry, default_chance)).collect())
        }
    }

    /// The chance of each prize in a draw among those that take part.
    fn draw_prize(&self, takes_part: impl Fn(usize) -> bool) -> Vec<f64> {
        let (Self::Weights(numbers) | Self::Trials(numbers)) = self;
        let numbers: Vec<_> = numbers
            .iter()
            .enumerate()
            .map(|(at, &number)| if takes_part(at) { number } else { 0.0 })
            .collect();
        shares(&if matches!(self, Self::Trials(_)) { among_passed(&numbers) } else { numbers })
    }

    fn draw_tier(&self) -> Vec<f64> {
        match self {
            Self::Weights(weights) => shares(weights),
            Self::Trials(trials) => shares(&first_to_pass(trials)),
        }
    }
}

fn weight(entry: &Node<'_>) -> f64 {
    let weight = entry.get("Weight").number().filter(|weight| *weight > 0.0).unwrap_or_default();
    if weight > WEIGHT_MAX {
        entry.get("Weight").error(format!("a weight is {WEIGHT_MAX} at most"));
    }
    weight.min(WEIGHT_MAX)
}

/// The plugin reads both as integers, so 0.5 is 0.
fn trial(entry: &Node<'_>, default: f64) -> f64 {
    let chance = entry.get("Chance").number().unwrap_or(default).trunc();
    let range = entry.get("MaxRange").number().unwrap_or(100.0).trunc();
    if range < 1.0 {
        entry.get("MaxRange").error("\"MaxRange\" must be at least 1");
    }
    if chance > 0.0 { (chance / range.max(1.0)).min(1.0) } else { 0.0 }
}

/// The chance of each prize in one draw, and weights that give the same.
pub(crate) fn read(
    of: &Section<'_>,
    kind: &str,
    prizes: &[Node<'_>],
    notes: &mut Notes,
) -> (Vec<f64>, Vec<f64>) {
    let numbers = Numbers::read(prizes, DEFAULT_CHANCE);
    let chances = if matches!(kind, "cosmic" | "casino") && !of.peek("Tiers").entries().is_empty() {
        through_tiers(of, kind, prizes, &numbers, notes)
    } else if let Numbers::Weights(weights) = numbers {
        return (shares(&weights), weights);
    } else {
        numbers.draw_prize(|_| true)
    };
    // Twelve digits of a percentage are exact enough, and can still be read.
    let percent = |share: f64| format!("{:.11e}", share * 100.0).parse().unwrap_or_default();
    let weights = shares(&chances).into_iter().map(percent).collect();
    (chances, weights)
}

fn through_tiers(
    of: &Section<'_>,
    kind: &str,
    prizes: &[Node<'_>],
    numbers: &Numbers,
    notes: &mut Notes,
) -> Vec<f64> {
    let (ids, tiers): (Vec<_>, Vec<_>) = of.take("Tiers").entries().into_iter().take(TIERS_MAX + 1).unzip();
    if ids.len() > TIERS_MAX {
        of.take("Tiers").error(format!("a crate has {TIERS_MAX} tiers at most"));
    }
    notes.add("the tiers and their looks are left out; each prize keeps its chance over all tiers");
    let by_rows = if kind == "casino" { casino_rows(&of.take("random"), &ids, notes) } else { None };
    let lists: Vec<Vec<String>> = prizes
        .iter()
        .map(|prize| prize.get("Tiers").items().iter().filter_map(Node::string).collect())
        .collect();

    let mut chances = vec![0.0; prizes.len()];
    for (id, share) in ids.iter().zip(by_rows.unwrap_or_else(|| Numbers::read(&tiers, 0.0).draw_tier())) {
        let inside = numbers.draw_prize(|at| lists[at].iter().any(|tier| tier.eq_ignore_ascii_case(id)));
        if share > 0.0 && inside.iter().all(|chance| *chance == 0.0) {
            notes.add(format_args!(
                "the tier {} had nothing to win; its share goes to the prizes",
                quoted(id)
            ));
        }
        chances.iter_mut().zip(inside).for_each(|(chance, inside)| *chance += share * inside);
    }
    chances
}

/// A casino crate that has `random` ignores its tiers' numbers: it names a tier for each row, or picks evenly.
fn casino_rows(random: &Node<'_>, ids: &[String], notes: &mut Notes) -> Option<Vec<f64>> {
    if random.get("toggle").bool()? {
        notes.add("random.toggle is on, so all tiers were equally likely");
        return Some(shares(&vec![1.0; ids.len()]));
    }
    let rows: Vec<_> = random.get("types").entries().iter().filter_map(|(_, tier)| tier.string()).collect();
    let count = |id: &String| rows.iter().filter(|row| row.eq_ignore_ascii_case(id)).count() as f64;
    (!rows.is_empty()).then(|| {
        notes.ask("each row had a fixed tier; now each of the three prizes has the mean odds of the rows");
        shares(&ids.iter().map(count).collect::<Vec<_>>())
    })
}

/// Each number's part of the sum, or zeros if that is zero.
fn shares(numbers: &[f64]) -> Vec<f64> {
    let sum: f64 = numbers.iter().sum();
    numbers.iter().map(|number| if sum > 0.0 { number / sum } else { 0.0 }).collect()
}

fn first_to_pass(trials: &[f64]) -> Vec<f64> {
    let step = |none_yet: &mut f64, trial: &f64| {
        Some(std::mem::replace(none_yet, *none_yet * (1.0 - trial)) * trial)
    };
    trials.iter().scan(1.0, step).collect()
}

/// How likely each is to pass its trial and then be picked among all that did, up to a common factor.
///
/// That is `p[i]` times the integral over `u` from 0 to 1 of the product of `1 - p[j] * u` for all other `j`.
/// Expanding the product would take quadratic time. It falls like `exp(-u * sum)`, so a fixed number of nodes
/// on the part where it is not yet negligible does as well.
fn among_passed(trials: &[f64]) -> Vec<f64> {
    let width = (40.0 / trials.iter().sum::<f64>()).min(1.0) / f64::from(PANELS);
    let mut chances = vec![0.0; trials.len()];
    for panel in 0..PANELS {
        for (node, weight) in NODES {
            let u = (f64::from(panel) + node) * width;
            let product: f64 = trials.iter().map(|trial| 1.0 - trial * u).product();
            for (chance, trial) in chances.iter_mut().zip(trials) {
                *chance += weight * trial * product / (1.0 - trial * u);
            }
        }
    }
    chances
}
