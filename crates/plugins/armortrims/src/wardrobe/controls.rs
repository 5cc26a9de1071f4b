//! The fitting room's buttons, and where each stands.
//!
//! Patterns are on the left above the tools; materials are on the right above the pieces and SAVE.

use keyfall_host::scene::PartId;
use valence::prelude::*;

use crate::catalogue::Trims;
use crate::trim::Target;

/// The panels lie between these two distances from the middle, where the mannequin stands.
pub(super) const INNER: f32 = 0.84;
pub(super) const OUTER: f32 = 2.28;
pub(super) const PANEL: f32 = OUTER - INNER;
pub(super) const GRID_TOP: f32 = 1.1;
pub(super) const PIECES_TOP: f32 = -0.36;
pub(super) const SAVE_BOTTOM: f32 = -1.2;
pub(super) const BOTTOM: f32 = -1.48;
/// Five rows of these hold every pattern that the game has, and three every material.
const COLUMNS: usize = 4;
const GUTTER: f32 = 0.04;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Control {
    /// By its place in the catalogue, as is a material.
    Pattern(usize),
    Material(usize),
    Target(Target),
    Strip,
    Revert,
    Turn,
    Armor,
    Crate,
    Leave,
    Save,
}

impl Control {
    pub(super) fn all(trims: &Trims) -> impl Iterator<Item = (PartId, Self)> + use<> {
        let tools =
            [Self::Strip, Self::Revert, Self::Turn, Self::Armor, Self::Crate, Self::Leave, Self::Save];
        let halves = (0..trims.patterns.len())
            .map(Self::Pattern)
            .chain((0..trims.materials.len()).map(Self::Material));
        let controls = halves.chain(Target::all().map(Self::Target)).chain(tools);
        controls.enumerate().map(|(index, control)| (PartId("control", index), control))
    }

    pub(super) fn with_id(trims: &Trims, id: PartId) -> Option<Self> {
        Self::all(trims).find(|(other, _)| *other == id).map(|(_, control)| control)
    }

    /// Its middle and its size.
    pub(super) fn place(self) -> (Vec2, Vec2) {
        let side = PANEL / COLUMNS as f32;
        let cell = |left: f32, top: f32, column: usize, size: Vec2| {
            (Vec2::new(left + (column as f32 + 0.5) * size.x, top - size.y / 2.0), size - GUTTER)
        };
        let grid = |left, index: usize| {
            cell(left, GRID_TOP - (index / COLUMNS) as f32 * side, index % COLUMNS, Vec2::splat(side))
        };
        let tool = |column| cell(-OUTER, SAVE_BOTTOM + side, column, Vec2::splat(side));
        match self {
            Self::Pattern(index) => grid(-OUTER, index),
            Self::Material(index) => grid(INNER, index),
            Self::Target(target) => {
                let column = Target::all().position(|other| other == target).unwrap_or_default();
                cell(INNER, PIECES_TOP, column, Vec2::splat(PANEL / Target::all().count() as f32))
            }
            Self::Strip => tool(0),
            Self::Turn => tool(1),
            Self::Armor => tool(2),
            Self::Crate => tool(3),
            Self::Revert | Self::Leave => {
                let size = Vec2::new(PANEL / 2.0, SAVE_BOTTOM - BOTTOM);
                cell(-OUTER, SAVE_BOTTOM, usize::from(self == Self::Revert), size)
            }
            Self::Save => cell(INNER, SAVE_BOTTOM + side, 0, Vec2::new(PANEL, side)),
        }
    }
}
