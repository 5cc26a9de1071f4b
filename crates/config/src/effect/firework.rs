//! Fireworks.

use super::Unreadable;
use crate::spelling::{fold, look_up, quoted};
use crate::{Node, Rgb, Theme};

/// One firework burst.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Firework {
    /// The colours of the sparks.
    pub colors: Vec<Rgb>,
    /// The colours they fade to.
    pub fades: Vec<Rgb>,
    /// The form of the burst.
    pub shape: FireworkShape,
    /// Whether the sparks twinkle.
    pub flicker: bool,
    /// Whether the sparks leave trails.
    pub trail: bool,
}

/// The form of a burst. Cast to `u8`, it is the `Type` in the rocket's NBT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum FireworkShape {
    /// A small ball.
    #[default]
    Ball,
    /// A large ball.
    LargeBall,
    /// A star.
    Star,
    /// A creeper's face.
    Creeper,
    /// A spray.
    Burst,
}

const SHAPES: [(&str, FireworkShape); 7] = [
    ("ball", FireworkShape::Ball),
    ("small_ball", FireworkShape::Ball),
    ("ball_large", FireworkShape::LargeBall),
    ("large_ball", FireworkShape::LargeBall),
    ("star", FireworkShape::Star),
    ("creeper", FireworkShape::Creeper),
    ("burst", FireworkShape::Burst),
];

impl FireworkShape {
    /// The shape of that name, in the game's spelling or Bukkit's.
    #[doc(hidden)]
    pub fn parse(name: &str) -> Option<Self> {
        look_up(name, &SHAPES)
    }
}

impl Firework {
    /// A plain burst in these colours.
    pub fn new(colors: Vec<Rgb>, shape: FireworkShape) -> Self {
        Self { colors, shape, ..Self::default() }
    }

    pub(super) fn read(node: &Node) -> Option<Self> {
        if !node.is_map() {
            let text = node.text().filter(|text| !text.trim().is_empty())?;
            return Self::parse(text, &node.context().theme).map_err(|problem| problem.warn(node)).ok();
        }
        let colors = |list: Node| list.items().iter().filter_map(Node::color).collect();
        let firework = Self {
            colors: colors(node.get("colours").or(node.get("colors"))),
            fades: colors(node.get("fades")),
            shape: node.get("shape").choice(&SHAPES).unwrap_or_default(),
            flicker: node.get("flicker").bool().unwrap_or(false),
            trail: node.get("trail").bool().unwrap_or(false),
        };
        (!firework.colors.is_empty()).then_some(firework)
    }

    /// Reads colours, a shape, `flicker` and `trail`, in any order. Without a colour it is white.
    pub(crate) fn parse(text: &str, theme: &Theme) -> Result<Self, Unreadable> {
        let mut firework = Self::default();
        for word in text.split(['|', ',']).filter(|word| !word.trim().is_empty()) {
            match (fold(word).as_str(), FireworkShape::parse(word), Rgb::parse(word, theme)) {
                ("flicker", ..) => firework.flicker = true,
                ("trail", ..) => firework.trail = true,
                (_, Some(shape), _) => firework.shape = shape,
                (.., Some(color)) => firework.colors.push(color),
                _ => {
                    let message =
                        format!("{} is no colour or shape; write a firework as red|gold|star", quoted(word));
                    return Err(Unreadable::Other(message));
                }
            }
        }
        if firework.colors.is_empty() {
            firework.colors.push(Rgb(255, 255, 255));
        }
        Ok(firework)
    }
}
