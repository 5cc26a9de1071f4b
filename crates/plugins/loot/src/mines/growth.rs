//! The blocks of the mines. None of this is stored: every start fills them anew.

use std::collections::{BTreeSet, HashMap, HashSet};

use keyfall_core::loot::Weighted;
use keyfall_host::blocks::{self, Claims};
use keyfall_host::players::Player;
use valence::prelude::*;

use super::Mines;
use super::config::PATH;
use crate::chests::Chests;
use crate::now;
use crate::places::Region;

const CLAIMANT: &str = "mines";
/// A large mine fills over several ticks.
const BLOCKS_PER_TICK: usize = 1024;
const RETRY_TICKS: i64 = 10;
/// How far from a player's feet nothing grows, so that nobody is walled in.
const CLEARANCE: [DVec3; 2] = [DVec3::new(-1.0, 0.0, -1.0), DVec3::new(1.0, 2.0, 1.0)];

#[derive(Resource, Default)]
pub(super) struct Growth {
    /// The blocks that will grow, each after its tick.
    due: BTreeSet<(i64, BlockPos)>,
    /// What the world had where a mine is now.
    covered: HashMap<BlockPos, BlockState>,
}

/// Follows a load: gives back what no mine covers any more, and fills what is new.
pub(super) fn lay_out(world: &mut World) {
    let Growth { mut due, covered: mut before } = std::mem::take(&mut *world.resource_mut::<Growth>());
    let (mines, mut covered) = (world.resource::<Mines>(), HashMap::new());
    let waiting: HashSet<BlockPos> = due.iter().map(|&(_, block)| block).collect();
    let chests: HashSet<BlockPos> = world.resource::<Chests>().blocks().collect();
    // By then, other plugins have claimed their blocks.
    let next_tick = now(world) + 1;
    for mine in mines.iter() {
        for block in mine.region.blocks().filter(|block| !chests.contains(block)) {
            let (original, state) = (before.remove(&block), blocks::at(world, block));
            if !waiting.contains(&block) && (original.is_none() || mine.ore(state.to_kind()).is_none()) {
                due.insert((next_tick, block));
            }
            covered.insert(block, original.unwrap_or(state));
        }
        if ![mine.region.min, mine.region.max].iter().all(|&corner| blocks::is_loaded(world, corner)) {
            tracing::warn!(
                "The mine \"{}\" lies outside the loaded world; change its corners in {PATH}",
                mine.id
            );
        }
    }
    due.retain(|(_, block)| covered.contains_key(block));
    for (block, original) in before {
        blocks::place(world, CLAIMANT, block, original);
    }
    world.resource_mut::<Claims>().set(CLAIMANT, covered.keys().copied());
    world.insert_resource(Growth { due, covered });
}

/// Takes a block out of its mine until it regrows, and says whether it could.
pub(super) fn remove(world: &mut World, block: BlockPos) -> bool {
    let Some(ticks) = world.resource::<Mines>().at(block).map(|mine| mine.regrow_ticks) else { return false };
    let (removed, due) = (blocks::place(world, CLAIMANT, block, BlockState::AIR), now(world) + ticks);
    if removed {
        world.resource_mut::<Growth>().due.insert((due, block));
    }
    removed
}

/// Makes every block of a region grow anew.
pub(super) fn refill(world: &mut World, region: Region) {
    let due = &mut world.resource_mut::<Growth>().into_inner().due;
    due.retain(|&(_, block)| !region.contains(block));
    due.extend(region.blocks().map(|block| (0, block)));
}

pub(super) fn regrow(world: &mut World) {
    let (now, due) = (now(world), &world.resource::<Growth>().due);
    let ripe: Vec<_> =
        due.iter().take_while(|&&(tick, _)| tick <= now).take(BLOCKS_PER_TICK).copied().collect();
    if ripe.is_empty() {
        return;
    }
    let (occupied, rng) = (occupied(world), &mut rand::rng());
    for (tick, block) in ripe {
        let ores = world.resource::<Mines>().at(block).map_or(&[][..], |mine| &mine.ores);
        let grown = Weighted::pick(ores, |ore| ore.weight, rng).map(|ore| ore.kind.to_state());
        let due = &mut world.resource_mut::<Growth>().into_inner().due;
        due.remove(&(tick, block));
        if occupied.contains(&block) {
            due.insert((now + RETRY_TICKS, block));
        } else if let Some(grown) = grown {
            blocks::place(world, CLAIMANT, block, grown);
        }
    }
}

fn occupied(world: &World) -> HashSet<BlockPos> {
    let feet = Player::all(world).filter_map(|player| world.get::<Position>(player.entity()));
    let rooms = feet.map(|feet| CLEARANCE.map(|offset| BlockPos::from_pos(feet.0 + offset)));
    let rooms = rooms.map(|[low, high]| Region::between(low, high));
    let mines = world.resource::<Mines>();
    rooms
        .filter(|room| mines.iter().any(|mine| mine.region.overlaps(*room)))
        .flat_map(Region::blocks)
        .collect()
}
