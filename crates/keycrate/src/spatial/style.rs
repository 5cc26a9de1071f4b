//! A crate's `spatial/crate.yml`.

use keyfall_config::{Rgb, Sound, Template};
use keyfall_host::scene::{Layout, Room};
use valence::prelude::*;

/// Keys of Exylia's file that turn on something this server does not do, and what happens instead.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("hide-others", "other players stay in view"),
    ("freeze", "a player who walks off skips to the end"),
    ("clear-view", "the scene turns to where there is room"),
    ("reel.near-miss", "every face is drawn by the real odds"),
];
/// Keys of Exylia's file that only style such things.
const IGNORED: [&str; 3] = ["theme", "skip-item", "preview.effect-scale"];

pub(crate) struct Style {
    distance: f32,
    pub(super) header: Header,
    pub(super) reel: Reel,
    pub(super) chest: Chest,
    pub(super) reveal: Reveal,
    pub(super) preview_scale: f32,
    pub(super) turn_speed: f32,
    pub(super) buttons: Buttons,
}

pub(super) struct Header {
    pub(super) up: f32,
    pub(super) title: Template,
    pub(super) counter: Template,
    pub(super) hint: Template,
}

pub(super) struct Reel {
    pub(super) up: f32,
    /// How many faces are in view on each side of the middle one.
    pub(super) flank: usize,
    pub(super) spacing: f32,
    pub(super) icon: f32,
    pub(super) ticks: u32,
    pub(super) faces: usize,
    pub(super) pause_ticks: u32,
    pub(super) band: BlockState,
    pub(super) marker: Rgb,
    pub(super) tick_sound: Option<Sound>,
}

pub(super) struct Chest {
    pub(super) up: f32,
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) body: BlockState,
    pub(super) lid: BlockState,
    pub(super) trim: BlockState,
    pub(super) open_sound: Option<Sound>,
}

pub(super) struct Reveal {
    pub(super) up: f32,
    pub(super) name: Template,
    pub(super) rarity: Template,
    pub(super) won: Template,
    pub(super) duplicate: Template,
    pub(super) hold_ticks: u32,
    pub(super) burst: bool,
    pub(super) sounds: Vec<Option<Sound>>,
}

pub(super) struct Buttons {
    pub(super) up: f32,
    pub(super) spread: f32,
    pub(super) width: f32,
    pub(super) block: BlockState,
    pub(super) again: Template,
    pub(super) next: Template,
    pub(super) done: Template,
    pub(super) ticks: u32,
}

impl Style {
    pub(super) fn from_file(file: &Layout<'_>) -> Self {
        for (key, instead) in UNSUPPORTED {
            if file.get(key).bool() == Some(true) {
                file.get(key).warn(format!("this has no effect: {instead}; delete the key"));
            }
        }
        IGNORED.iter().for_each(|key| file.get(key).skip("is not supported"));
        let up = |key| file.number(key, -3.0..=3.0);
        let size = |key| file.number(key, 0.05..=3.0);
        let text = |key| file.get(key).template().unwrap_or_default();
        let count = |key, min, max| file.get(key).integer_clamped(min..=max).unwrap_or(min) as usize;
        Self {
            distance: file.distance(),
            header: Header {
                up: up("header.up"),
                title: text("header.title"),
                counter: text("header.counter"),
                hint: text("header.hint"),
            },
            reel: Reel {
                up: up("reel.up"),
                flank: count("reel.slots", 3, 11) / 2,
                spacing: size("reel.spacing"),
                icon: size("reel.icon"),
                ticks: file.ticks("reel.seconds", 1.0..=12.0),
                faces: count("reel.faces", 8, 80),
                pause_ticks: file.ticks("reel.pause-seconds", 0.0..=5.0),
                band: file.block("reel.band"),
                marker: file.get("reel.marker").color().unwrap_or(Rgb(0xff, 0xff, 0xff)),
                tick_sound: Sound::read(&file.get("reel.tick-sound")),
            },
            chest: Chest {
                up: up("crate.up"),
                width: size("crate.width"),
                height: size("crate.height"),
                body: file.block("crate.body"),
                lid: file.block("crate.lid"),
                trim: file.block("crate.trim"),
                open_sound: Sound::read(&file.get("crate.open-sound")),
            },
            reveal: Reveal {
                up: up("reveal.up"),
                name: text("reveal.name"),
                rarity: text("reveal.rarity"),
                won: text("reveal.won"),
                duplicate: text("reveal.duplicate"),
                hold_ticks: file.ticks("reveal.hold-seconds", 0.5..=30.0),
                burst: file.get("reveal.burst").bool().unwrap_or_default(),
                sounds: file.get("reveal.sounds").items().iter().map(Sound::read).collect(),
            },
            preview_scale: size("preview.scale"),
            turn_speed: file.number("preview.turn-speed", -180.0..=180.0),
            buttons: Buttons {
                up: up("buttons.up"),
                spread: size("buttons.spread"),
                width: size("buttons.width"),
                block: file.block("buttons.block"),
                again: text("buttons.again"),
                next: text("buttons.next"),
                done: text("buttons.done"),
                ticks: file.ticks("buttons.seconds", 0.5..=60.0),
            },
        }
    }

    pub(super) fn room(&self) -> Room {
        let side = (self.reel.width() / 2.0).max(self.buttons.spread + self.buttons.width / 2.0);
        // A crate that an owner has sunk into the floor must not make every place too small.
        let (bottom, top) = (self.chest.up.max(-1.5), self.header.up.max(self.reel.up) + 0.45);
        Room { distance: self.distance, min: Vec2::new(-side, bottom), max: Vec2::new(side, top) }
    }
}

impl Reel {
    pub(super) fn width(&self) -> f32 {
        (2 * self.flank + 1) as f32 * self.spacing
    }
}
