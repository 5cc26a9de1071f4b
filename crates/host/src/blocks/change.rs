//! Breaking, blasting, pushing and placing. Every change to the world comes through here, so a claim holds
//! against all of them.

use valence::layer::chunk::IntoBlock;
use valence::prelude::*;

use super::{Claims, at};
use crate::terrain::{SkyLight, Terrain};

/// The longest row that a push moves, as with a piston.
const PUSHED_MAX: usize = 12;
const BLAST_RADIUS_MAX: u8 = 16;

/// Something that would alter blocks.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Change {
    /// One block is broken.
    Break(BlockPos),
    /// Every block within the radius, 16 at most, is destroyed. A claimed block is spared, and the rest go.
    Explosion(BlockPos, u8),
    /// The row that starts at this block moves one step. One claimed block in it, or in its way, stops it all.
    Push(BlockPos, Direction),
}

/// Carries out a change as far as claims allow, and returns how many blocks it removed or moved.
pub fn change(world: &mut World, change: Change) -> usize {
    let claims = world.resource::<Claims>();
    let solid = |block: &BlockPos| !at(world, *block).is_air();
    let (taken, step): (Vec<BlockPos>, _) = match change {
        Change::Break(block) => {
            (Some(block).filter(|block| solid(block) && !claims.holds(*block)).into_iter().collect(), None)
        }
        Change::Explosion(center, radius) => {
            (ball(center, radius).filter(|block| solid(block) && !claims.holds(*block)).collect(), None)
        }
        Change::Push(first, direction) => {
            let line =
                || std::iter::successors(Some(first), move |block| Some(block.get_in_direction(direction)));
            let row: Vec<_> = line().take(PUSHED_MAX + 1).take_while(solid).collect();
            let stuck = row.len() > PUSHED_MAX || line().take(row.len() + 1).any(|block| claims.holds(block));
            (if stuck { Vec::new() } else { row }, Some(direction))
        }
    };

    for &position in taken.iter().rev() {
        if let (Some(block), Some(direction)) = (set(world, position, BlockState::AIR), step) {
            set(world, position.get_in_direction(direction), block);
        }
    }
    taken.len()
}

/// Sets a block for `owner`, and says whether it could: another's claim holds, and the world has an edge.
pub fn place(world: &mut World, owner: &str, block: BlockPos, state: BlockState) -> bool {
    !world.resource::<Claims>().is_anothers(owner, block) && set(world, block, state).is_some()
}

/// Returns the block that was there, or `None` outside the world.
fn set(world: &mut World, position: BlockPos, block: impl IntoBlock) -> Option<Block> {
    let layer = world.resource::<Terrain>().layer;
    let old = world.get_mut::<ChunkLayer>(layer)?.set_block(position, block)?;
    world.resource_mut::<SkyLight>().add(position);
    Some(old)
}

fn ball(center: BlockPos, radius: u8) -> impl Iterator<Item = BlockPos> {
    let radius = i32::from(radius.min(BLAST_RADIUS_MAX));
    let span = move || -radius..=radius;
    span()
        .flat_map(move |x| span().flat_map(move |y| span().map(move |z| (x, y, z))))
        .filter(move |(x, y, z)| x * x + y * y + z * z <= radius * radius)
        .map(move |(x, y, z)| BlockPos::new(center.x + x, center.y + y, center.z + z))
}
