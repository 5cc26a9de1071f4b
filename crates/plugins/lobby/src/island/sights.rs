//! What the paths lead to: a quarry in the north and a ruin with a chest in the east.
//!
//! The shipped mine and loot chest refer to both by coordinates.

use valence::prelude::*;

use super::{GROUND, scatter, square, weathered_bricks};

const HILL: (i32, i32) = (0, -17);
const HILL_RADII: DVec3 = DVec3::new(7.4, 8.6, 4.6);
/// How far the gallery reaches to each side, and how high.
const GALLERY: (i32, i32) = (3, 4);
/// Its mouth, the face of the rock, and its far end.
const GALLERY_DEPTHS: [i32; 3] = [-13, -16, -18];
const RUIN: (i32, i32) = (16, 0);

/// A mossy hill with a timbered gallery. It is made of nothing that the shipped mine grows.
pub(super) fn quarry(layer: &mut ChunkLayer) {
    let ((half, height), [mouth, face, end]) = (GALLERY, GALLERY_DEPTHS);
    for (dx, dz) in square(HILL_RADII.x as i32) {
        let (x, z) = (HILL.0 + dx, HILL.1 + dz);
        let rise = 1.0 - (f64::from(dx) / HILL_RADII.x).powi(2) - (f64::from(dz) / HILL_RADII.z).powi(2);
        let dome =
            if rise > 0.0 { (HILL_RADII.y * rise.sqrt()) as i32 - scatter(x, 4, z, 2) as i32 } else { 0 };
        let roofs_gallery = x.abs() <= half + 1 && (end - 1..mouth).contains(&z);
        crag(layer, x, z, if roofs_gallery { dome.max(height + 1) } else { dome });
    }
    for (x, z) in (-half..=half).flat_map(|x| (end..=mouth).map(move |z| (x, z))) {
        let floor = if scatter(x, 5, z, 3) == 0 { BlockState::GRAVEL } else { BlockState::COBBLESTONE };
        layer.set_block([x, GROUND, z], floor);
        for y in 1..=height {
            layer.set_block([x, GROUND + y, z], if z <= face { BlockState::STONE } else { BlockState::AIR });
        }
    }
    timbers(layer);
}

fn crag(layer: &mut ChunkLayer, x: i32, z: i32, height: i32) {
    let rock = [BlockState::TUFF, BlockState::TUFF, BlockState::ANDESITE, BlockState::MOSSY_COBBLESTONE];
    for y in 1..=height {
        let is_mossy = y == height && scatter(x, 6, z, 3) > 0;
        let block = if is_mossy { BlockState::MOSS_BLOCK } else { rock[scatter(x, y, z, rock.len())] };
        layer.set_block([x, GROUND + y, z], block);
        if is_mossy && scatter(x, 7, z, 6) == 0 {
            layer.set_block([x, GROUND + y + 1, z], BlockState::FLOWERING_AZALEA);
        }
    }
}

fn timbers(layer: &mut ChunkLayer) {
    let ((half, height), [mouth, face, _]) = (GALLERY, GALLERY_DEPTHS);
    let top = GROUND + height;
    for x in -half - 2..=half + 2 {
        layer.set_block(
            [x, top + 1, mouth],
            BlockState::STRIPPED_SPRUCE_LOG.set(PropName::Axis, PropValue::X),
        );
        layer.set_block([x, top + 2, mouth], BlockState::SPRUCE_SLAB);
    }
    for (side, outward) in [(-1, PropValue::West), (1, PropValue::East)] {
        for y in GROUND + 1..=top {
            layer.set_block([side * (half + 1), y, mouth], BlockState::SPRUCE_LOG);
        }
        let brace =
            BlockState::SPRUCE_STAIRS.set(PropName::Half, PropValue::Top).set(PropName::Facing, outward);
        layer.set_block([side * half, top, mouth], brace);
        layer.set_block(
            [side * (half - 1), top, mouth],
            BlockState::LANTERN.set(PropName::Hanging, PropValue::True),
        );
    }
    for z in face + 1..=mouth + 3 {
        layer.set_block([0, GROUND + 1, z], BlockState::RAIL);
    }
    let props = [
        (-half - 1, BlockState::ANVIL),
        (half + 1, BlockState::RAW_COPPER_BLOCK),
        (half + 2, BlockState::RAW_IRON_BLOCK),
    ];
    for (x, prop) in props {
        layer.set_block([x, GROUND + 1, mouth + 1], prop);
    }
}

/// Four broken columns around a chest at eye level.
pub(super) fn ruin(layer: &mut ChunkLayer) {
    let (x, z) = RUIN;
    for (dx, dz) in square(2) {
        let is_inner = dx.abs().max(dz.abs()) < 2;
        let floor = if is_inner { BlockState::POLISHED_ANDESITE } else { weathered_bricks(x + dx, z + dz) };
        layer.set_block([x + dx, GROUND, z + dz], floor);
        layer.set_block([x + dx, GROUND + 1, z + dz], BlockState::AIR);
    }
    for (dx, dz, height) in [(-2, -2, 1), (-2, 2, 1), (2, -2, 3), (2, 2, 3)] {
        layer.set_block([x + dx, GROUND + 1, z + dz], BlockState::CHISELED_STONE_BRICKS);
        for y in 2..=height {
            layer.set_block([x + dx, GROUND + y, z + dz], weathered_bricks(x + dx + y, z + dz));
        }
        layer.set_block([x + dx, GROUND + height + 1, z + dz], BlockState::LANTERN);
    }
    for dz in -1..=1 {
        layer.set_block([x + 2, GROUND + 1, z + dz], BlockState::FLOWERING_AZALEA_LEAVES);
    }
    layer.set_block([x, GROUND + 1, z], BlockState::MOSSY_STONE_BRICKS);
    layer.set_block([x, GROUND + 2, z], BlockState::CHEST.set(PropName::Facing, PropValue::West));
}
