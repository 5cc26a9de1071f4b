//! The emote crate: `emotes.yml` as a catalogue.
//!
//! Written against the public API alone. It must not know any other plugin.

mod catalogue;

use keyfall_keycrate::CratePlugin;
use valence::prelude::*;

use self::catalogue::Emotes;
pub use self::catalogue::choreography;

/// Adds the crate `emotes`, with `/emote` and `/emotesadmin`.
pub struct EmotesPlugin;

impl Plugin for EmotesPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(
            CratePlugin::<Emotes>::new("emotes")
                .plugin_name("ExyliaEmotes")
                .commands("emote|emotes", "emotesadmin|emoteadmin")
                .placeholder_alias("emote")
                .file("config/emotes/config.yml", include_str!("../../../config/emotes/config.yml"))
                .file("config/emotes/emotes.yml", include_str!("../../../config/emotes/emotes.yml"))
                .file("menus/emotes/crate.yml", include_str!("../../../menus/emotes/crate.yml"))
                .file("menus/emotes/crate_open.yml", include_str!("../../../menus/emotes/crate_open.yml"))
                .file("messages/en/emotes.yml", include_str!("../../../messages/en/emotes.yml"))
                .file("messages/es/emotes.yml", include_str!("../../../messages/es/emotes.yml")),
        );
    }
}
