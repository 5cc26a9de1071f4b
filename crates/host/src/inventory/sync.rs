//! Keeps a client's inventory equal to the server's.

use keyfall_core::Inventory;
use keyfall_wire::messages::{FillInventory, Hold, SetOwnSlot};
use valence::prelude::*;

use super::looks::{self, Piece};
use super::tools::Row;
use super::{Carried, equipment, hands, of};
use crate::clock::now;
use crate::events::{Raised, raise};
use crate::files::CrateList;
use crate::players::Account;
use crate::{Icon, outgoing};

/// A client predicts its clicks, and is nearly always right. Correcting it only once it has paused keeps a
/// quick hand from seeing items jump back.
const PAUSE_TICKS: i64 = 2;
/// The main inventory and the hotbar.
const BELOW_A_MENU: std::ops::Range<usize> = 9..45;

/// Marks a player who has a menu open.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Covered;

/// Raised when the window of a [`Covered`] player has to be sent again, for the sake of their own items.
pub(crate) struct BelowMenuChanged {
    pub(crate) player: Entity,
}

impl Raised for BelowMenuChanged {}

#[derive(Component, Default)]
pub(super) struct Synced {
    /// What the client is believed to show. `None` before it has been sent anything.
    shown: Option<Inventory>,
    /// How the armor slots were drawn, which can change while the inventory does not.
    armor: [Icon; 4],
    tools: Row,
    resend_at: Option<i64>,
}

/// The client may have guessed wrong, so it will get its whole inventory again.
pub(crate) fn doubt(world: &mut World, player: Entity) {
    resend_after(world, player, PAUSE_TICKS);
}

/// Sends the whole inventory at the end of this tick.
pub(super) fn resend(world: &mut World, player: Entity) {
    resend_after(world, player, 0);
}

fn resend_after(world: &mut World, player: Entity, ticks: i64) {
    let resend_at = now(world) + ticks;
    if let Some(mut synced) = world.get_mut::<Synced>(player) {
        synced.resend_at = Some(resend_at);
    }
}

/// The client already shows this, ahead of the commit.
pub(super) fn expect(world: &mut World, player: Entity, inventory: &Inventory) {
    if let Some(mut synced) = world.get_mut::<Synced>(player) {
        synced.shown = Some(inventory.clone());
    }
}

pub(super) fn sync_inventories(
    world: &mut World,
    players: &mut QueryState<(Entity, Ref<'static, Carried>, &Synced, Ref<'static, Account>), With<Client>>,
) {
    let (now, restyled) = (now(world), world.is_resource_changed::<CrateList>());
    let due = players.iter(world).filter(|(_, carried, ..)| !carried.in_flight).filter_map(
        |(player, carried, synced, account)| {
            let whole =
                restyled || synced.shown.is_none() || synced.resend_at.is_some_and(|tick| tick <= now);
            let changed = carried.is_changed()
                && synced.resend_at.is_none()
                && synced.shown.as_ref() != Some(&carried.inventory);
            (whole || carried.is_changed() || account.is_changed()).then_some((player, whole, changed))
        },
    );
    for (player, whole, changed) in due.collect::<Vec<_>>() {
        let redressed = !whole && has_other_looks(world, player);
        if world.get::<Covered>(player).is_some() {
            // With a menu open, a client takes its inventory only as part of that window.
            if whole || redressed || changed && has_other_slots(world, player) {
                raise(world, &BelowMenuChanged { player });
            }
        } else if whole {
            send_all(world, player);
        } else if changed || redressed {
            send_differences(world, player);
        }
        equipment::dress(world, player);
    }
}

fn armor(world: &World, player: Entity) -> [Icon; 4] {
    Piece::ALL.map(|piece| draw_item(world, player, piece.slot()))
}

fn has_other_looks(world: &World, player: Entity) -> bool {
    let synced = world.get::<Synced>(player);
    synced.is_some_and(|synced| {
        synced.resend_at.is_none()
            && (synced.armor != armor(world, player) || synced.tools != Row::of(world, player))
    })
}

fn has_other_slots(world: &World, player: Entity) -> bool {
    let (Some(live), Some(shown)) = (of(world, player), shown(world, player)) else { return true };
    (0..Inventory::SLOTS).any(|slot| live.slot(slot) != shown.slot(slot))
}

fn shown(world: &World, player: Entity) -> Option<&Inventory> {
    world.get::<Synced>(player)?.shown.as_ref()
}

pub(crate) fn send_all(world: &mut World, player: Entity) {
    let Some(inventory) = of(world, player).cloned() else { return };
    if shown(world, player).is_none() {
        outgoing::send(world, player, &Hold(inventory.selected()));
    }
    let tools = Row::of(world, player);
    let slots: Vec<_> = (0..Inventory::SLOTS).map(|slot| draw(world, player, &tools, slot)).collect();
    let cursor = Icon::of(looks::seen_by_owner(world, player, None).as_ref());
    outgoing::send(world, player, &FillInventory { slots: &slots, cursor: &cursor });
    let armor = armor(world, player);
    world.entity_mut(player).insert(Synced { shown: Some(inventory), armor, tools, resend_at: None });
}

/// Leaves the cursor alone where it can, since a creative client holds one that the server never hears of.
fn send_differences(world: &mut World, player: Entity) {
    let (Some(live), Some(shown)) = (of(world, player).cloned(), shown(world, player).cloned()) else {
        return;
    };
    if live.cursor() != shown.cursor() {
        return send_all(world, player);
    }
    let (armor, tools) = (armor(world, player), Row::of(world, player));
    let Some(mut synced) = world.get_mut::<Synced>(player) else { return };
    let redressed = std::mem::replace(&mut synced.armor, armor) != synced.armor;
    let old_tools = std::mem::replace(&mut synced.tools, tools.clone());
    let differs = |&slot: &usize| {
        live.slot(slot) != shown.slot(slot)
            || tools.get(slot) != old_tools.get(slot)
            || redressed && Piece::in_slot(slot).is_some()
    };
    for slot in (0..Inventory::SLOTS).filter(differs) {
        outgoing::send(world, player, &SetOwnSlot(slot, &draw(world, player, &tools, slot)));
    }
    expect(world, player, &live);
}

/// The slots that show under a chest menu.
pub(crate) fn below_menu(world: &World, player: Entity) -> impl Iterator<Item = Icon> {
    let tools = Row::of(world, player);
    BELOW_A_MENU.map(move |slot| draw(world, player, &tools, slot))
}

fn draw(world: &World, player: Entity, tools: &Row, slot: usize) -> Icon {
    match tools.get(slot) {
        Some(tool) if !hands::is_hidden(world, player, slot) => tool.clone(),
        _ => draw_item(world, player, slot),
    }
}

fn draw_item(world: &World, player: Entity, slot: usize) -> Icon {
    Icon::of(looks::seen_by_owner(world, player, Some(slot)).as_ref())
}
