//! The rarities of a crate, as its `config.yml` declares them.

use keyfall_config::{Node, Rgb, Styled, Template, Values, is_near_miss, suggest};
use keyfall_core::{RewardId, TierId, TierWeight};

const TIERS_MAX: usize = 64;
/// What an entry without a tier is.
const DEFAULT_TIER: &str = "common";
const DEFAULT_PRIORITY: i64 = 1;
/// `{muted}` of the shipped palette.
const DEFAULT_COLOR: Rgb = Rgb(0x86, 0x8e, 0x96);

pub(crate) struct Tier {
    pub(crate) weight: TierWeight,
    /// Already in its colour.
    pub(crate) name: Styled,
    pub(crate) color: Rgb,
    pub(crate) material: String,
}

pub(crate) struct Tiers {
    /// In order of priority, then of the file.
    all: Vec<Tier>,
    /// The tier of a reward whose own was deleted.
    fallback: Option<TierId>,
}

impl Tiers {
    pub(crate) fn read(node: &Node<'_>) -> Self {
        let (entries, mut all, mut lowest) = (node.entries(), Vec::<Tier>::new(), Vec::new());
        for (id, entry) in &entries {
            match id.parse::<TierId>() {
                Err(error) => entry.error(format!("{id:?} cannot be a tier's id: {error}")),
                Ok(id) if all.iter().any(|tier| tier.weight.id == id) => {
                    entry.error(format!("there is a tier \"{id}\" already; give this one another id"));
                }
                Ok(_) if all.len() == TIERS_MAX => {
                    entry.error(format!("a crate has {TIERS_MAX} tiers at most"))
                }
                Ok(id) => {
                    let written = entry.get("priority").integer();
                    lowest.push((written.unwrap_or(DEFAULT_PRIORITY), id.clone()));
                    // A tier without a priority stays behind those above it.
                    let behind = all.iter().map(|tier| tier.weight.priority).fold(DEFAULT_PRIORITY, i64::max);
                    let weight = read_chance(&id, entry, entries.len() == 1);
                    all.push(Tier::read(
                        TierWeight { id, weight, priority: written.unwrap_or(behind) },
                        entry,
                    ));
                }
            }
        }
        all.sort_by_key(|tier| tier.weight.priority);
        Self { all, fallback: lowest.into_iter().min_by_key(|(priority, _)| *priority).map(|(_, id)| id) }
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Tier> {
        self.all.iter().find(|tier| tier.weight.id.as_str() == id)
    }

    /// A tier with its place in the order, from 0.
    pub(crate) fn ranked(&self, id: &TierId) -> Option<(usize, &Tier)> {
        self.all.iter().enumerate().find(|(_, tier)| tier.weight.id == *id)
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = TierWeight> {
        self.all.iter().map(|tier| tier.weight.clone())
    }

    /// The tier that a reward names, or the first one if that was deleted. `None` if there are none.
    pub(crate) fn resolve(&self, reward: &RewardId, node: &Node<'_>) -> Option<TierId> {
        let written = node.string().unwrap_or_else(|| DEFAULT_TIER.to_owned()).trim().to_lowercase();
        let fallback = self.get(self.fallback.as_ref()?.as_str())?;
        let tier = self.get(&written).unwrap_or_else(|| {
            self.report_missing(
                node,
                &written,
                &format!("\"{reward}\" falls into \"{}\"", fallback.weight.id),
            );
            fallback
        });
        if tier.weight.weight == 0.0 {
            node.warn(format!(
                "\"{reward}\" can never be won: the chance of its tier \"{}\" is 0",
                tier.weight.id
            ));
        }
        Some(tier.weight.id.clone())
    }

    /// Owners may delete a tier that is still named, which has a `result`. A misspelt one is an error.
    pub(crate) fn report_missing(&self, node: &Node<'_>, written: &str, result: &str) {
        let ids = || self.all.iter().map(|tier| tier.weight.id.as_str());
        match ids().find(|id| is_near_miss(written, id)) {
            Some(meant) => node.error(format!("no tier {written:?}; did you mean \"{meant}\"?")),
            None => node.warn(format!("no tier {written:?}, so {result}{}", suggest(written, ids()))),
        }
    }
}

impl Tier {
    fn read(weight: TierWeight, entry: &Node<'_>) -> Self {
        let color = entry.get("color").or(entry.get("colour")).color().unwrap_or(DEFAULT_COLOR);
        let name = entry.get("name").template().map(|name: Template| name.render(&Values::new()));
        Self {
            name: name.unwrap_or_else(|| Styled::literal(weight.id.as_str())).colored(color),
            color,
            material: entry.get("material").material().unwrap_or_else(|| "paper".to_owned()),
            weight,
        }
    }
}

/// The only tier of a crate gets every draw, so it alone can do without a chance.
fn read_chance(id: &TierId, entry: &Node<'_>, is_alone: bool) -> f64 {
    let chance = entry.get("chance");
    if !chance.exists() && !is_alone {
        entry.error(format!("the tier \"{id}\" has no chance; add one, like chance: 5"));
    }
    let weight = chance.number().unwrap_or(1.0);
    if weight < 0.0 {
        chance.error("a chance cannot be below 0");
    }
    weight
}
