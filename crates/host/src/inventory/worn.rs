//! The armor that a player is seen to wear, whichever plugin has styled it.

use keyfall_anvil::Fields;
use keyfall_config::Rgb;
use keyfall_wire::item::ShownItem;

use super::looks::{Piece, seen_by_others};
use crate::players::Player;

/// What other players see in one armor slot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worn {
    /// The item's id, like `iron_boots`.
    pub item: String,
    /// The material of its trim, like `gold`.
    pub trim_material: Option<String>,
    /// The colour of dyed leather.
    pub dye: Option<Rgb>,
}

impl Worn {
    /// `None` if the player is seen with nothing in that slot.
    pub fn by(player: Player<'_>, piece: Piece) -> Option<Self> {
        let ShownItem { material, data, .. } = seen_by_others(player.world(), player.entity(), piece.slot())?;
        let trim = data.compound("Trim").and_then(|trim| trim.string("material"));
        let dye = data.compound("display").and_then(|display| display.int("color"));
        Some(Self {
            item: material,
            trim_material: trim.map(|id| id.trim_start_matches("minecraft:").to_owned()),
            dye: dye.map(i32::to_be_bytes).map(|[_, red, green, blue]| Rgb(red, green, blue)),
        })
    }
}
