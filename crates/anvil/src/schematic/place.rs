//! Where in the world a schematic stands, and where players arrive on it.

use valence_nbt::Compound;

use super::Grid;
use crate::level::Spawn;
use crate::nbt::{Fields, vanilla};

const FLOOR: i64 = -64;
const CEILING: i64 = 320;
/// With its far side, a schematic that starts here is still inside the world border.
const CORNER_MAX: i64 = 29_990_000;

/// The lowest corner and the spawn. The box is moved only if it would not fit into the world.
pub(super) fn locate(body: &Compound, is_version_3: bool, blocks: &Grid) -> ([i32; 3], Spawn) {
    let ([x, y, z], stood) = as_copied(body, is_version_3);
    let level = |axis: i64| if axis.abs() <= CORNER_MAX { axis } else { 0 };
    let corner =
        [level(x), y.clamp(FLOOR, CEILING - blocks.size[1] as i64), level(z)].map(|axis| axis as i32);
    let feet = feet(blocks, stood);
    (corner, Spawn { position: [0, 1, 2].map(|axis| corner[axis] + feet[axis]), yaw: 0.0 })
}

/// The lowest corner in the builder's world, and where they stood as seen from that corner.
///
/// In version 3, `Offset` leads from the builder to the corner. Before that, WorldEdit wrote the corner itself
/// there, and kept the way from the builder in its metadata.
fn as_copied(body: &Compound, is_version_3: bool) -> ([i64; 3], Option<[i64; 3]>) {
    let vector = |ints: &[i32]| <[i32; 3]>::try_from(ints).ok().map(|ints| ints.map(i64::from));
    let (offset, metadata) = (vector(body.ints("Offset")), body.compound("Metadata"));
    let (corner, from_builder) = if is_version_3 {
        let origin = metadata.and_then(|metadata| vector(metadata.compound("WorldEdit")?.ints("Origin")));
        let [origin, step] = [origin, offset].map(Option::unwrap_or_default);
        ([0, 1, 2].map(|axis| origin[axis] + step[axis]), offset)
    } else {
        let step =
            |it: &Compound| vector(&[it.int("WEOffsetX")?, it.int("WEOffsetY")?, it.int("WEOffsetZ")?]);
        (offset.unwrap_or_default(), metadata.and_then(step))
    };
    // A program that has no builder writes the corner itself, where nobody can have stood.
    (corner, from_builder.filter(|step| *step != [0; 3]).map(|step| step.map(|axis| -axis)))
}

/// Builders often copy from the air beside their build, and a player must not arrive over the void.
fn feet(blocks: &Grid, stood: Option<[i64; 3]>) -> [i32; 3] {
    let [width, height, length] = blocks.size;
    let is_block: Vec<bool> =
        blocks.palette.iter().map(|it| it.as_deref().is_some_and(|it| !is_air(it))).collect();
    let top = |x, z| (0..height).rev().find(|&y| is_block[blocks.at([x, y, z])]);

    if let Some([x, y, z]) = stood
        && let (Ok(x), Ok(z)) = (usize::try_from(x), usize::try_from(z))
        && x < width
        && z < length
        && top(x, z).is_some()
    {
        return [x as i32, y.clamp(1, height as i64) as i32, z as i32];
    }
    let mut nearest = (usize::MAX, [0; 3]);
    for (x, z) in (0..length).flat_map(|z| (0..width).map(move |x| (x, z))) {
        let distance = x.abs_diff(width / 2).pow(2) + z.abs_diff(length / 2).pow(2);
        if distance < nearest.0
            && let Some(y) = top(x, z)
        {
            nearest = (distance, [x, y + 1, z]);
        }
    }
    nearest.1.map(|axis| axis as i32)
}

/// A place as seen from the corner, if it lies in a box of that size.
pub(super) fn inside([x, y, z]: [i32; 3], size: [usize; 3]) -> Option<[usize; 3]> {
    let within = |axis: i32, side: usize| usize::try_from(axis).ok().filter(|axis| *axis < side);
    Some([within(x, size[0])?, within(y, size[1])?, within(z, size[2])?])
}

pub(super) fn is_air(block: &str) -> bool {
    matches!(vanilla(block), "air" | "cave_air" | "void_air" | "structure_void")
}
