//! The labels over chests and mines. Only those near a player are shown, since a chest's counts down.

use keyfall_host::Labels;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use valence::prelude::*;

use crate::chests::Chests;
use crate::mines::Mines;
use crate::places::Region;
use crate::{OWNER, Patrolled, patrol};

const RANGE: f64 = 11.0;

/// Marks a player who is shown any.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Near;

pub(crate) fn show_nearby(world: &mut World, players: &mut Patrolled) {
    for (player, position) in patrol(world, players) {
        let labels = Player::get(world, player).map(|viewer| nearby(viewer, position)).unwrap_or_default();
        if !labels.is_empty() {
            world.entity_mut(player).insert(Near);
        } else if world.entity_mut(player).take::<Near>().is_none() {
            continue;
        }
        Labels::show(world, player, OWNER, labels);
    }
}

fn nearby(viewer: Player<'_>, position: DVec3) -> Vec<(BlockPos, Phrase)> {
    let (world, is_near) =
        (viewer.world(), |block: &BlockPos| Region::from(*block).distance(position) <= RANGE);
    let chests = world
        .resource::<Chests>()
        .iter()
        .flat_map(|chest| chest.labelled().filter(is_near).map(move |block| (block, chest.label(viewer))));
    let mines = world.resource::<Mines>().iter();
    let mines = mines.filter_map(|mine| Some((mine.label_at.filter(is_near)?, mine.label(viewer))));
    chests.chain(mines).collect()
}
