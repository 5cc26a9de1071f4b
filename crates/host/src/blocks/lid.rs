//! Lids that open for the eye alone. The block itself stays as it is.

use keyfall_wire::messages::{MoveLid, SetBlock};
use valence::prelude::*;

use super::at;
use crate::outgoing;
use crate::terrain::Terrain;

/// Shows one player a chest, a shulker box or a barrel as open or shut. Other blocks have no lid to move.
pub fn show_lid(world: &mut World, player: Entity, position: BlockPos, is_open: bool) {
    let state = at(world, position);
    let name = state.to_kind().to_str();
    if name.ends_with("chest") || name.ends_with("shulker_box") {
        outgoing::send(world, player, &MoveLid { position, state, is_open });
    } else if state.to_kind() == BlockKind::Barrel {
        let state = if is_open { state.set(PropName::Open, PropValue::True) } else { state };
        outgoing::compose(world, player, |world, out| {
            out.write(&SetBlock { scenery: &world.resource::<Terrain>().scenery, position, state });
        });
    }
}
