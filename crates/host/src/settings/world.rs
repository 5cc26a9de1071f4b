//! `world` in `config/server.yml`.

use keyfall_config::Node;
use valence::prelude::*;

use super::Section;

/// How far from the middle vanilla's world border is.
pub(crate) const BORDER: i32 = 29_999_984;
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

/// Reads `auto`, or `x, y, z` with an optional yaw and pitch, as text or as a list.
fn read_spawn(node: &Node<'_>) -> Option<Spawn> {
    let text = node.items().iter().filter_map(Node::string).collect::<Vec<_>>().join(" ");
    if text.trim().eq_ignore_ascii_case("auto") {
        return None;
    }
    let words: Vec<&str> = text.split([',', ' ']).filter(|word| !word.is_empty()).collect();
    let numbers: Option<Vec<f64>> = words
        .iter()
        .map(|word| word.parse().ok().filter(|number: &f64| number.abs() <= BORDER.into()))
        .collect();
    let Some([x, y @ -64.0..=512.0, z, look @ ..]) = numbers.as_deref().filter(|numbers| numbers.len() <= 5)
    else {
        node.error("write auto, or x, y, z and an optional yaw and pitch, like 0.5, 65, 0.5, 180; y is from -64 to 512");
        return None;
    };
    // As in `tp`, a whole number means the middle of that block.
    let middle = |word: &str| if word.contains('.') { 0.0 } else { 0.5 };
    let angle = |index: usize| look.get(index).map_or(0.0, |degrees| *degrees as f32);
    Some(Spawn {
        position: DVec3::new(x + middle(words[0]), *y, z + middle(words[2])),
        look: Look::new(angle(0) % 360.0, angle(1).clamp(-90.0, 90.0)),
    })
}
