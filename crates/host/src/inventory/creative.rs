//! Creative mode, in which a player makes and destroys items.

use keyfall_config::Values;
use keyfall_core::{Inventory, Item};
use keyfall_store::{Rewrite, RewriteInventory};
use keyfall_wire::CreativeItem;
use keyfall_wire::messages::Hold;
use valence::prelude::*;

use super::input::{change, mode, refuse};
use super::{doubt, hands, looks, of, rearrange, snapshot, sync, tools, transact};
use crate::files::server_phrase;
use crate::players::Player;
use crate::{chat, items, outgoing};

/// The slot with which a creative client throws an item out.
const OUTSIDE: i16 = -1;
const HOTBAR: std::ops::Range<usize> = 36..45;

#[derive(Resource, Default)]
struct Guards(Vec<fn(&World, &Item) -> bool>);

/// Keeps creative mode from making, copying or destroying the items that `is_guarded` picks. It is for items of
/// value that the ledger cannot count.
pub fn guard_from_creative(app: &mut App, is_guarded: fn(&World, &Item) -> bool) {
    app.world.get_resource_or_insert_with(Guards::default).0.push(is_guarded);
}

/// A creative client keeps its own cursor, so it moves an item by destroying it and making it again.
pub(crate) fn creative_set(world: &mut World, player: Entity, slot: i16, item: &CreativeItem) {
    let Some(before) = of(world, player).filter(|_| mode(world, player) == GameMode::Creative).cloned()
    else {
        return doubt(world, player);
    };
    // An item that a server cannot take is a mistake of the creative menu, not of the player.
    let Ok(sent) = item.read(outgoing::version(world, player)) else { return doubt(world, player) };
    let real = sent.as_ref().and_then(looks::unstyled);
    let (mut after, stack) = (before.clone(), real.as_ref().and_then(items::from_client));
    match (usize::try_from(slot), stack) {
        (Err(_), Some(stack)) if slot == OUTSIDE && after.add(&stack.item, stack.count.into()) == 0 => {
            create(world, player, after, move |world| change(world, player, before, vec![stack]));
        }
        (Ok(slot), _) if hands::was_hidden(world, player, slot) => doubt(world, player),
        (Ok(slot), None) if tools::in_slot(world, player, slot).is_some() => doubt(world, player),
        (Ok(slot), stack) if stack.is_some() == sent.is_some() && after.set(slot, stack.clone()) => {
            // A client stacks an item as high as it would the stand-in, which may be higher.
            let excess = sent.map_or(0, |sent| sent.count) - after.slot(slot).map_or(0, |held| held.count);
            if let Some(stack) = stack.filter(|_| excess > 0) {
                after.add(&stack.item, excess.into());
                doubt(world, player);
            }
            create(world, player, after, |_| {});
        }
        _ => doubt(world, player),
    }
}

/// Holds an item if the hotbar has it. In creative mode it is made, if the hotbar has room.
pub(crate) fn pick(world: &mut World, player: Entity, item: &Item) {
    let Some((_, mut after)) = snapshot(world, player) else { return };
    let place = |inventory: &Inventory| {
        (0..).zip(HOTBAR).find(|(_, slot)| inventory.slot(*slot).is_some_and(|held| held.item == *item))
    };
    if place(&after).is_none() && mode(world, player) == GameMode::Creative {
        after.add(item, 1);
    }
    let Some((place, _)) = place(&after) else { return };
    after.select(place);
    outgoing::send(world, player, &Hold(place));
    create(world, player, after, |_| {});
    sync::resend(world, player);
}

/// Takes an inventory whose items may differ.
pub(super) fn create(
    world: &mut World,
    player: Entity,
    after: Inventory,
    then: impl FnOnce(&mut World) + Send + 'static,
) {
    let (Some((uuid, before)), Some(actor)) =
        (snapshot(world, player), Player::get(world, player).map(Player::actor))
    else {
        return;
    };
    let (had, has) = (before.totals(), after.totals());
    let mut changed = had.keys().chain(has.keys()).filter(|item| had.get(item) != has.get(item));
    // Destroying one is refused too: it may be half of a move, whose other half would be refused.
    if changed.any(|item| is_guarded(world, item)) {
        doubt(world, player);
        return chat::tell(world, player, &server_phrase(world, "inventory-guarded", Values::new()));
    }
    sync::expect(world, player, &after);
    if had == has {
        return rearrange(world, player, after);
    }
    let request = RewriteInventory { uuid, inventory: after, reason: Rewrite::Creative, actor };
    transact(world, player, request, move |world, result| match result {
        Ok(_) => then(world),
        Err(_) => refuse(world, player),
    });
}

fn is_guarded(world: &World, item: &Item) -> bool {
    world.get_resource::<Guards>().is_some_and(|guards| guards.0.iter().any(|guard| guard(world, item)))
}
