//! The sounds of a menu.

use crate::{Node, Sound};

/// What a menu sounds like. `None` is silence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MenuSounds {
    /// When it opens.
    pub open: Option<Sound>,
    /// When it closes.
    pub close: Option<Sound>,
    /// When a button is clicked.
    pub click: Option<Sound>,
    /// When a click is refused.
    pub denied: Option<Sound>,
    /// When a click's action or command cannot be run.
    pub failed: Option<Sound>,
}

impl Default for MenuSounds {
    fn default() -> Self {
        Self {
            open: Some(Sound::new("block.ender_chest.open", 1.0, 1.4)),
            close: Some(Sound::new("block.barrel.close", 1.0, 0.7)),
            click: Some(Sound::new("block.note_block.hat", 1.0, 1.0)),
            denied: Some(Sound::new("block.note_block.bass", 0.6, 0.8)),
            failed: Some(Sound::new("entity.villager.no", 0.6, 1.0)),
        }
    }
}

impl MenuSounds {
    pub(super) fn read(menu: &Node) -> Self {
        let read = |event: &str, default| {
            let node = menu.get("sounds").get(event).or(menu.get(&format!("{event}_sounds")));
            let sounds = node.items();
            if let Some(second) = sounds.get(1) {
                second.warn("only the first sound of this list plays; remove the others");
            }
            if node.exists() { sounds.first().and_then(Sound::read) } else { default }
        };
        let defaults = Self::default();
        Self {
            open: read("open", defaults.open),
            close: read("close", defaults.close),
            click: read("click", defaults.click),
            denied: read("denied", defaults.denied),
            failed: read("failed", defaults.failed),
        }
    }
}
