//! `claim` for players, and `deliveries` for admins.

use keyfall_config::Values;
use keyfall_store::{CancelDelivery, Delivery, DeliveryId, ListDeliveries, RetryDelivery};
use valence::prelude::*;

use super::{Form, page};
use crate::commands::{Call, Refusal};
use crate::files::server_phrase;
use crate::{clock, inventory, items};

pub(super) const FORMS: &[Form] = &[
    ("claim", "help-claim", claim),
    ("deliveries list [page:integer]", "help-deliveries-list", list),
    ("deliveries of <player> [page:integer]", "help-deliveries-of", list),
    ("deliveries retry <id:integer>", "help-deliveries-retry", retry),
    ("deliveries cancel <id:integer>", "help-deliveries-cancel", cancel),
];

fn claim(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let player = call.player()?;
    inventory::when_settled(world, player, move |world| inventory::claim(world, player, true));
    Ok(())
}

fn list(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let player = call.get("player").map(|_| call.name("player")).transpose()?;
    let (page, lines) = (page(call)?, call.clone());
    call.submit(world, ListDeliveries { player, page }, move |world, committed| {
        let found = committed.outcome;
        for delivery in &found.items {
            lines.reply(
                world,
                if delivery.on_ground { "delivery-on-ground" } else { "delivery-waiting" },
                values(delivery),
            );
        }
        let ending = match () {
            () if found.items.is_empty() => "deliveries-none",
            () if found.more => "page-more",
            () => "page-last",
        };
        Ok(server_phrase(world, ending, Values::new().with("page", page + 1).with("next", page + 2)))
    });
    Ok(())
}

fn retry(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let (delivery, unknown) = id(call)?;
    call.submit(world, RetryDelivery { delivery }, move |world, committed| {
        inventory::remove_from_ground(world, delivery);
        let retried =
            server_phrase(world, "delivery-retried", Values::new().with("id", delivery.to_string()));
        if committed.outcome { Ok(retried) } else { Err(unknown) }
    });
    Ok(())
}

fn cancel(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let (delivery, unknown) = id(call)?;
    call.submit(world, CancelDelivery { delivery, actor: call.actor() }, move |world, committed| {
        inventory::remove_from_ground(world, delivery);
        Ok(server_phrase(world, "delivery-cancelled", values(&committed.outcome.ok_or(unknown)?)))
    });
    Ok(())
}

/// The delivery that the command names, and the refusal for when there is none.
fn id(call: &Call) -> Result<(DeliveryId, Refusal), Refusal> {
    let written = call.get("id").unwrap_or_default();
    let unknown = || call.refusal("unknown-delivery", Values::new().with("id", written));
    Ok((written.parse().map_err(|_| unknown())?, unknown()))
}

fn values(delivery: &Delivery) -> Values {
    Values::new()
        .with("id", delivery.id.to_string())
        .with("player", &delivery.owner)
        .with("amount", delivery.count)
        .with("item", items::describe(&delivery.item))
        .with("time", clock::readable(delivery.at_ms))
}
