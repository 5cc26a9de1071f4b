//! Particles.

use super::{Unreadable, split_inline};
use crate::{Names, Node};

/// The client keeps no more particles than this.
const COUNT_MAX: i32 = 16_384;
/// The largest spread and speed, in blocks.
const REACH_MAX: f32 = 256.0;

/// A puff of particles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// The id, without a namespace.
    pub id: String,
    /// How many there are.
    pub count: i32,
    /// How far they scatter along x, y and z, in blocks.
    pub spread: [f32; 3],
    /// How fast they move.
    pub speed: f32,
}

impl Particle {
    /// `count` particles that scatter by `spread` blocks.
    pub fn new(id: impl Into<String>, count: i32, spread: [f32; 3], speed: f32) -> Self {
        Self { id: id.into(), count, spread, speed }
    }

    /// Reads `PARTICLE|count|dx|dy|dz|speed`, or the same as keys. `None` for no name, `none` or an unknown one.
    pub fn read(node: &Node) -> Option<Self> {
        if !node.is_map() {
            return Self::read_inline(node);
        }
        let count = node.get("count").integer_clamped(0..=COUNT_MAX.into());
        let spread = read_spread(&node.get("spread"));
        let speed = node.get("speed").float_clamped(-REACH_MAX..=REACH_MAX);
        let named = Self::read_inline(&node.get("name"))?;
        Some(Self {
            count: count.map_or(named.count, |count| count as i32),
            spread: spread.unwrap_or(named.spread),
            speed: speed.unwrap_or(named.speed),
            ..named
        })
    }

    fn read_inline(node: &Node) -> Option<Self> {
        let text =
            node.text().filter(|text| !text.trim().is_empty() && !text.eq_ignore_ascii_case("none"))?;
        Self::parse(text, &node.context().names).map_err(|problem| problem.warn(node)).ok()
    }

    pub(crate) fn parse(text: &str, names: &Names) -> Result<Self, Unreadable> {
        let (name, [count, motion @ ..]) =
            split_inline(text, [1.0, 0.0, 0.0, 0.0, 0.0], "PARTICLE|count|dx|dy|dz|speed")?;
        let id = names.particle(name).ok_or_else(|| Unreadable::Particle(name.to_owned()))?;
        let [spread @ .., speed] = motion.map(|number| number.clamp(-REACH_MAX, REACH_MAX));
        Ok(Self::new(id, (count as i32).clamp(0, COUNT_MAX), spread, speed))
    }
}

fn read_spread(node: &Node) -> Option<[f32; 3]> {
    let axes: Option<Vec<_>> =
        node.items().iter().map(|axis| axis.float_clamped(-REACH_MAX..=REACH_MAX)).collect();
    match axes?[..] {
        [] => None,
        [all] => Some([all; 3]),
        [x, y, z] => Some([x, y, z]),
        _ => {
            node.error("\"spread\" must be one number, or three: [x, y, z]");
            None
        }
    }
}
