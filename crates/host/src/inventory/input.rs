//! What a player does with their inventory. Each function runs while no request of theirs is in flight.

use std::cell::Cell;

use keyfall_config::Values;
use keyfall_core::{Inventory, SlotClick, Stack};
use keyfall_store::DropItems;
use valence::prelude::*;

use super::{Carried, creative, doubt, ground, hands, of, rearrange, snapshot, sync, tools, transact};
use crate::chat;
use crate::events::{Raised, raise};
use crate::files::server_phrase;

/// The mode of a plain left or right click.
const PICK_UP: u8 = 0;

/// Raised when a player clicks a slot of their own inventory with an item on the cursor. No request of
/// theirs is in flight, so a hook may [`transact`].
#[non_exhaustive]
pub struct CursorClick {
    /// Who clicked.
    pub player: Entity,
    /// The slot under the cursor.
    pub slot: usize,
    taken: Cell<bool>,
}

impl Raised for CursorClick {}

impl CursorClick {
    /// Keeps the click from moving anything. Returns false if another hook has taken it.
    pub fn take(&self) -> bool {
        !self.taken.replace(true)
    }
}

fn is_taken_by_a_plugin(world: &mut World, player: Entity, click: SlotClick) -> bool {
    let carrying = of(world, player).is_some_and(|inventory| inventory.cursor().is_some());
    let slot = usize::try_from(click.slot).ok().filter(|&slot| slot < Inventory::SLOTS);
    let Some(slot) = slot.filter(|_| carrying && click.mode == PICK_UP) else { return false };
    let click = CursorClick { player, slot, taken: Cell::new(false) };
    raise(world, &click);
    click.taken.get()
}

pub(crate) fn clicked(world: &mut World, player: Entity, click: SlotClick) {
    doubt(world, player);
    let mode = mode(world, player);
    if mode == GameMode::Spectator || is_taken_by_a_plugin(world, player, click) {
        return;
    }
    let Some(mut carried) = world.get_mut::<Carried>(player) else { return };
    let mut after = carried.inventory.clone();
    let thrown = after.click(&mut carried.drag, click, mode == GameMode::Creative);
    if thrown.is_none() && mode == GameMode::Creative {
        return creative::create(world, player, after, |_| {});
    }
    change(world, player, after, thrown.into_iter().collect());
}

/// The cursor and the crafting grid go back into the inventory, and what has no room falls to the ground.
pub(crate) fn closed(world: &mut World, player: Entity) {
    let Some(mut carried) = world.get_mut::<Carried>(player) else { return };
    carried.drag = Default::default();
    edit(world, player, Inventory::stow);
}

pub(crate) fn select(world: &mut World, player: Entity, slot: u8) {
    let Some(mut after) = of(world, player).cloned() else { return };
    after.select(slot);
    if hands::are_hidden(world, player) {
        sync::resend(world, player);
    }
    rearrange(world, player, after);
}

pub(crate) fn drop_held(world: &mut World, player: Entity, whole_stack: bool) {
    // The client has already taken it out of its hand.
    if tools::held(world, player).is_some() {
        return doubt(world, player);
    }
    if mode(world, player) != GameMode::Spectator {
        edit(world, player, |inventory| inventory.drop_held(whole_stack));
    }
}

pub(crate) fn swap_hands(world: &mut World, player: Entity) {
    if mode(world, player) != GameMode::Spectator {
        edit(world, player, |inventory| {
            inventory.swap_hands();
            None
        });
    }
}

/// Armor is put on. Nothing is ever eaten, thrown or placed, whatever the client expects.
pub(crate) fn used_item(world: &mut World, player: Entity, hand: Hand) {
    doubt(world, player);
    edit(world, player, |inventory| {
        inventory.equip_held(hand == Hand::Off);
        None
    });
}

pub(super) fn mode(world: &World, player: Entity) -> GameMode {
    world.get::<GameMode>(player).copied().unwrap_or_default()
}

/// `edit` returns what it threw out.
fn edit<T: IntoIterator<Item = Stack>>(
    world: &mut World,
    player: Entity,
    edit: impl FnOnce(&mut Inventory) -> T,
) {
    let Some(mut after) = of(world, player).cloned() else { return };
    let thrown = edit(&mut after).into_iter().collect();
    change(world, player, after, thrown);
}

pub(super) fn change(world: &mut World, player: Entity, after: Inventory, thrown: Vec<Stack>) {
    if thrown.is_empty() {
        return rearrange(world, player, after);
    }
    let (Some((uuid, _)), Some(throw)) = (snapshot(world, player), ground::Throw::by(world, player)) else {
        return;
    };
    transact(
        world,
        player,
        DropItems { uuid, inventory: after, stacks: thrown.clone() },
        move |world, result| match result.map(|committed| committed.outcome) {
            Ok(Some(deliveries)) => {
                deliveries.into_iter().zip(thrown).for_each(|(id, stack)| throw.spawn(world, id, &stack))
            }
            Ok(None) | Err(_) => refuse(world, player),
        },
    );
}

pub(super) fn refuse(world: &mut World, player: Entity) {
    doubt(world, player);
    chat::tell(world, player, &server_phrase(world, "inventory-failed", Values::new()));
}
