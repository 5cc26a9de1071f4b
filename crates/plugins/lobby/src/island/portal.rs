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
    for (x, y) in (-2..=2_i32).flat_map(|x| (GROUND..=lintel).map(move |y| (x, y))) {
        let block = match (x.abs() == 2, y == GROUND || y == lintel) {
            (true, true) => BlockState::CRYING_OBSIDIAN,
            (false, false) => BlockState::NETHER_PORTAL,
            _ => BlockState::OBSIDIAN,
        };
        layer.set_block([x, y, PORTAL], block);
        // The island ends here, and a player whom no server takes must not walk on.
        layer.set_block([x, y, PORTAL + 1], BlockState::AMETHYST_BLOCK);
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
