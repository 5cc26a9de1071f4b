//! What a scene is made of.

use keyfall_config::{Rgb, Styled};
use valence::math::Quat;
use valence::prelude::*;

use super::Skin;
use crate::Icon;

/// The room that one letter of a text takes, in blocks.
const LETTER: Vec2 = Vec2::new(0.165, 0.25);

/// Names a part within its scene. `"lid"`, `3` and `("face", 3)` all convert to one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct PartId(pub &'static str, pub usize);

impl From<&'static str> for PartId {
    fn from(name: &'static str) -> Self {
        Self(name, 0)
    }
}

impl From<usize> for PartId {
    fn from(index: usize) -> Self {
        Self("", index)
    }
}

impl From<(&'static str, usize)> for PartId {
    fn from((name, index): (&'static str, usize)) -> Self {
        Self(name, index)
    }
}

/// What a mannequin wears: the helmet, chestplate, leggings and boots.
pub type Equipment = [Icon; 4];

/// One thing in a scene. It is scaled, then turned, then moved; unturned, it faces +Z.
#[derive(Clone, PartialEq)]
#[must_use]
pub struct Part {
    pub(super) shape: Shape,
    /// From the scene's origin, along the world's axes, for what is too far away for `translation`.
    pub(super) anchor: DVec3,
    pub(super) translation: Vec3,
    pub(super) rotation: Quat,
    pub(super) scale: Vec3,
    pub(super) glow: Option<Rgb>,
    pub(super) ticks: u16,
}

#[derive(Clone, PartialEq)]
pub(super) enum Shape {
    Item { icon: Icon, as_in_slot: bool },
    Block(BlockState),
    Text { text: Styled, background: u32 },
    Label(Styled),
    Hitbox { width: f32, height: f32 },
    Mannequin { skin: Skin, equipment: Equipment, held: Option<Icon> },
}

impl Part {
    /// An item's bare model, centred and one block wide. A head is half that, and hangs below the centre.
    pub fn item(icon: Icon) -> Self {
        Self::new(Shape::Item { icon, as_in_slot: false })
    }

    /// An item as a menu slot shows it, centred and one block wide: blocks and heads are seen from a corner.
    pub fn icon(icon: Icon) -> Self {
        Self::new(Shape::Item { icon, as_in_slot: true })
    }

    /// A block that fills the space from its own position to `scale`, so it turns about that corner.
    pub fn block(block: BlockState) -> Self {
        Self::new(Shape::Block(block))
    }

    /// Text that can be read from the front only. It is centred and grows upwards, a quarter of a block for
    /// each line and about 0.15 for each letter. `background` is ARGB, and 0 is none.
    pub fn text(text: Styled, background: u32) -> Self {
        Self::new(Shape::Text { text, background })
    }

    /// Text on a dark panel that always faces its reader. In 1.20.1 it jumps when it is moved. It ignores [`turned`](Self::turned).
    pub fn label(text: Styled) -> Self {
        Self::new(Shape::Label(text))
    }

    /// An unseen box that raises [`SceneClick`](super::SceneClick). It stands on its position, with its
    /// sides along the world's axes. A client clicks it from three blocks at most.
    pub fn hitbox(width: f32, height: f32) -> Self {
        Self::new(Shape::Hitbox { width, height })
    }

    /// A player's figure without a name tag, which can be clicked too. It stands on its position, turns
    /// about Y, tilts only its head, and cannot be scaled.
    pub fn mannequin(skin: Skin, equipment: Equipment) -> Self {
        Self::new(Shape::Mannequin { skin, equipment, held: None })
    }

    /// Puts an item into a mannequin's main hand.
    pub fn holding(mut self, item: Icon) -> Self {
        if let Shape::Mannequin { held, .. } = &mut self.shape {
            *held = Some(item);
        }
        self
    }

    /// Places it in the scene.
    pub fn at(self, translation: Vec3) -> Self {
        Self { translation, ..self }
    }

    /// Turns it about its own position.
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Stretches it along its own axes.
    pub fn scaled(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// Outlines an item or a block in a colour.
    pub fn glowing(self, color: Rgb) -> Self {
        Self { glow: Some(color), ..self }
    }

    /// Makes clients glide to this position, turn and scale in so many ticks, by the shortest way. A new part,
    /// and any part for a new viewer, appears at once where it is headed.
    pub fn over(self, ticks: u16) -> Self {
        Self { ticks, ..self }
    }

    /// Scales a text to the largest size at which it fits into a width and a height.
    pub(super) fn fitted(self, space: Vec2) -> Self {
        let size = self.clone().scaled(Vec3::ONE).text_size();
        self.scaled(Vec3::splat((space / size).min_element()))
    }

    /// The width and height of a text, reckoned for bold letters.
    pub(super) fn text_size(&self) -> Vec2 {
        let Shape::Text { text, .. } = &self.shape else { return self.scale.truncate() };
        let text = text.plain();
        let longest = text.split('\n').map(|line| line.chars().count()).max().unwrap_or_default().max(1);
        Vec2::new(longest as f32, text.split('\n').count() as f32) * LETTER * self.scale.truncate()
    }

    /// The same part in a scene that is `zoom` times as large.
    pub(super) fn zoomed(self, zoom: f32) -> Self {
        Self { translation: self.translation * zoom, scale: self.scale * zoom, ..self }
    }

    /// Moves it from the scene's origin along the world's axes, by any distance. It cannot glide to another anchor.
    pub fn anchored(self, anchor: DVec3) -> Self {
        Self { anchor, ..self }
    }

    fn new(shape: Shape) -> Self {
        let (translation, rotation, scale) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
        Self { shape, anchor: DVec3::ZERO, translation, rotation, scale, glow: None, ticks: 0 }
    }

    /// Whether the entity that shows this part can show `next` too.
    pub(super) fn can_become(&self, next: &Self) -> bool {
        match (&self.shape, &next.shape) {
            _ if self.anchor != next.anchor => false,
            (Shape::Mannequin { skin, .. }, Shape::Mannequin { skin: other, .. }) => skin == other,
            (shape, other) => std::mem::discriminant(shape) == std::mem::discriminant(other),
        }
    }

    /// The width and height within which it can be clicked.
    pub(super) fn clickable(&self) -> Option<(f32, f32)> {
        match self.shape {
            Shape::Hitbox { width, height } => Some((width, height)),
            Shape::Mannequin { .. } => Some((0.6, 1.8)),
            _ => None,
        }
    }
}
