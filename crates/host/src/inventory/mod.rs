//! Players' own inventories, which the server computes and the database guards.
//!
//! Rearranging an inventory happens at once, and is saved a moment later. Anything that moves an item in
//! or out is a request that carries the whole inventory, and takes effect only when it has committed. A
//! player has one such request at a time; what they do meanwhile waits its turn.

pub mod looks;

mod creative;
mod deliveries;
mod equipment;
mod ground;
mod ground_view;
mod hands;
mod input;
mod sync;
mod tools;
mod worn;

use std::collections::VecDeque;

use keyfall_core::{Drag, Inventory};
use keyfall_store::{Committed, Request, SaveInventory, StoreError};
use valence::client::UpdateClientsSet;
use valence::entity::InitEntitiesSet;
use valence::prelude::*;

pub use self::creative::guard_from_creative;
pub(crate) use self::creative::{creative_set, pick};
pub use self::deliveries::Delivered;
pub use self::deliveries::{claim, expect_deliveries};
pub use self::ground::remove_from_ground;
pub(crate) use self::hands::{hide_hands, show_hands};
pub use self::input::CursorClick;
pub(crate) use self::input::{clicked, closed, drop_held, select, swap_hands, used_item};
pub(crate) use self::sync::{BelowMenuChanged, Covered, below_menu, doubt, send_all};
pub use self::tools::{Tool, ToolUsed, set_tools};
pub(crate) use self::tools::{begin_right_click, holds_tool, use_tool};
pub use self::worn::Worn;
use crate::clock::now;
use crate::files::Reloaded;
use crate::players::{Entered, Player, Quitting};
use crate::{events, storage};

/// How much a player may do while a request of theirs is with the writer. More is dropped.
const WAITING_MAX: usize = 128;
const SAVE_DELAY_TICKS: i64 = 10;

pub(crate) struct InventoryPlugin;

impl Plugin for InventoryPlugin {
    fn build(&self, app: &mut App) {
        events::listen(app, carry);
        events::listen(app, save_on_quit);
        // Keys are drawn from the config.
        events::listen(app, |world, _: &Reloaded| {
            Player::entities(world).into_iter().for_each(|it| doubt(world, it))
        });
        app.add_plugins((deliveries::DeliveriesPlugin, ground::GroundPlugin))
            .add_systems(Update, save_rearranged)
            .add_systems(
                PostUpdate,
                sync::sync_inventories
                    .in_set(SyncInventories)
                    .after(InitEntitiesSet)
                    .before(UpdateClientsSet),
            );
    }
}

#[derive(SystemSet, Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct SyncInventories;

type Waiting = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// It always holds the same items as the stored inventory, unless a request is in flight.
#[derive(Component)]
struct Carried {
    inventory: Inventory,
    drag: Drag,
    in_flight: bool,
    waiting: VecDeque<Waiting>,
    save_at: Option<i64>,
}

fn carry(world: &mut World, entered: &Entered) {
    let carried = Carried {
        inventory: entered.inventory.clone(),
        drag: Drag::default(),
        in_flight: false,
        waiting: VecDeque::new(),
        save_at: None,
    };
    world.entity_mut(entered.player).insert((
        carried,
        sync::Synced::default(),
        equipment::Outfit::default(),
        deliveries::Mailbox::default(),
        tools::Belt::default(),
    ));
}

/// An online player's inventory.
pub fn of(world: &World, player: Entity) -> Option<&Inventory> {
    world.get::<Carried>(player).map(|carried| &carried.inventory)
}

/// Runs `act` as soon as the player has no request in flight, which is usually now. It is dropped if they
/// leave first, or have too much waiting; returns whether it was accepted.
pub fn when_settled(
    world: &mut World,
    player: Entity,
    act: impl FnOnce(&mut World) + Send + Sync + 'static,
) -> bool {
    let Some(mut carried) = world.get_mut::<Carried>(player) else { return false };
    if !carried.in_flight {
        act(world);
    } else if carried.waiting.len() < WAITING_MAX {
        carried.waiting.push_back(Box::new(act));
    } else {
        doubt(world, player);
        return false;
    }
    true
}

/// As [`storage::submit`], for a request that may carry the player's inventory: until the answer, nothing
/// else changes that inventory, and then it becomes the stored one. Call it inside [`when_settled`], or in
/// a hook for something the player did.
pub fn transact<R: Request>(
    world: &mut World,
    player: Entity,
    request: R,
    then: impl FnOnce(&mut World, Result<Committed<R::Outcome>, StoreError>) + Send + 'static,
) {
    if let Some(mut carried) = world.get_mut::<Carried>(player) {
        carried.in_flight = true;
    }
    storage::submit(world, request, move |world, mut result| {
        let stored = result.as_mut().ok().and_then(|committed| committed.inventory.take());
        if let Some(mut carried) = world.get_mut::<Carried>(player) {
            carried.in_flight = false;
            if let Some(stored) = stored {
                carried.inventory = stored;
            }
        }
        then(world, result);
        while let Some(act) = next_waiting(world, player) {
            act(world);
        }
    });
}

fn next_waiting(world: &mut World, player: Entity) -> Option<Waiting> {
    Player::get(world, player)?;
    world.get_mut::<Carried>(player).filter(|carried| !carried.in_flight)?.waiting.pop_front()
}

/// The player's UUID and a copy of their inventory, for a request. What is added to it goes to the slots of
/// [tools](Tool) last.
pub fn snapshot(world: &World, player: Entity) -> Option<(Uuid, Inventory)> {
    let mut inventory = of(world, player)?.clone();
    inventory.spare(tools::places(world, player).map(|tool| tool.is_some()));
    Some((Player::get(world, player)?.account().uuid, inventory))
}

/// Takes a new arrangement of the same items.
fn rearrange(world: &mut World, player: Entity, inventory: Inventory) {
    let save_at = now(world) + SAVE_DELAY_TICKS;
    if let Some(mut carried) =
        world.get_mut::<Carried>(player).filter(|carried| carried.inventory != inventory)
    {
        carried.inventory = inventory;
        carried.save_at.get_or_insert(save_at);
        expect_deliveries(world, player);
    }
}

fn save_rearranged(world: &mut World, players: &mut QueryState<(Entity, &Carried)>) {
    let now = now(world);
    let due = players.iter(world).filter(|(_, carried)| carried.save_at.is_some_and(|tick| tick <= now));
    for player in due.map(|(player, _)| player).collect::<Vec<_>>() {
        save(world, player);
    }
}

fn save_on_quit(world: &mut World, quitting: &Quitting) {
    save(world, quitting.player);
}

/// A save that is lost costs only the arrangement, so nothing waits for it. A request in flight has a newer
/// inventory than ours, and must not be followed by this one.
fn save(world: &mut World, player: Entity) {
    let unsaved = world
        .get_mut::<Carried>(player)
        .is_some_and(|mut carried| !carried.in_flight && carried.save_at.take().is_some());
    if let Some((uuid, inventory)) = snapshot(world, player).filter(|_| unsaved) {
        storage::submit(world, SaveInventory { uuid, inventory }, |_, _| {});
    }
}
