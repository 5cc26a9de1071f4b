//! The built-in lobby: a floating garden around a plaza, with a shrine for each shipped crate.
//!
//! It is the same at every start, because `crate.blocks` refers to it by coordinates.

mod portal;
mod sights;

use keyfall_host::blocks::BuiltInWorld;
use valence::prelude::*;

/// The height of the ground's top layer.
const GROUND: i32 = 64;

/// It reaches from the tip of the underside to the tops of the trees.
pub(crate) const ISLAND: BuiltInWorld =
    BuiltInWorld { radius: 3, heights: [32, 79], spawn: DVec3::new(0.5, GROUND as f64 + 1.0, 0.5), build };

const PLAZA_RADIUS: f64 = 9.4;
const ISLAND_RADIUS: f64 = 21.0;

/// The x and z of each chest, and the x of its arch. The first two arches stand aside, so that from the spawn they
/// frame their chests and leave the portal in view.
const SHRINES: [([i32; 3], BlockState, BlockState); 3] = [
    ([3, 4, 5], BlockState::ENDER_CHEST, BlockState::AMETHYST_BLOCK),
    ([-3, 4, -5], BlockState::CHEST, BlockState::WAXED_COPPER_BLOCK),
    ([-12, 3, -12], BlockState::CHEST, BlockState::EMERALD_BLOCK),
];
const TREES: [(i32, i32, i32); 6] =
    [(-10, 12, 6), (11, 12, 5), (15, -5, 6), (-15, -5, 5), (11, -12, 5), (-11, -12, 6)];
const LAMPS: [(i32, i32); 6] = [(8, 3), (-8, 3), (8, -3), (-8, -3), (3, -8), (-3, -8)];
const FOUNTAIN: (i32, i32) = (13, 7);

fn build(layer: &mut ChunkLayer) {
    for (x, z) in square(ISLAND_RADIUS as i32 + 3) {
        land(layer, x, z);
    }
    fountain(layer);
    portal::gate(layer);
    portal::launch_pads(layer);
    sights::quarry(layer);
    sights::ruin(layer);
    SHRINES.into_iter().for_each(|(place, chest, accent)| shrine(layer, place, chest, accent));
    TREES.into_iter().for_each(|(x, z, height)| cherry_tree(layer, x, z, height));
    LAMPS.into_iter().for_each(|(x, z)| lamp(layer, x, z));
}

/// One column of the island, from its rocky underside to what grows on it.
fn land(layer: &mut ChunkLayer, x: i32, z: i32) {
    let (distance, angle) = (distance(x, z), f64::from(z).atan2(x.into()));
    let inland = ISLAND_RADIUS + 1.3 * (3.0 * angle).sin() + 0.8 * (7.0 * angle + 1.0).sin() - distance;
    if inland < 0.0 {
        return;
    }
    let depth = (2.0 + 2.6 * inland.powf(0.68)) as i32 + scatter(x, 0, z, 3) as i32;
    for below in 1..=depth {
        let rock = [BlockState::STONE, BlockState::STONE, BlockState::ANDESITE, BlockState::TUFF];
        let block = if below <= 2 { BlockState::DIRT } else { rock[scatter(x, below, z, rock.len())] };
        layer.set_block([x, GROUND - below, z], block);
    }

    let on_path = inland > 4.0 && (x.abs() <= 1 || z.abs() <= 1);
    let (ground, cover) = match () {
        () if distance <= PLAZA_RADIUS => (paving(x, z), BlockState::AIR),
        () if on_path => (weathered_bricks(x, z), BlockState::AIR),
        // The hedge keeps walkers from the edge.
        () if inland < 1.5 => (BlockState::MOSS_BLOCK, hedge(x, z)),
        () => (BlockState::GRASS_BLOCK, plant(x, z)),
    };
    layer.set_block([x, GROUND, z], ground);
    layer.set_block([x, GROUND + 1, z], cover);
}

fn paving(x: i32, z: i32) -> BlockState {
    match distance(x, z) {
        0.0 => BlockState::SEA_LANTERN,
        ..1.5 => BlockState::CHISELED_QUARTZ_BLOCK,
        ..2.5 => BlockState::PURPUR_BLOCK,
        ..7.4 if x == 0 || z == 0 || x.abs() == z.abs() => BlockState::POLISHED_DIORITE,
        ..7.4 => BlockState::SMOOTH_QUARTZ,
        ..8.4 => BlockState::POLISHED_DEEPSLATE,
        _ => BlockState::STONE_BRICKS,
    }
}

fn weathered_bricks(x: i32, z: i32) -> BlockState {
    match scatter(x, 1, z, 6) {
        0 => BlockState::MOSSY_STONE_BRICKS,
        1 => BlockState::CRACKED_STONE_BRICKS,
        _ => BlockState::STONE_BRICKS,
    }
}

fn hedge(x: i32, z: i32) -> BlockState {
    if scatter(x, 2, z, 3) == 0 { BlockState::FLOWERING_AZALEA_LEAVES } else { BlockState::AZALEA_LEAVES }
}

fn plant(x: i32, z: i32) -> BlockState {
    match scatter(x, 3, z, 24) {
        0 => BlockState::ALLIUM,
        1 => BlockState::OXEYE_DAISY,
        2 => BlockState::CORNFLOWER,
        3 | 4 => BlockState::PINK_PETALS.set(PropName::FlowerAmount, PropValue::_3),
        5..=9 => BlockState::GRASS,
        _ => BlockState::AIR,
    }
}

/// A chest at eye level on a pedestal, with an arch behind it. Above it stays room for the label.
fn shrine(layer: &mut ChunkLayer, [x, z, arch]: [i32; 3], chest: BlockState, accent: BlockState) {
    for (dx, dz) in square(1) {
        layer.set_block([x + dx, GROUND, z + dz], accent);
        layer.set_block([x + dx, GROUND + 1, z + dz], BlockState::AIR);
    }
    layer.set_block([x, GROUND + 1, z], BlockState::CHISELED_POLISHED_BLACKSTONE);
    layer.set_block([x, GROUND + 2, z], chest.set(PropName::Facing, PropValue::North));

    let (x, back) = (arch, z + 3);
    for side in [x - 2, x + 2] {
        layer.set_block([side, GROUND + 1, back], BlockState::CHISELED_QUARTZ_BLOCK);
        for y in 2..=5 {
            layer.set_block([side, GROUND + y, back], BlockState::QUARTZ_PILLAR);
        }
        layer.set_block([side, GROUND + 6, back], BlockState::SMOOTH_QUARTZ_SLAB);
    }
    for (dx, facing) in [(-1, PropValue::West), (1, PropValue::East)] {
        let corner =
            BlockState::QUARTZ_STAIRS.set(PropName::Half, PropValue::Top).set(PropName::Facing, facing);
        layer.set_block([x + dx, GROUND + 5, back], corner);
        layer.set_block([x + dx, GROUND + 6, back], BlockState::SMOOTH_QUARTZ);
    }
    layer.set_block([x, GROUND + 6, back], accent);
    layer.set_block([x, GROUND + 5, back], BlockState::LANTERN.set(PropName::Hanging, PropValue::True));
}

fn fountain(layer: &mut ChunkLayer) {
    let (x, z) = FOUNTAIN;
    for (dx, dz) in square(3).filter(|&(dx, dz)| distance(dx, dz) < 3.7) {
        let (floor, ground, rim) = match distance(dx, dz) {
            ..2.5 => (BlockState::PRISMARINE_BRICKS, BlockState::WATER, BlockState::AIR),
            _ => (BlockState::DIRT, BlockState::STONE_BRICKS, BlockState::SMOOTH_QUARTZ_SLAB),
        };
        for (y, block) in (GROUND - 1..).zip([floor, ground, rim]) {
            layer.set_block([x + dx, y, z + dz], block);
        }
    }
    let pillar = BlockState::QUARTZ_PILLAR;
    for (y, block) in
        (GROUND..).zip([pillar, pillar, pillar, BlockState::SEA_LANTERN, BlockState::AMETHYST_CLUSTER])
    {
        layer.set_block([x, y, z], block);
    }
}

fn cherry_tree(layer: &mut ChunkLayer, x: i32, z: i32, height: i32) {
    for (dy, radius) in [(-1, 3.2), (0, 4.2), (1, 3.6), (2, 2.3)] {
        let y = GROUND + height + dy;
        for (dx, dz) in square(4) {
            let ragged = radius - 0.4 * scatter(x + dx, y, z + dz, 3) as f64;
            if distance(dx, dz) <= ragged {
                layer.set_block([x + dx, y, z + dz], BlockState::CHERRY_LEAVES);
            }
        }
    }
    for y in 1..=height {
        layer.set_block([x, GROUND + y, z], BlockState::CHERRY_LOG);
    }
}

fn lamp(layer: &mut ChunkLayer, x: i32, z: i32) {
    let post = BlockState::DARK_OAK_FENCE;
    for (y, block) in (GROUND + 1..).zip([BlockState::STONE_BRICK_WALL, post, post, BlockState::LANTERN]) {
        layer.set_block([x, y, z], block);
    }
}

fn square(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |z| (x, z)))
}

fn distance(x: i32, z: i32) -> f64 {
    f64::from(x).hypot(z.into())
}

/// A number below `choices` that looks random but depends only on the position.
fn scatter(x: i32, y: i32, z: i32, choices: usize) -> usize {
    let mut hash =
        (x.wrapping_mul(73_856_093) ^ y.wrapping_mul(19_349_663) ^ z.wrapping_mul(83_492_791)) as u32;
    hash = (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d);
    (hash ^ (hash >> 13)) as usize % choices
}
