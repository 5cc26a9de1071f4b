//! `world` in `config/server.yml`.

use std::fmt;

use keyfall_config::Node;
use valence::prelude::*;

use super::Section;

/// How far from the middle vanilla's world border is.
pub(crate) const BORDER: i32 = 29_999_984;
const FORM: &str = "x, y, z and an optional yaw and pitch, like 0.5, 65, 0.5, 180; y is from -64 to 512";
const TIMES: [(&str, i64); 6] = [
    ("sunrise", 23_500),
    ("day", 5000),
    ("noon", 6000),
    ("sunset", 12_500),
    ("night", 14_000),
    ("midnight", 18_000),
];

#[derive(Clone, Copy)]
pub(crate) struct WorldSettings {
    /// `None` takes the world's own.
    pub(crate) spawn: Option<Spawn>,
    pub(crate) time: i64,
    pub(crate) radius: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Spawn {
    pub(crate) position: DVec3,
    pub(crate) look: Look,
}

impl WorldSettings {
    pub(crate) fn read(world: &Section<'_>) -> Self {
        let time = world.get("time");
        let is_word = time.string().is_some_and(|text| text.trim().starts_with(char::is_alphabetic));
        Self {
            spawn: read_spawn(&world.get("spawn")),
            time: if is_word { time.choice(&TIMES) } else { time.integer_in(0..=24_000) }.unwrap_or_default(),
            radius: world.get("radius").integer_clamped(1..=32).unwrap_or(1) as u32,
        }
    }
}

/// Reads `auto`, or a [`Place`].
fn read_spawn(node: &Node<'_>) -> Option<Spawn> {
    let text = joined(node);
    if text.trim().eq_ignore_ascii_case("auto") {
        return None;
    }
    let place = Place::parse(&text);
    if place.is_none() {
        node.error(format!("write auto, or {FORM}"));
    }
    place.map(Spawn::from)
}

fn joined(node: &Node<'_>) -> String {
    node.items().iter().filter_map(Node::string).collect::<Vec<_>>().join(" ")
}

/// Somewhere for a player to stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Where their feet are.
    pub position: DVec3,
    /// Which way they face, if that matters.
    pub look: Option<Look>,
}

impl Place {
    /// Reads `x, y, z` with an optional yaw and pitch, as text or as a list. Anything else is reported as an error.
    pub fn read(node: &Node<'_>) -> Option<Self> {
        let place = Self::parse(&joined(node));
        if place.is_none() {
            node.error(format!("write {FORM}"));
        }
        place
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        let number = |word: &&str| word.parse().ok().filter(|number: &f64| number.abs() <= BORDER.into());
        let numbers: Vec<f64> = words.iter().map(number).collect::<Option<_>>()?;
        let [x, y @ -64.0..=512.0, z, angles @ ..] = numbers.as_slice() else { return None };
        let look = match *angles {
            [] => None,
            [yaw] => Some(Look::new(yaw as f32 % 360.0, 0.0)),
            [yaw, pitch] => Some(Look::new(yaw as f32 % 360.0, pitch.clamp(-90.0, 90.0) as f32)),
            _ => return None,
        };
        // As in `tp`, a whole number means the middle of that block.
        let middle = |word: &str| if word.contains('.') { 0.0 } else { 0.5 };
        Some(Self { position: DVec3::new(x + middle(words[0]), *y, z + middle(words[2])), look })
    }
}

/// As [`read`](Self::read) takes it.
impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let round = |number: f64, steps: f64| (number * steps).round() / steps + 0.0;
        // The height is finer, so that the top of a carpet or of a slab does not end up inside it.
        let (x, y, z) =
            (round(self.position.x, 1e3), round(self.position.y, 1e5), round(self.position.z, 1e3));
        // These keep their `.0`, without which they would mean the middle of the block.
        write!(out, "{x:?}, {y}, {z:?}")?;
        let Some(Look { yaw, pitch }) = self.look else { return Ok(()) };
        write!(out, ", {}, {}", round(f64::from(yaw % 360.0), 10.0), round(pitch.into(), 10.0))
    }
}

impl From<Place> for Spawn {
    fn from(place: Place) -> Self {
        Self { position: place.position, look: place.look.unwrap_or_default() }
    }
}
