//! `claim` for players, and `deliveries` for admins.

use keyfall_config::Values;
use keyfall_host::commands::{Call, Outcome, Refusal, Status};
use keyfall_host::files::server_phrase;
use keyfall_host::{clock, inventory, items};
use keyfall_store::{CancelDelivery, Delivery, DeliveryId, DeliveryState, ListDeliveries, RetryDelivery};
use valence::prelude::*;

use super::Does::{Change, Report};
use super::{Form, page, page_end};

pub(super) const FORMS: &[Form] = &[
    ("claim", "help-claim", Change(claim)),
    ("deliveries list [page:integer]", "help-deliveries-list", Report(list)),
    ("deliveries of <player> [page:integer]", "help-deliveries-of", Report(list)),
    ("deliveries retry <id:integer>", "help-deliveries-retry", Change(retry)),
    ("deliveries cancel <id:integer>", "help-deliveries-cancel", Change(cancel)),
];

fn claim(world: &mut World, call: &Call) -> Outcome {
    let player = call.player()?;
    inventory::when_settled(world, player, move |world| inventory::claim(world, player, true));
    Ok(Status::Done)
}

fn list(world: &mut World, call: &Call) -> Outcome {
    let player = call.get("player").map(|_| call.player_id("player")).transpose()?;
    let (page, lines) = (page(call)?, call.clone());
    call.submit(world, ListDeliveries { player, page }, move |world, committed| {
        let found = committed.outcome;
        for delivery in &found.items {
            let key = match delivery.state {
                DeliveryState::Waiting if delivery.failure.is_some() => "delivery-delayed",
                DeliveryState::Waiting => "delivery-waiting",
                DeliveryState::OnGround => "delivery-on-ground",
                DeliveryState::Started => "delivery-started",
                DeliveryState::Failed => "delivery-failed",
                DeliveryState::Interrupted if delivery.failure.is_some() => "delivery-unanswered",
                DeliveryState::Interrupted => "delivery-interrupted",
            };
            lines.reply(world, key, values(delivery));
        }
        Ok(page_end(world, &found, page, "deliveries-none"))
    })
}

fn retry(world: &mut World, call: &Call) -> Outcome {
    let (delivery, unknown) = id(call)?;
    call.submit(world, RetryDelivery { delivery }, move |world, committed| {
        inventory::remove_from_ground(world, delivery);
        let retried =
            server_phrase(world, "delivery-retried", Values::new().with("id", delivery.to_string()));
        if committed.outcome { Ok(retried) } else { Err(unknown) }
    })
}

fn cancel(world: &mut World, call: &Call) -> Outcome {
    let (delivery, unknown) = id(call)?;
    call.submit(world, CancelDelivery { delivery, actor: call.actor() }, move |world, committed| {
        inventory::remove_from_ground(world, delivery);
        Ok(server_phrase(world, "delivery-cancelled", values(&committed.outcome.ok_or(unknown)?)))
    })
}

/// The delivery that the command names, and the refusal for when there is none.
fn id(call: &Call) -> Result<(DeliveryId, Refusal), Refusal> {
    let written = call.get("id").unwrap_or_default();
    let unknown = || call.refusal("unknown-delivery", Values::new().with("id", written));
    Ok((written.parse().map_err(|_| unknown())?, unknown()))
}

fn values(delivery: &Delivery) -> Values {
    let content = match &delivery.command {
        Some(line) if line.starts_with('@') => line.clone(),
        Some(line) => format!("/{}", line.trim_start_matches('/')),
        None => format!("{} {}", delivery.count, items::describe(&delivery.item)),
    };
    Values::new()
        .with("id", delivery.id.to_string())
        .with("player", &delivery.owner)
        .with("content", content)
        .with("cause", delivery.failure.clone().unwrap_or_default())
        .with("time", clock::readable(delivery.at_ms))
}
