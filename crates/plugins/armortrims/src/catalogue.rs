//! Reads `trims.yml`.

use std::sync::Arc;

use keyfall_config::{Names, Node, Styled, Values};
use keyfall_core::RewardId;
use keyfall_host::inventory::looks::Piece;
use keyfall_host::items;
use keyfall_host::players::Player;
use keyfall_keycrate::{Catalogue, Crate, Crates, Preview, Reward, Source};
use valence::prelude::World;

use crate::settings::Settings;
use crate::trim::{Trim, fold};
use crate::{ID, halves, wearing};

/// What a pattern is drawn in when its icon is a piece of armor.
const PATTERN_ICON_MATERIAL: &str = "netherite";
const ARMOR: [&str; 4] = ["_helmet", "_chestplate", "_leggings", "_boots"];

/// One of the two kinds of prize. A whole trim is never one.
struct Half {
    kind: &'static str,
    section: &'static str,
    name: &'static str,
    description: &'static str,
    in_game: for<'a> fn(&'a Names, &str) -> Option<&'a str>,
}

const PATTERN: Half = Half {
    kind: "pattern",
    section: "patterns",
    name: "crate-pattern-name",
    description: "crate-pattern-description",
    in_game: Names::trim_pattern,
};

const MATERIAL: Half = Half {
    kind: "material",
    section: "materials",
    name: "crate-material-name",
    description: "crate-material-description",
    in_game: Names::trim_material,
};

/// A pattern or a material, as menus show it.
pub(crate) struct Entry {
    /// Like `tide`.
    pub(crate) id: String,
    /// Like `pattern:tide`.
    pub(crate) prize: RewardId,
    /// Without the word that says which half it is.
    pub(crate) name: Styled,
    pub(crate) icon: String,
    tier_rank: usize,
}

/// Each list is in the order of its tiers' priority, and then of the file.
pub(crate) struct Trims {
    pub(crate) patterns: Vec<Entry>,
    pub(crate) materials: Vec<Entry>,
    /// The id of the material that stands first in the file.
    first_material: Option<String>,
    rewards: Vec<Reward>,
}

impl Trims {
    pub(crate) fn pattern(&self, id: &str) -> Option<&Entry> {
        self.patterns.iter().find(|entry| entry.id == id)
    }

    pub(crate) fn material(&self, id: &str) -> Option<&Entry> {
        self.materials.iter().find(|entry| entry.id == id)
    }

    /// What a pattern is shown in when no material has been chosen.
    pub(crate) fn first_material(&self) -> Option<&Entry> {
        self.material(self.first_material.as_ref()?)
    }

    fn halves(&self, trim: &Trim) -> Option<(&Entry, &Entry)> {
        self.pattern(&trim.pattern).zip(self.material(&trim.material))
    }
}

/// The trim crate as the last load found it.
pub(crate) fn live(world: &World) -> Arc<Crate> {
    world.resource::<Crates>().get(ID).cloned().expect("the plugin adds its crate, and every load keeps it")
}

/// Whether the catalogue has both halves of a trim.
pub(crate) fn lists(of: &Crate, trim: &Trim) -> bool {
    of.catalogue::<Trims>().is_some_and(|trims| trims.halves(trim).is_some())
}

/// What players call a trim. One that has left the catalogue goes by its ids.
pub(crate) fn name(of: &Crate, trim: &Trim) -> Styled {
    let Some((pattern, material)) = of.catalogue::<Trims>().and_then(|trims| trims.halves(trim)) else {
        return Styled::literal(&trim.to_string());
    };
    let values = Values::new().with("pattern", pattern.name.clone()).with("material", material.name.clone());
    of.phrase("menu-custom-name", values).render()
}

impl Catalogue for Trims {
    fn read(source: &Source<'_>) -> Self {
        let file = source.file("trims.yml");
        let mut rewards = Vec::new();
        let [mut patterns, mut materials] = [PATTERN, MATERIAL].map(|half| {
            let nodes = file.root().get(half.section).entries();
            let (entries, prizes): (Vec<Entry>, Vec<_>) =
                nodes.iter().filter_map(|(id, node)| half.read(source, id, node)).unzip();
            rewards.extend(prizes);
            entries
        });
        let first_material = materials.first().map(|material| material.id.clone());
        patterns.sort_by_key(|pattern| pattern.tier_rank);
        materials.sort_by_key(|material| material.tier_rank);
        Self { patterns, materials, first_material, rewards }
    }

    fn rewards(&self) -> Vec<Reward> {
        self.rewards.clone()
    }

    /// A pattern is tried on as a full set, in the first material.
    fn preview(&self, winner: Player<'_>, reward: &Reward) -> Preview {
        let pattern = self.patterns.iter().find(|entry| entry.prize == reward.id);
        let Some((pattern, material)) = pattern.zip(self.first_material()) else { return Preview::Icon };
        let trim = Trim { pattern: pattern.id.clone(), material: material.id.clone() };
        let settings = winner.world().resource::<Settings>();
        Preview::Armor(Box::new(
            Piece::ALL.map(|piece| wearing::picture(&settings.armor(piece), Some(&trim))),
        ))
    }

    fn next_step(&self, winner: Player<'_>) -> Styled {
        halves::next_step(winner)
    }

    fn owns_otherwise(&self, player: Player<'_>, reward: &Reward) -> bool {
        player.has_permission(&format!("exyliaarmortrims.{}", reward.id.as_str().replace(':', ".")))
    }
}

impl Half {
    fn read(&self, source: &Source<'_>, id: &str, entry: &Node<'_>) -> Option<(Entry, Reward)> {
        let id = fold(id);
        let mut reward = source.reward(&format!("{}:{id}", self.kind), entry)?;
        if (self.in_game)(&items::names(), &id).is_none() {
            entry.error(format!("the game has no trim {} {id:?}; check its spelling", self.kind));
            return None;
        }
        // Armor in a slot shows a trim's colour and never its pattern, so each pattern is its smithing template.
        if self.kind == PATTERN.kind && !entry.get("icon").or(entry.get("material")).exists() {
            reward.icon = format!("{id}_armor_trim_smithing_template");
        }
        let listed = Entry {
            id,
            prize: reward.id.clone(),
            name: reward.name.clone(),
            icon: reward.icon.clone(),
            tier_rank: reward.tier_rank,
        };
        let text =
            |key| source.messages().phrase(key, Values::new().with("name", reward.name.clone())).render();
        if reward.description.is_empty() {
            reward.description = text(self.description);
        }
        reward.name = text(self.name);
        let material = items::picture(&reward.icon).material;
        if self.kind == PATTERN.kind && ARMOR.iter().any(|piece| material.ends_with(piece)) {
            reward.trim = Some((listed.id.clone(), PATTERN_ICON_MATERIAL.to_owned()));
        }
        Some((listed, reward))
    }
}
