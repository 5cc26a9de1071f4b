//! The portal at the end of the southern path, and the launch pads. `config/lobby.yml` makes them work.

use valence::prelude::*;

use super::{GROUND, weathered_bricks};

/// Its z. The opening is three blocks wide around x = 0.
const PORTAL: i32 = 18;
const OPENING_HEIGHT: i32 = 4;
/// Where the forecourt leaves the plaza.
const FORECOURT: i32 = 10;
const LAUNCH_PADS: [(i32, i32); 2] = [(0, 7), (6, 0)];

pub(super) fn gate(layer: &mut ChunkLayer) {
    forecourt(layer);
    let lintel = GROUND + OPENING_HEIGHT + 1;
    // The game closes the chat and every menu of a player who touches a portal block, and sways their view. A pane
    // keeps them off it, and still lets their feet into the block that sets the portal off.
    let pane = BlockState::PURPLE_STAINED_GLASS_PANE
        .set(PropName::East, PropValue::True)
        .set(PropName::West, PropValue::True);
    for (x, y) in (-2..=2_i32).flat_map(|x| (GROUND..=lintel).map(move |y| (x, y))) {
        let blocks = match (x.abs() == 2, y == GROUND || y == lintel) {
            (true, true) => [BlockState::CRYING_OBSIDIAN; 2],
            (false, false) => [pane, BlockState::NETHER_PORTAL],
            _ => [BlockState::OBSIDIAN; 2],
        };
        for (z, block) in (PORTAL..).zip(blocks.into_iter().chain([BlockState::AMETHYST_BLOCK])) {
            layer.set_block([x, y, z], block);
        }
    }
    for x in [-3, 3] {
        (GROUND + 1..lintel).for_each(|y| _ = layer.set_block([x, y, PORTAL], BlockState::QUARTZ_PILLAR));
        layer.set_block([x, lintel, PORTAL], BlockState::SEA_LANTERN);
    }
}

fn forecourt(layer: &mut ChunkLayer) {
    for (x, z) in (-3..=3_i32).flat_map(|x| (FORECOURT..=PORTAL).map(move |z| (x, z))) {
        let floor = match x.abs() {
            0 => BlockState::PURPUR_BLOCK,
            1 => BlockState::SMOOTH_QUARTZ,
            _ => weathered_bricks(x, z),
        };
        layer.set_block([x, GROUND, z], floor);
        layer.set_block([x, GROUND + 1, z], BlockState::AIR);
    }
}

pub(super) fn launch_pads(layer: &mut ChunkLayer) {
    for (x, z) in LAUNCH_PADS {
        layer.set_block([x, GROUND, z], BlockState::REDSTONE_BLOCK);
        layer.set_block([x, GROUND + 1, z], BlockState::LIGHT_WEIGHTED_PRESSURE_PLATE);
    }
}
