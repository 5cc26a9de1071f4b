//! The rarities of a crate, as its `config.yml` declares them.

use keyfall_config::{Effect, Node, Rgb, Styled, Template, Values, is_near_miss, suggest};
use keyfall_core::{RewardId, TierId, TierWeight};
use keyfall_host::{Icon, items};

use crate::settings;

const TIERS_MAX: usize = 64;
/// What an entry without a tier is.
const DEFAULT_TIER: &str = "common";
const DEFAULT_PRIORITY: i64 = 1;
/// `{muted}` of the shipped palette.
const DEFAULT_COLOR: Rgb = Rgb(0x86, 0x8e, 0x96);

/// The dyes of stained glass, but for black, which is the background of the shipped menus.
const DYES: [(&str, Rgb); 15] = [
    ("white", Rgb(0xf9, 0xff, 0xfe)),
    ("orange", Rgb(0xf9, 0x80, 0x1d)),
    ("magenta", Rgb(0xc7, 0x4e, 0xbd)),
    ("light_blue", Rgb(0x3a, 0xb3, 0xda)),
    ("yellow", Rgb(0xfe, 0xd8, 0x3d)),
    ("lime", Rgb(0x80, 0xc7, 0x1f)),
    ("pink", Rgb(0xf3, 0x8b, 0xaa)),
    ("gray", Rgb(0x47, 0x4f, 0x52)),
    ("light_gray", Rgb(0x9d, 0x9d, 0x97)),
    ("cyan", Rgb(0x16, 0x9c, 0x9c)),
    ("purple", Rgb(0x89, 0x32, 0xb8)),
    ("blue", Rgb(0x3c, 0x44, 0xaa)),
    ("brown", Rgb(0x83, 0x54, 0x32)),
    ("green", Rgb(0x5e, 0x7c, 0x16)),
    ("red", Rgb(0xb0, 0x2e, 0x26)),
];

pub(crate) struct Tier {
    pub(crate) weight: TierWeight,
    /// Already in its colour.
    pub(crate) name: Styled,
    pub(crate) color: Rgb,
    pub(crate) material: String,
    /// What stands beside its faces, if the owner has chosen that.
    pane: Option<String>,
    /// Played on top of the crate's own.
    pub(crate) on_win: Effect,
    pub(crate) on_duplicate: Effect,
}

pub(crate) struct Tiers {
    /// In order of priority, then of the file.
    all: Vec<Tier>,
    /// The tier of a reward whose own was deleted.
    fallback: Option<TierId>,
}

impl Tiers {
    /// A tier that does not mention an effect has that of its namesake in the shipped `layers`.
    pub(crate) fn read(layers: &[Node<'_>; 3]) -> Self {
        let node = settings::section(layers, "tiers");
        let shipped = settings::section(&[layers[1].clone(), layers[2].clone(), layers[2].clone()], "tiers");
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
                    let namesake = shipped.get(id.as_str());
                    let weight = TierWeight { id, weight, priority: written.unwrap_or(behind) };
                    all.push(Tier::read(weight, entry, &namesake));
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

    /// A pane for each tier, in their order. No two get the same glass while there is another.
    pub(crate) fn panes(&self) -> impl Iterator<Item = Icon> {
        let mut taken = Vec::new();
        self.all.iter().map(move |tier| {
            let nearest =
                DYES.iter().min_by_key(|(dye, color)| (taken.contains(dye), distance(*color, tier.color)));
            let dye = nearest.map_or("white", |(dye, _)| *dye);
            taken.push(dye);
            let mut pane =
                items::picture(&tier.pane.clone().unwrap_or_else(|| format!("{dye}_stained_glass_pane")));
            pane.name = Some(tier.name.clone());
            Icon::new(&pane)
        })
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

    /// The tier that a setting names. If there is none, `missing` is told what was written.
    fn named(&self, node: &Node<'_>, missing: impl FnOnce(&str)) -> Option<TierId> {
        let written = node.string()?.trim().to_lowercase();
        let tier = self.get(&written).map(|tier| tier.weight.id.clone());
        if tier.is_none() {
            missing(&written);
        }
        tier
    }

    /// One of `broadcast-tiers`.
    pub(crate) fn announced(&self, node: &Node<'_>) -> Option<TierId> {
        self.named(node, |written| self.report_missing(node, written, "none of its wins is announced"))
    }

    /// One that a rule cannot do without, so any other word is an error.
    pub(crate) fn required(&self, node: &Node<'_>) -> Option<TierId> {
        self.named(node, |written| node.error(format!("no tier {written:?}{}", suggest(written, self.ids()))))
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|tier| tier.weight.id.as_str())
    }

    /// Owners may delete a tier that is still named, which has a `result`. A misspelt one is an error.
    pub(crate) fn report_missing(&self, node: &Node<'_>, written: &str, result: &str) {
        match self.ids().find(|id| is_near_miss(written, id)) {
            Some(meant) => node.error(format!("no tier {written:?}; did you mean \"{meant}\"?")),
            None => node.warn(format!("no tier {written:?}, so {result}{}", suggest(written, self.ids()))),
        }
    }
}

impl Tier {
    fn read(weight: TierWeight, entry: &Node<'_>, shipped: &Node<'_>) -> Self {
        let effect = |key| Effect::read(&entry.get(key).or(shipped.get(key)));
        let color = entry.get("color").or(entry.get("colour")).color().unwrap_or(DEFAULT_COLOR);
        let name = entry.get("name").template().map(|name: Template| name.render(&Values::new()));
        Self {
            name: name.unwrap_or_else(|| Styled::literal(weight.id.as_str())).colored(color),
            color,
            material: entry.get("material").material().unwrap_or_else(|| "paper".to_owned()),
            pane: entry.get("pane").material(),
            on_win: effect("effect"),
            on_duplicate: effect("duplicate-effect"),
            weight,
        }
    }
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    let channels = [(one.0, other.0), (one.1, other.1), (one.2, other.2)];
    channels.into_iter().map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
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
