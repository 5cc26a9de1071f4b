//! Sounds.

use super::{Unreadable, split_inline};
use crate::{Names, Node};

/// Above 1, volume only adds range: 16 blocks for each unit.
const VOLUME_MAX: f32 = 1000.0;
const PITCH_MAX: f32 = 2.0;

/// A sound to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// The id, without a namespace.
    pub id: String,
    /// 1 is full volume; more carries further.
    pub volume: f32,
    /// From 0 to 2, where 1 leaves the sound as it is.
    pub pitch: f32,
    /// The volume slider that applies.
    pub category: SoundCategory,
}

/// A volume slider in the player's options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SoundCategory {
    /// Master Volume.
    #[default]
    Master,
    /// Music.
    Music,
    /// Jukebox and Note Blocks.
    Record,
    /// Weather.
    Weather,
    /// Blocks.
    Block,
    /// Hostile Creatures.
    Hostile,
    /// Friendly Creatures.
    Neutral,
    /// Players.
    Player,
    /// Ambient and Environment.
    Ambient,
    /// Voice and Speech.
    Voice,
}

/// Bukkit has three of the game's names in the plural.
const CATEGORIES: [(&str, SoundCategory); 13] = [
    ("master", SoundCategory::Master),
    ("music", SoundCategory::Music),
    ("record", SoundCategory::Record),
    ("records", SoundCategory::Record),
    ("weather", SoundCategory::Weather),
    ("block", SoundCategory::Block),
    ("blocks", SoundCategory::Block),
    ("hostile", SoundCategory::Hostile),
    ("neutral", SoundCategory::Neutral),
    ("player", SoundCategory::Player),
    ("players", SoundCategory::Player),
    ("ambient", SoundCategory::Ambient),
    ("voice", SoundCategory::Voice),
];

impl Sound {
    /// A sound in the master category.
    pub fn new(id: impl Into<String>, volume: f32, pitch: f32) -> Self {
        Self { id: id.into(), volume, pitch, category: SoundCategory::Master }
    }

    /// Reads `NAME|volume|pitch`, or keys of those names and `category`. A blank name is silence.
    pub fn read(node: &Node) -> Option<Self> {
        if !node.is_map() {
            return Self::read_inline(node);
        }
        let volume = node.get("volume").float_clamped(0.0..=VOLUME_MAX);
        let pitch = node.get("pitch").float_clamped(0.0..=PITCH_MAX);
        let category = node.get("category").choice(&CATEGORIES).unwrap_or_default();
        let named = Self::read_inline(&node.get("name"))?;
        Some(Self {
            volume: volume.unwrap_or(named.volume),
            pitch: pitch.unwrap_or(named.pitch),
            category,
            ..named
        })
    }

    fn read_inline(node: &Node) -> Option<Self> {
        let text =
            node.text().filter(|text| !text.trim().is_empty() && !text.eq_ignore_ascii_case("none"))?;
        Self::parse(text, &node.context().names).map_err(|problem| problem.warn(node)).ok()
    }

    pub(crate) fn parse(text: &str, names: &Names) -> Result<Self, Unreadable> {
        let (name, [volume, pitch]) = split_inline(text, [1.0, 1.0], "SOUND|1.0|1.0 (volume, then pitch)")?;
        let id = names.sound(name).ok_or_else(|| Unreadable::Sound(name.to_owned()))?;
        Ok(Self::new(id, volume.clamp(0.0, VOLUME_MAX), pitch.clamp(0.0, PITCH_MAX)))
    }
}
