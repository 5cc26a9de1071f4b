//! Keeps a client's inventory equal to the server's.

use keyfall_core::{Inventory, Stack};
use valence::prelude::*;
use valence::protocol::VarInt;
use valence::protocol::packets::play::{InventoryS2c, ScreenHandlerSlotUpdateS2c, UpdateSelectedSlotS2c};

use super::{Carried, equipment, of};
use crate::app::now;
use crate::files::CrateList;
use crate::{items, menus, packets};

/// A client predicts its clicks, and is nearly always right. Correcting it only once it has paused keeps a
/// quick hand from seeing items jump back.
const PAUSE_TICKS: i64 = 2;
/// The main inventory and the hotbar.
const BELOW_A_MENU: std::ops::Range<usize> = 9..45;

#[derive(Component, Default)]
pub(super) struct Synced {
    /// What the client is believed to show. `None` before it has been sent anything.
    shown: Option<Inventory>,
    resend_at: Option<i64>,
}

/// The client may have guessed wrong, so it will get its whole inventory again.
pub(crate) fn doubt(world: &mut World, player: Entity) {
    let resend_at = now(world) + PAUSE_TICKS;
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
    players: &mut QueryState<(Entity, Ref<'static, Carried>, &Synced), With<Client>>,
) {
    let (now, restyled) = (now(world), world.is_resource_changed::<CrateList>());
    let due = players.iter(world).filter(|(_, carried, _)| !carried.in_flight).filter_map(
        |(player, carried, synced)| {
            let whole =
                restyled || synced.shown.is_none() || synced.resend_at.is_some_and(|tick| tick <= now);
            let changed = carried.is_changed()
                && synced.resend_at.is_none()
                && synced.shown.as_ref() != Some(&carried.inventory);
            (whole || carried.is_changed()).then_some((player, whole, changed))
        },
    );
    for (player, whole, changed) in due.collect::<Vec<_>>() {
        if menus::is_open(world, player) {
            // With a menu open, a client takes its inventory only as part of that window.
            if whole || changed && has_other_slots(world, player) {
                menus::resend(world, player);
            }
        } else if whole {
            send_all(world, player);
        } else if changed {
            send_differences(world, player);
        }
        equipment::dress(world, player);
    }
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
        packets::send(world, player, &UpdateSelectedSlotS2c { slot: inventory.selected() });
    }
    let slots: Vec<_> = (0..Inventory::SLOTS).map(|slot| draw(world, inventory.slot(slot))).collect();
    let cursor = draw(world, inventory.cursor());
    let carried_item = std::borrow::Cow::Owned(cursor);
    packets::send(
        world,
        player,
        &InventoryS2c { window_id: 0, state_id: VarInt(0), slots: slots.into(), carried_item },
    );
    world.entity_mut(player).insert(Synced { shown: Some(inventory), resend_at: None });
}

/// Leaves the cursor alone where it can, since a creative client holds one that the server never hears of.
fn send_differences(world: &mut World, player: Entity) {
    let (Some(live), Some(shown)) = (of(world, player).cloned(), shown(world, player).cloned()) else {
        return;
    };
    if live.cursor() != shown.cursor() {
        return send_all(world, player);
    }
    for slot in (0..Inventory::SLOTS).filter(|&slot| live.slot(slot) != shown.slot(slot)) {
        let slot_data = std::borrow::Cow::Owned(draw(world, live.slot(slot)));
        packets::send(
            world,
            player,
            &ScreenHandlerSlotUpdateS2c {
                window_id: 0,
                state_id: VarInt(0),
                slot_idx: slot as i16,
                slot_data,
            },
        );
    }
    expect(world, player, &live);
}

/// The slots that show under a chest menu.
pub(crate) fn below_menu(world: &World, player: Entity) -> Vec<Option<ItemStack>> {
    BELOW_A_MENU
        .map(|slot| draw(world, of(world, player).and_then(|inventory| inventory.slot(slot))))
        .collect()
}

pub(super) fn draw(world: &World, stack: Option<&Stack>) -> Option<ItemStack> {
    stack.map(|stack| items::to_client(world, stack))
}
