//! The armor trim crate: the patterns and materials of `trims.yml` as a catalogue.
//!
//! Written against the public API alone. It must not know any other plugin.

mod catalogue;

use keyfall_keycrate::CratePlugin;
use valence::prelude::*;

use self::catalogue::Trims;

/// Adds the crate `armortrims`, with `/armortrim` and `/armortrimsadmin`.
pub struct ArmorTrimsPlugin;

impl Plugin for ArmorTrimsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(
            CratePlugin::<Trims>::new("armortrims")
                .plugin_name("ExyliaArmorTrims")
                .commands("armortrim|armortrims|trims|trim", "armortrimsadmin|armortrimadmin")
                .placeholder_alias("trim")
                .file("config/armortrims/config.yml", include_str!("../../../config/armortrims/config.yml"))
                .file("config/armortrims/trims.yml", include_str!("../../../config/armortrims/trims.yml"))
                .file("menus/armortrims/crate.yml", include_str!("../../../menus/armortrims/crate.yml"))
                .file(
                    "menus/armortrims/crate_open.yml",
                    include_str!("../../../menus/armortrims/crate_open.yml"),
                )
                .file("messages/en/armortrims.yml", include_str!("../../../messages/en/armortrims.yml"))
                .file("messages/es/armortrims.yml", include_str!("../../../messages/es/armortrims.yml")),
        );
    }
}
