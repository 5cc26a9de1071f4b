//! What a player can reach, and what they are looking at.

use valence::entity::Pose;
use valence::entity::entity::Pose as PoseComponent;
use valence::math::Aabb;
use valence::prelude::*;

use super::{at, corner};

/// How many blocks from their eyes a player can click or point at.
pub(crate) const REACH: f64 = 6.0;

/// The first block along the player's line of sight that they could bump into, within six blocks.
pub fn looked_at(world: &World, player: Entity) -> Option<BlockPos> {
    let (eyes, direction) = (eyes(world, player)?, world.get::<Look>(player)?.vec().as_dvec3());
    blocks_along(eyes, direction).find(|&block| {
        let hits = |shape: Aabb| hit(eyes - corner(block), direction, shape.min(), shape.max());
        at(world, block).collision_shapes().any(hits)
    })
}

pub(super) fn can_reach(world: &World, player: Entity, block: BlockPos) -> bool {
    eyes(world, player)
        .is_some_and(|eyes| eyes.clamp(corner(block), corner(block) + 1.0).distance(eyes) <= REACH)
}

pub(crate) fn eyes(world: &World, player: Entity) -> Option<DVec3> {
    let sneaking = world.get::<PoseComponent>(player)?.0 == Pose::Sneaking;
    Some(world.get::<Position>(player)?.0 + DVec3::Y * if sneaking { 1.27 } else { 1.62 })
}

/// Every block that a ray crosses within reach, nearest first.
fn blocks_along(origin: DVec3, direction: DVec3) -> impl Iterator<Item = BlockPos> {
    let (mut cell, step) = (origin.floor(), direction.signum());
    let stride = direction.abs().recip();
    let to_wall = (cell + step.max(DVec3::ZERO) - origin).abs();
    // The distance along the ray at which it next crosses a wall, for each axis.
    let mut walls = DVec3::select(stride.cmplt(DVec3::splat(f64::INFINITY)), to_wall * stride, stride);
    let first = BlockPos::from_pos(cell);
    std::iter::successors(Some(first), move |_| {
        let axis =
            (0..3).min_by(|&a, &b| walls[a].total_cmp(&walls[b])).filter(|&axis| walls[axis] <= REACH)?;
        cell[axis] += step[axis];
        walls[axis] += stride[axis];
        Some(BlockPos::from_pos(cell))
    })
}

fn hit(origin: DVec3, direction: DVec3, min: DVec3, max: DVec3) -> bool {
    let (a, b) = ((min - origin) / direction, (max - origin) / direction);
    let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
    enters <= leaves && leaves >= 0.0 && enters <= REACH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_ends_at_six_blocks() {
        let blocks: Vec<_> =
            blocks_along(DVec3::new(0.5, 64.5, 0.5), DVec3::NEG_Z).map(|block| block.z).collect();
        assert_eq!(blocks, [0, -1, -2, -3, -4, -5, -6]);
    }

    #[test]
    fn a_slanted_ray_skips_no_block() {
        let blocks: Vec<_> =
            blocks_along(DVec3::new(0.2, 64.9, 0.5), DVec3::new(1.0, -0.7, 0.4).normalize()).collect();
        assert!(blocks.len() > 6);
        assert!(blocks.windows(2).all(|pair| corner(pair[0]).distance(corner(pair[1])) == 1.0));
    }
}
