//! The lid of a crate's block, which is up for everyone nearby while somebody opens the crate there.

use std::collections::{HashMap, HashSet};

use keyfall_core::CrateId;
use keyfall_host::{blocks, clock};
use valence::prelude::*;

use super::{BoundBlocks, Onlookers, middle, near};
use crate::Crates;
use crate::playback::Playback;

/// How far from the block an opener may stand.
const REACH: f64 = 8.0;
const SIGHT: f64 = 32.0;
/// The lid stays up this long after the last prize.
const LINGER_TICKS: i64 = 30;
/// How often it is checked who has come near an open lid.
const SURVEY_TICKS: i64 = 10;

/// On a player who is opening a crate at this block.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct OpensAt(BlockPos);

#[derive(Resource, Default)]
pub(super) struct Lids(HashMap<BlockPos, Lid>);

#[derive(Default)]
struct Lid {
    shuts_at: i64,
    surveyed_at: Option<i64>,
    /// Who has been shown it open.
    viewers: HashSet<Entity>,
}

/// Opens the block of this crate that the player stands at, if they do, until they have seen their prizes.
pub(crate) fn lift_lid(world: &mut World, player: Entity, id: &CrateId) {
    let Some(&Position(feet)) = world.get(player) else { return };
    let has_lid = world.resource::<Crates>().get(id.as_str()).is_some_and(|of| of.look.has_lid);
    let own = world.resource::<BoundBlocks>().0.iter().filter(|(_, owner)| has_lid && owner == id);
    let nearest =
        own.map(|(block, _)| (*block, middle(*block).distance(feet))).min_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((block, _)) = nearest.filter(|(_, distance)| *distance <= REACH) {
        world.entity_mut(player).insert(OpensAt(block));
        keep_open(world, block);
    }
}

fn keep_open(world: &mut World, block: BlockPos) {
    let shuts_at = clock::now(world) + LINGER_TICKS;
    world.resource_mut::<Lids>().0.entry(block).or_default().shuts_at = shuts_at;
}

pub(super) fn follow_openers(
    world: &mut World,
    openers: &mut QueryState<(Entity, &OpensAt, Option<&Playback>)>,
) {
    if clock::now(world) % SURVEY_TICKS != 0 {
        return;
    }
    let openers: Vec<_> =
        openers.iter(world).map(|(player, at, playback)| (player, at.0, playback.is_some())).collect();
    for (player, block, is_watching) in openers {
        if is_watching {
            keep_open(world, block);
        } else {
            world.entity_mut(player).remove::<OpensAt>();
        }
    }
}

pub(super) fn move_lids(world: &mut World, players: &mut Onlookers) {
    let (now, mut lids) = (clock::now(world), std::mem::take(&mut world.resource_mut::<Lids>().0));
    lids.retain(|&block, lid| {
        let is_open = now < lid.shuts_at;
        if is_open && lid.surveyed_at.is_some_and(|tick| now < tick + SURVEY_TICKS) {
            return true;
        }
        let viewers = if is_open { near(world, players, block, SIGHT).collect() } else { HashSet::new() };
        for &player in viewers.symmetric_difference(&lid.viewers) {
            blocks::show_lid(world, player, block, viewers.contains(&player));
        }
        (lid.viewers, lid.surveyed_at) = (viewers, Some(now));
        is_open
    });
    world.resource_mut::<Lids>().0 = lids;
}
