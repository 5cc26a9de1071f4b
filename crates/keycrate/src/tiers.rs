//! The rarities of a crate, as its `config.yml` declares them.

use keyfall_config::{Node, Rgb, Styled, Template, Values, suggest};
use keyfall_core::{RewardId, TierId, TierWeight};

const TIERS_MAX: usize = 64;
/// What an entry without a tier is.
const DEFAULT_TIER: &str = "common";
const DEFAULT_CHANCE: f64 = 60.0;
/// `{muted}` of the shipped palette.
const DEFAULT_COLOR: Rgb = Rgb(0x86, 0x8e, 0x96);

pub(crate) struct Tier {
    pub(crate) weight: TierWeight,
    /// Already in its colour.
    pub(crate) name: Styled,
    pub(crate) color: Rgb,
    pub(crate) material: String,
}

/// In order of priority, then of id.
pub(crate) struct Tiers(Vec<Tier>);

impl Tiers {
    pub(crate) fn read(node: &Node<'_>) -> Self {
        let mut tiers: Vec<Tier> = Vec::new();
        for (id, entry) in node.entries() {
            match id.parse::<TierId>() {
                Err(error) => entry.error(format!("{id:?} cannot be a tier's id: {error}")),
                Ok(id) if tiers.iter().any(|tier| tier.weight.id == id) => {
                    entry.error(format!("there is a tier \"{id}\" already; give this one another id"));
                }
                Ok(_) if tiers.len() == TIERS_MAX => {
                    entry.error(format!("a crate has {TIERS_MAX} tiers at most"))
                }
                Ok(id) => tiers.push(Tier::read(id, &entry)),
            }
        }
        tiers.sort_by(|a, b| (a.weight.priority, &a.weight.id).cmp(&(b.weight.priority, &b.weight.id)));
        Self(tiers)
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Tier> {
        self.0.iter().find(|tier| tier.weight.id.as_str() == id)
    }

    /// A tier with its place in the order, from 0.
    pub(crate) fn ranked(&self, id: &TierId) -> Option<(usize, &Tier)> {
        self.0.iter().enumerate().find(|(_, tier)| tier.weight.id == *id)
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = TierWeight> {
        self.0.iter().map(|tier| tier.weight.clone())
    }

    /// The tier that a reward names, or the first one if there is no such tier. `None` if there are none.
    pub(crate) fn resolve(&self, reward: &RewardId, node: &Node<'_>) -> Option<TierId> {
        let written = node.string().unwrap_or_else(|| DEFAULT_TIER.to_owned()).trim().to_lowercase();
        let first = self.0.first()?;
        let tier = self.get(&written).unwrap_or_else(|| {
            let hint = suggest(&written, self.0.iter().map(|tier| tier.weight.id.as_str()));
            node.warn(format!(
                "no tier {written:?}, so \"{reward}\" falls into \"{}\"{hint}",
                first.weight.id
            ));
            first
        });
        if tier.weight.weight <= 0.0 {
            node.warn(format!(
                "\"{reward}\" can never be won: the chance of its tier \"{}\" is 0",
                tier.weight.id
            ));
        }
        Some(tier.weight.id.clone())
    }
}

impl Tier {
    fn read(id: TierId, entry: &Node<'_>) -> Self {
        let chance = entry.get("chance");
        let weight = chance.number().unwrap_or(DEFAULT_CHANCE);
        if weight < 0.0 {
            chance.warn("a chance below 0 counts as 0");
        }
        let color = entry.get("color").or(entry.get("colour")).color().unwrap_or(DEFAULT_COLOR);
        let name = entry.get("name").template().map(|name: Template| name.render(&Values::new()));
        Self {
            name: name.unwrap_or_else(|| Styled::literal(id.as_str())).colored(color),
            color,
            material: entry.get("material").material().unwrap_or_else(|| "paper".to_owned()),
            weight: TierWeight { id, weight, priority: entry.get("priority").integer().unwrap_or(1) },
        }
    }
}
