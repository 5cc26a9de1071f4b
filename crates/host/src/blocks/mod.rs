//! Blocks: clicks and digging, claims on them, and the ways to change them.

mod any;
mod change;
mod chips;
mod clicks;
mod creative;
mod digging;
mod lid;
mod showcase;
mod sight;

use std::collections::{HashMap, HashSet};

use keyfall_core::Item;
use keyfall_wire::messages::SetBlock;
use keyfall_wire::names::NAMES;
use valence::client::UpdateClientsSet;
use valence::prelude::*;

pub use self::any::AnyBlock;
pub use self::change::{Change, change, place, replace};
pub use self::clicks::{BlockClick, MouseButton};
pub(crate) use self::clicks::{dug, expect_swing, swung, used};
pub use self::creative::{CreativeBreak, CreativePlace};
pub use self::digging::{BlockDug, allow_digging, as_tool};
pub use self::lid::show_lid;
pub(crate) use self::sight::REACH;
pub(crate) use self::sight::eyes;
pub use self::sight::looked_at;
use crate::inventory::looks;
use crate::players::Entered;
use crate::terrain::Terrain;
pub(crate) use crate::terrain::contents;
pub use crate::terrain::{BuiltInWorld, at, is_built_in, is_loaded, lobby_id};
use crate::{events, items, outgoing};

/// The name of the one world, as it is written in a block's location.
pub const WORLD: &str = "world";

pub(crate) struct BlocksPlugin;

impl Plugin for BlocksPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Claims>().add_systems(Update, chips::show_chips).add_systems(
            PostUpdate,
            (digging::notice_regrowth, change::show_scenery.before(UpdateClientsSet)),
        );
        events::listen(app, |world, entered: &Entered| {
            _ = world.entity_mut(entered.player).insert(clicks::Hands::default())
        });
        app.add_plugins(showcase::ShowcasePlugin);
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

    /// Whether anyone has claimed the block.
    pub fn holds(&self, block: BlockPos) -> bool {
        self.0.values().any(|blocks| blocks.contains(&block))
    }
}

/// The item of a block within a player's reach.
pub(crate) fn picked(world: &World, player: Entity, block: BlockPos) -> Option<Item> {
    let block = sight::can_reach(world, player, block).then(|| AnyBlock::at(world, block))?;
    let newer = block.newer_name().and_then(|name| NAMES.item(name));
    let material = newer.unwrap_or(block.state().to_kind().to_item_kind().to_str());
    items::from_picture(&items::picture(material)).map(|stack| stack.item)
}

/// Tells a player what a block really is.
fn resend(world: &mut World, player: Entity, position: BlockPos) {
    outgoing::compose(world, player, |world, out| {
        out.write(&SetBlock {
            scenery: &world.resource::<Terrain>().scenery,
            position,
            state: at(world, position),
        });
    });
}

fn corner(block: BlockPos) -> DVec3 {
    DVec3::new(block.x.into(), block.y.into(), block.z.into())
}
