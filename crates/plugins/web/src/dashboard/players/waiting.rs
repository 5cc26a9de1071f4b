//! What waits for a player, and why.

use axum::extract::{Path, State};
use axum::response::Response;
use keyfall_store::{Delivery, DeliveryState, split_target};
use maud::{Markup, html};

use super::player::{Subject, View};
use super::{actions, node, parse_player};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, csv, number, time};
use crate::hub::Hub;
use crate::views;

pub(super) const SHOWN_MAX: u32 = 20;
const EXPORTED_MAX: u32 = 10_000;

pub(super) fn card(subject: &Subject) -> Markup {
    let Subject { id, profile, wording } = subject;
    let offers = Vec::from_iter(profile.account.iter().flat_map(|account| &account.offers));
    html! {
        section.card #waiting {
            div.heading {
                h2 { "What waits" }
                @if profile.delivery_count > 0 { (subject.export("waiting", &View::default())) }
            }
            @for (crate_id, offer) in &offers {
                p.notice.warning {
                    "An opening of the " (wording.crate_name(crate_id)) " is paid, and waits for them to choose among: "
                    (wording.rewards(Some(crate_id), &offer.rewards)) "."
                }
            }
            @if profile.delivery_count > 0 {
                div.table { table.folding {
                    thead { tr { th { "Since" } th { "What" } th { "Why" } td {} } }
                    tbody { @for delivery in &profile.deliveries { tr {
                        td.muted { (time(delivery.at_ms, &wording.zone)) }
                        td {
                            @if delivery.command.is_some() { code { (wording.contents(delivery)) } }
                            @else { strong { (wording.contents(delivery)) } }
                        }
                        td { @let (tone, state) = state(delivery); span class={ "badge " (tone) } { (state) } " " (why(delivery)) }
                        td.row-buttons {
                            @if can_retry(delivery) { a.button.quiet href=(actions::delivery_link("retry", id, delivery)) { "Retry…" } }
                            @if delivery.state != DeliveryState::Started {
                                a.button.quiet href=(actions::delivery_link("cancel", id, delivery)) { "Cancel…" }
                            }
                        }
                    } } }
                } }
                @if profile.delivery_count > SHOWN_MAX.into() {
                    p.muted { "These are " (SHOWN_MAX) " of " (number(profile.delivery_count)) ", beginning with those that need you." }
                }
            } @else if offers.is_empty() {
                p.muted { "No item or command waits for them, and nothing of theirs lies on the ground." }
            }
        }
    }
}

/// A retry changes nothing for what merely waits for its player.
fn can_retry(delivery: &Delivery) -> bool {
    match delivery.state {
        DeliveryState::Waiting => delivery.failure.is_some(),
        DeliveryState::Started => false,
        DeliveryState::OnGround | DeliveryState::Failed | DeliveryState::Interrupted => true,
    }
}

/// The class of its badge, and the word on it.
fn state(delivery: &Delivery) -> (&'static str, &'static str) {
    match delivery.state {
        DeliveryState::Waiting if delivery.failure.is_some() => ("warning", "Delayed"),
        DeliveryState::Waiting => ("", "Waiting"),
        DeliveryState::OnGround => ("warning", "Dropped"),
        DeliveryState::Started => ("good", "Running"),
        DeliveryState::Failed => ("bad", "Refused"),
        DeliveryState::Interrupted => ("bad", "Unconfirmed"),
    }
}

pub(super) fn why(delivery: &Delivery) -> String {
    let target = delivery.command.as_deref().and_then(split_target);
    match (delivery.state, &delivery.failure, target) {
        (DeliveryState::Waiting, Some(cause), _) => format!("It will be sent again: {cause}"),
        (DeliveryState::Waiting, None, Some((target, _))) => format!("It waits to be sent to {target}."),
        (DeliveryState::Waiting, ..) if delivery.command.is_some() => {
            "It waits for them to be online, or for a store's delay to pass.".to_owned()
        }
        (DeliveryState::Waiting, ..) => "It arrives when they are online and have room for it.".to_owned(),
        (DeliveryState::OnGround, ..) => {
            "It lies on the ground, and returns to them within five minutes unless someone picks it up."
                .to_owned()
        }
        (DeliveryState::Started, ..) => "A server is running it now.".to_owned(),
        (DeliveryState::Failed, cause, _) => {
            format!("It did nothing. {}", cause.as_deref().unwrap_or_default())
        }
        (DeliveryState::Interrupted, cause, _) => format!(
            "It may or may not have run ({}). Check, then retry or cancel it.",
            cause.as_deref().unwrap_or("the server stopped during it")
        ),
    }
}

pub(super) async fn export(
    staff: Staff,
    State(hub): State<Hub>,
    Path(player): Path<String>,
) -> Result<Response, Failure> {
    staff.require(node::DELIVERIES)?;
    let Subject { profile, wording, .. } = Subject::find(&hub, &parse_player(&player)?, EXPORTED_MAX).await?;
    let row = |it: &Delivery| {
        vec![
            it.id.to_string(),
            views::time(it.at_ms),
            wording.contents(it),
            state(it).1.to_lowercase(),
            why(it),
        ]
    };
    Ok(csv("waiting", &["id", "since", "what", "state", "why"], profile.deliveries.iter().map(row)))
}
