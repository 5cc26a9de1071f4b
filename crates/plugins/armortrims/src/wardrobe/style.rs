//! `menus/armortrims/spatial/wardrobe.yml`.

use keyfall_config::Sound;
use keyfall_host::files::Loader;
use keyfall_host::scene::{Layout, Room};
use valence::prelude::*;

use super::controls::{BOTTOM, OUTER};
use super::draw::TOP;

pub(super) const PATH: &str = "menus/armortrims/spatial/wardrobe.yml";

#[derive(Resource)]
pub(super) struct Style {
    pub(super) room: Room,
    pub(super) plain: BlockState,
    pub(super) selected: BlockState,
    pub(super) locked: BlockState,
    pub(super) caption: BlockState,
    pub(super) save: BlockState,
    pub(super) confirm: BlockState,
    pub(super) click_sound: Option<Sound>,
}

impl Style {
    pub(super) fn load(_: &World, loader: &Loader<'_>) -> Self {
        Layout::load(loader, PATH, |file| Self {
            room: Room {
                distance: file.distance(),
                min: Vec2::new(-OUTER, BOTTOM),
                max: Vec2::new(OUTER, TOP),
            },
            plain: file.block("buttons.plain"),
            selected: file.block("buttons.selected"),
            locked: file.block("buttons.locked"),
            caption: file.block("buttons.caption"),
            save: file.block("buttons.save"),
            confirm: file.block("buttons.confirm"),
            click_sound: Sound::read(&file.get("click-sound")),
        })
    }
}
