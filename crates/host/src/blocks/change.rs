//! Breaking, blasting, pushing and placing. Every change to the world comes through here, so a claim holds
//! against all of them.

use std::sync::Arc;

use valence::layer::chunk::IntoBlock;
use valence::prelude::*;

use super::{AnyBlock, Claims, at, is_loaded};
use crate::terrain::{Containers, SkyLight, Terrain};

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

/// Sets a block of any version, and returns the one that was there, with all that it takes to put it back.
/// `None` if the place is claimed or lies outside the world.
pub fn replace(world: &mut World, position: BlockPos, block: AnyBlock) -> Option<AnyBlock> {
    if world.resource::<Claims>().holds(position) || !is_loaded(world, position) {
        return None;
    }
    let (old, AnyBlock { state, newer, data, contents }) = (AnyBlock::at(world, position), block);
    if old.newer != newer {
        Arc::make_mut(&mut world.resource_mut::<Terrain>().scenery).set(position, newer.as_ref(), state);
        if old.state == state {
            // Valence tells clients only of a state that changes.
            set(world, position, if state.is_air() { BlockState::STONE } else { BlockState::AIR });
        }
    }
    // A client draws a chest or a sign only if its chunk has data for it.
    set(world, position, Block::new(state, state.block_entity_kind().map(|_| data)));
    let containers = &mut world.resource_mut::<Containers>().into_inner().0;
    containers.remove(&position);
    containers.extend((!contents.is_empty()).then_some((position, contents)));
    Some(old)
}

/// Once a tick, so that many changes cost one copy of the scenery.
pub(super) fn show_scenery(terrain: Res<Terrain>) {
    terrain.rewriter.show(&terrain.scenery);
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
