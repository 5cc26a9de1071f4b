//! Blocks: clicks and digging, claims on them, and the ways to change them.

mod change;
mod chips;
mod clicks;
mod digging;
mod sight;

use std::collections::{HashMap, HashSet};

use keyfall_core::Item;
use keyfall_wire::messages::SetBlock;
use keyfall_wire::names::NAMES;
use valence::prelude::*;

pub use self::change::{Change, change, place};
pub use self::clicks::{BlockClick, MouseButton};
pub(crate) use self::clicks::{Hands, dug, expect_swing, swung, used};
pub use self::digging::{BlockDug, allow_digging, as_tool};
pub(crate) use self::sight::REACH;
pub(crate) use self::sight::eyes;
pub use self::sight::looked_at;
use crate::inventory::looks;
use crate::lobby::Lobby;
pub(crate) use crate::lobby::contents;
pub use crate::lobby::is_built_in;
use crate::{items, outgoing};

/// The name of the one world, as it is written in a block's location.
pub const WORLD: &str = "world";

pub(crate) struct BlocksPlugin;

impl Plugin for BlocksPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Claims>()
            .add_systems(Update, chips::show_chips)
            .add_systems(PostUpdate, digging::notice_regrowth);
        looks::add_stylist(app, digging::mark_tools);
    }
}

/// The blocks that plugins have taken for their own. No [`change`] touches them.
#[derive(Resource, Default)]
pub struct Claims(HashMap<&'static str, HashSet<BlockPos>>);

impl Claims {
    /// Replaces all claims of `owner`, a plugin.
    pub fn set(&mut self, owner: &'static str, blocks: impl IntoIterator<Item = BlockPos>) {
        self.0.insert(owner, blocks.into_iter().collect());
    }

    /// Whether anyone but `owner` has claimed the block.
    pub fn is_anothers(&self, owner: &str, block: BlockPos) -> bool {
        self.0.iter().any(|(other, blocks)| *other != owner && blocks.contains(&block))
    }

    pub(crate) fn holds(&self, block: BlockPos) -> bool {
        self.0.values().any(|blocks| blocks.contains(&block))
    }
}

/// The block at a position. Outside the lobby there is only air.
pub fn at(world: &World, position: BlockPos) -> BlockState {
    let layer = world.get::<ChunkLayer>(world.resource::<Lobby>().layer);
    layer.and_then(|layer| layer.block(position)).map_or(BlockState::AIR, |block| block.state)
}

/// Whether a position lies in the part of the world that the server has.
pub fn is_loaded(world: &World, position: BlockPos) -> bool {
    world
        .get::<ChunkLayer>(world.resource::<Lobby>().layer)
        .is_some_and(|layer| layer.block(position).is_some())
}

/// The item of a block within a player's reach.
pub(crate) fn picked(world: &World, player: Entity, block: BlockPos) -> Option<Item> {
    let state = sight::can_reach(world, player, block).then(|| at(world, block))?;
    let newer = world.resource::<Lobby>().scenery.original(block, state).and_then(|name| NAMES.item(name));
    let material = newer.unwrap_or(state.to_kind().to_item_kind().to_str());
    items::from_picture(&items::picture(material)).map(|stack| stack.item)
}

/// Tells a player what a block really is.
fn resend(world: &mut World, player: Entity, position: BlockPos) {
    outgoing::compose(world, player, |world, out| {
        out.write(&SetBlock {
            scenery: &world.resource::<Lobby>().scenery,
            position,
            state: at(world, position),
        });
    });
}

/// The height of the top of whatever is solid at a point, or `None` in the open.
pub(crate) fn surface(layer: &ChunkLayer, point: DVec3) -> Option<f64> {
    let block = BlockPos::from_pos(point);
    let top = layer.block(block)?.state.collision_shapes().map(|shape| shape.max().y).reduce(f64::max)?;
    Some(f64::from(block.y) + top.min(1.0)).filter(|top| point.y < *top)
}

fn corner(block: BlockPos) -> DVec3 {
    DVec3::new(block.x.into(), block.y.into(), block.z.into())
}
