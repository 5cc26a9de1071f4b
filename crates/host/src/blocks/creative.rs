//! What a player in creative mode does to blocks. What lasts of it is for a plugin to decide.
//!
//! A client shows its own guess at once, and takes it back when Valence acknowledges the click.

use std::cell::Cell;

use keyfall_core::{Inventory, Item};
use valence::entity::entity::Flags;
use valence::prelude::*;

use super::{Change, Claims, change, resend, sight};
use crate::events::{Raised, raise};
use crate::terrain::Containers;
use crate::{inventory, prompts};

const OFF_HAND: usize = Inventory::SLOTS - 1;

/// Raised when a player in creative mode hits a block within their reach. Unless a hook takes it, a block that
/// nobody has claimed is gone until the server restarts.
#[non_exhaustive]
pub struct CreativeBreak {
    /// Who hit it.
    pub player: Entity,
    /// Which block.
    pub block: BlockPos,
    taken: Cell<bool>,
}

impl Raised for CreativeBreak {}

impl CreativeBreak {
    /// Leaves what becomes of the block to the hook.
    pub fn take(&self) {
        self.taken.set(true);
    }
}

/// Raised when a player in creative mode uses an item on a block within their reach. On a block that a click opens,
/// they have to sneak. Nothing is placed unless a hook does it.
#[non_exhaustive]
pub struct CreativePlace {
    /// Who clicked.
    pub player: Entity,
    /// What they hold.
    pub item: Item,
    /// The block that they clicked.
    pub against: BlockPos,
    /// The side of it.
    pub face: Direction,
    /// The point of it, from its lowest corner.
    pub point: Vec3,
    taken: Cell<bool>,
}

impl Raised for CreativePlace {}

impl CreativePlace {
    /// Keeps the click from being a [`BlockClick`](super::BlockClick) too.
    pub fn take(&self) {
        self.taken.set(true);
    }
}

pub(super) fn dug(world: &mut World, player: Entity, block: BlockPos) {
    if !is_creative_near(world, player, block) || prompts::wants_block(world, player) {
        return;
    }
    let hit = CreativeBreak { player, block, taken: Cell::new(false) };
    raise(world, &hit);
    if !hit.taken.get() {
        change(world, Change::Break(block));
    }
}

/// Returns whether a plugin has taken the click.
pub(super) fn used(
    world: &mut World,
    player: Entity,
    hand: Hand,
    (against, face): (BlockPos, Direction),
    point: Vec3,
) -> bool {
    if !is_creative_near(world, player, against) {
        return false;
    }
    let opens =
        world.resource::<Claims>().holds(against) || world.resource::<Containers>().0.contains_key(&against);
    let is_sneaking = world.get::<Flags>(player).is_some_and(Flags::sneaking);
    let Some(item) = held(world, player, hand).filter(|_| is_sneaking || !opens) else { return false };

    let click = CreativePlace { player, item, against, face, point, taken: Cell::new(false) };
    raise(world, &click);
    for guessed in [against, against.get_in_direction(face)] {
        resend(world, player, guessed);
    }
    click.taken.get()
}

/// One click may come for both hands, so the off hand counts only while the main one is empty.
fn held(world: &World, player: Entity, hand: Hand) -> Option<Item> {
    let inventory = inventory::of(world, player)?;
    let stack = match hand {
        Hand::Main => inventory.held(),
        Hand::Off => inventory.slot(OFF_HAND).filter(|_| inventory.held().is_none()),
    };
    Some(stack?.item.clone())
}

fn is_creative_near(world: &World, player: Entity, block: BlockPos) -> bool {
    world.get::<GameMode>(player) == Some(&GameMode::Creative) && sight::can_reach(world, player, block)
}
