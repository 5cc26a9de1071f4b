//! The deliveries that wait for an admin.

use jiff::Timestamp;
use keyfall_core::PlayerName;
use keyfall_store::{Delivery, DeliveryState};
use maud::{Markup, html};

use super::table::{Cell, Table, export};
use crate::dashboard::ui::{Notice, empty, number, time};
use crate::hub::Hub;
use crate::problem::Problem;

pub(super) const NODE: &str = "keyfall.command.deliveries";

const SHOWN_MAX: u32 = 5;
const EXPORTED_MAX: u32 = 10_000;
const COMMAND_CHARS_MAX: usize = 200;

/// Trouble with storage stays within the card, since the rest of the page helps to find its cause.
pub(super) async fn card(hub: &Hub) -> Markup {
    let found = hub.query(|reader| reader.failed_deliveries(SHOWN_MAX)).await;
    html! {
        section.card #failed {
            div.heading {
                h2 {
                    "Failed deliveries "
                    @if let Ok((count @ 1.., _)) = found { span.badge.bad { (number(count)) } }
                }
                @if let Ok((1.., _)) = found { (export("failed", "", "the failed deliveries")) }
            }
            @match &found {
                Err(problem) => (Notice::Refused(format!("They cannot be listed: {}.", problem.message))),
                Ok((0, _)) => (empty("None", "A prize or a purchase whose command fails waits here for you.")),
                Ok((count, newest)) => {
                    ul.rows { @for delivery in newest { (row(hub, delivery)) } }
                    small {
                        @if *count > SHOWN_MAX.into() { "These are the newest " (SHOWN_MAX) ". " }
                        "Retry or cancel one on its player's page, or with " code { "deliveries" } "."
                    }
                },
            }
        }
    }
}

fn row(hub: &Hub, delivery: &Delivery) -> Markup {
    let (owner, command) = (&delivery.owner, delivery.command.as_deref().unwrap_or_default());
    let shown: String = command.chars().take(COMMAND_CHARS_MAX).collect();
    html! {
        li {
            div.heading {
                strong { @if owner.parse::<PlayerName>().is_ok() { a href={ "/players/" (owner) } { (owner) } } @else { (owner) } }
                small { "#" (delivery.id) " · " (time(delivery.at_ms, &hub.time_zone())) }
            }
            p { code { (shown) @if shown.len() < command.len() { "…" } } }
            p.muted { (cause(delivery)) }
        }
    }
}

fn cause(delivery: &Delivery) -> String {
    match (delivery.state, delivery.failure.as_deref()) {
        (DeliveryState::Interrupted, Some(cause)) => format!("It may have run: {cause}"),
        (DeliveryState::Interrupted, None) => "It may have run: the server stopped meanwhile".to_owned(),
        (_, cause) => cause.unwrap_or_default().to_owned(),
    }
}

/// Newest first.
pub(super) async fn table(hub: &Hub) -> Result<Table, Problem> {
    let (_, deliveries) = hub.query(|reader| reader.failed_deliveries(EXPORTED_MAX)).await?;
    let row = |delivery: &Delivery| {
        vec![
            Cell::text(delivery.id),
            Cell::text(Timestamp::from_millisecond(delivery.at_ms).unwrap_or_default()),
            Cell::text(&delivery.owner),
            Cell::text(delivery.command.as_deref().unwrap_or_default()),
            Cell::Text(cause(delivery)),
        ]
    };
    Ok(Table {
        columns: vec!["Delivery", "Queued", "Player", "Command", "Cause"],
        rows: deliveries.iter().map(row).collect(),
    })
}
