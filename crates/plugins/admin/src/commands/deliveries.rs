//! `claim` for players, and `deliveries` for admins.

use keyfall_config::Values;
use keyfall_host::commands::{Call, Outcome, Refusal, Status, Target, Targets};
use keyfall_host::files::server_phrase;
use keyfall_host::players::Player;
use keyfall_host::{chat, clock, inventory, items, storage};
use keyfall_store::{
    CancelDelivery, CountElsewhere, Delivery, DeliveryId, DeliveryState, ListDeliveries, ListFailed, Page,
    PlayerId, Request, RetryDelivery, SettleFailed, Settled, Verdict,
};
use valence::prelude::*;

use super::Does::{Change, Report};
use super::{Form, page, page_end};

pub(super) const FORMS: &[Form] = &[
    ("claim", "help-claim", Change(claim)),
    ("deliveries list [page:integer]", "help-deliveries-list", Report(list)),
    ("deliveries of <player> [page:integer]", "help-deliveries-of", Report(list)),
    ("deliveries failed [page:integer]", "help-deliveries-failed", Report(list_failed)),
    ("deliveries failed of <player> [page:integer]", "help-deliveries-of", Report(list_failed)),
    (
        "deliveries retry all [player]",
        "help-deliveries-retry-all",
        Change(|world, call| settle(world, call, Verdict::Retry)),
    ),
    (
        "deliveries cancel all [player]",
        "help-deliveries-cancel-all",
        Change(|world, call| settle(world, call, Verdict::Cancel(call.actor()))),
    ),
    ("deliveries retry <id:integer>", "help-deliveries-retry", Change(retry)),
    ("deliveries cancel <id:integer>", "help-deliveries-cancel", Change(cancel)),
];

fn claim(world: &mut World, call: &Call) -> Outcome {
    let player = call.player()?;
    let uuid = Player::get(world, player).map(|player| player.account().uuid).unwrap_or_default();
    storage::submit(world, CountElsewhere { player: uuid }, move |world, result| {
        let mut is_told = false;
        for (name, amount) in result.into_iter().flat_map(|committed| committed.outcome) {
            let values = Values::new().with("amount", amount);
            let line = match world.resource::<Targets>().get(&name).and_then(Target::shown) {
                Some(server) => server_phrase(world, "prizes-elsewhere", values.with("server", server)),
                None => server_phrase(world, "prizes-owed", values),
            };
            chat::tell(world, player, &line);
            is_told = true;
        }
        // "Nothing is waiting" would not be true.
        if !is_told || Player::get(world, player).is_some_and(|player| player.account().pending > 0) {
            inventory::when_settled(world, player, move |world| inventory::claim(world, player, true));
        }
    });
    Ok(Status::Done)
}

fn owner(call: &Call) -> Result<Option<PlayerId>, Refusal> {
    call.get("player").map(|_| call.player_id("player")).transpose()
}

fn list(world: &mut World, call: &Call) -> Outcome {
    show(world, call, ListDeliveries { player: owner(call)?, page: page(call)? })
}

fn list_failed(world: &mut World, call: &Call) -> Outcome {
    show(world, call, ListFailed { player: owner(call)?, page: page(call)? })
}

fn show(world: &World, call: &Call, request: impl Request<Outcome = Page<Delivery>>) -> Outcome {
    let (page, lines) = (page(call)?, call.clone());
    call.submit(world, request, move |world, committed| {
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

fn settle(world: &World, call: &Call, verdict: Verdict) -> Outcome {
    let key = if matches!(verdict, Verdict::Retry) { "deliveries-retried" } else { "deliveries-cancelled" };
    call.submit(world, SettleFailed { player: owner(call)?, verdict }, move |world, committed| {
        let Settled { done, left } = committed.outcome;
        let line = |key, amount: u32| server_phrase(world, key, Values::new().with("amount", amount));
        Ok([line(key, done)]
            .into_iter()
            .chain((left > 0).then(|| line("deliveries-left", left)))
            .collect::<Vec<_>>())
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
