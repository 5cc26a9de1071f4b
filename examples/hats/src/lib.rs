//! A crate of hats. The library supplies its settings, menus, commands, blocks and odds.

use keyfall_core::Stack;
use keyfall_host::players::Player;
use keyfall_keycrate::{Catalogue, CratePlugin, Reward, Source};

/// The hats of `config/hats/hats.yml`.
pub struct Hats(Vec<Reward>);

impl Catalogue for Hats {
    fn read(source: &Source<'_>) -> Self {
        let file = source.file("hats.yml");
        let entries = file.root().get("hats").entries();
        Self(entries.iter().filter_map(|(id, entry)| source.reward(id, entry)).collect())
    }

    fn rewards(&self) -> Vec<Reward> {
        self.0.clone()
    }

    fn owns_otherwise(&self, player: Player<'_>, hat: &Reward) -> bool {
        player.has_permission(&format!("hats.hat.{}", hat.id))
    }

    /// With `reward: ITEM` or `BOTH` a hat can be worn and traded, but a legendary one stays with its winner.
    fn token(&self, hat: &Reward) -> Option<Stack> {
        hat.to_item().filter(|_| hat.tier.as_str() != "legendary")
    }
}

/// Adds the crate `hats`, with `/hats crate` and `/hatsadmin`.
pub fn plugin() -> CratePlugin<Hats> {
    CratePlugin::new("hats").file("config/hats/hats.yml", include_str!("../hats.yml"))
}
