//! Reads `trims.yml`.

use keyfall_config::{Material, Node, Values, trim_material, trim_pattern};
use keyfall_host::players::Player;
use keyfall_keycrate::{Catalogue, Reward, Source};

/// On the reels a pattern is worn by this, in a material that stands out against it.
const PATTERN_ICON: &str = "diamond_chestplate";
const PATTERN_ICON_MATERIAL: &str = "netherite";

/// One of the two kinds of prize. A whole trim is never one.
struct Half {
    kind: &'static str,
    section: &'static str,
    name: &'static str,
    description: &'static str,
    in_game: fn(&str) -> Option<Material>,
}

const PATTERN: Half = Half {
    kind: "pattern",
    section: "patterns",
    name: "crate-pattern-name",
    description: "crate-pattern-description",
    in_game: trim_pattern,
};

const MATERIAL: Half = Half {
    kind: "material",
    section: "materials",
    name: "crate-material-name",
    description: "crate-material-description",
    in_game: trim_material,
};

pub(crate) struct Trims(Vec<Reward>);

impl Catalogue for Trims {
    fn read(source: &Source<'_>) -> Self {
        let file = source.file("trims.yml");
        let mut rewards = Vec::new();
        for half in [PATTERN, MATERIAL] {
            let entries = file.root().get(half.section).entries();
            rewards.extend(entries.iter().filter_map(|(id, entry)| half.read(source, id, entry)));
        }
        Self(rewards)
    }

    fn rewards(&self) -> Vec<Reward> {
        self.0.clone()
    }

    fn owns_otherwise(&self, player: Player<'_>, reward: &Reward) -> bool {
        player.has_permission(&format!("exyliaarmortrims.{}", reward.id.as_str().replace(':', ".")))
    }
}

impl Half {
    fn read(&self, source: &Source<'_>, id: &str, entry: &Node<'_>) -> Option<Reward> {
        let id = id.trim().to_lowercase();
        let id = id.strip_prefix("minecraft:").unwrap_or(&id);
        let mut reward = source.reward(&format!("{}:{id}", self.kind), entry)?;
        let Some(drawn) = (self.in_game)(id) else {
            entry.error(format!("the game has no trim {} {id:?}; check its spelling", self.kind));
            return None;
        };
        let text =
            |key| source.messages().phrase(key, Values::new().with("name", reward.name.clone())).render();
        if reward.description.is_empty() {
            reward.description = text(self.description);
        }
        reward.name = text(self.name);
        reward.stand_in |= drawn.stand_in;
        if self.kind == PATTERN.kind {
            reward.icon = PATTERN_ICON.to_owned();
            reward.trim = Some((drawn.id, PATTERN_ICON_MATERIAL.to_owned()));
        }
        Some(reward)
    }
}
