//! What an order paid, and to whom.

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use keyfall_store::Ref;
use keyfall_store::helpdesk::{Order, Payment};
use maud::{Markup, html};

use super::search::Search;
use super::wording::Wording;
use super::{actions, link, node, search_link, waiting};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, csv, time};
use crate::hub::Hub;
use crate::views::{EVENT_COLUMNS, event_row};

pub(super) fn card(staff: &Staff, wording: &Wording, reference: &Ref, order: &Order) -> Markup {
    html! {
        section.card #order {
            div.heading {
                h2 { "Order " code { (reference) } @if order.is_revoked { " " span.badge.bad { "Revoked" } } }
                div.buttons {
                    a.button.quiet href=(link("/players/-/order.csv", [("q", reference.as_str())])) { "Export CSV" }
                    @if !order.is_revoked && staff.may(node::REVOKE) {
                        a.button.danger href=(actions::revoke_link(reference.as_str(), "")) { "Revoke…" }
                    }
                }
            }
            (contents(wording, order))
        }
    }
}

pub(super) fn contents(wording: &Wording, order: &Order) -> Markup {
    html! {
        @if order.payments.is_empty() {
            p { @if order.is_revoked { "It has paid nothing, and never will." } @else { "It has paid nothing so far." } }
        } @else {
            div.table { table.folding {
                thead { tr { th { "When" } th { "Player" } th { "What" } th { "Changes" } th { "By" } } }
                tbody { @for Payment { player, name, event, .. } in &order.payments { tr {
                    td.muted { (time(event.at_ms, &wording.zone)) }
                    td { a href={ "/players/" (player) } { strong { (name) } } }
                    td {
                        span.sentence { (wording.reason(event)) }
                        @if let Some(id) = &event.crate_id { small { " · " (wording.crate_name(id)) } }
                    }
                    td { (wording.changes(event)) }
                    td.muted { (event.actor) }
                } } }
            } }
        }
        @for delivery in &order.waiting {
            p.notice.warning {
                "Not yet run for " a href=(search_link(&delivery.owner)) { (delivery.owner) } ": "
                code { (wording.contents(delivery)) } " " (waiting::why(delivery))
            }
        }
        @if order.has_more { p.muted { "The order has more than is listed here." } }
    }
}

pub(super) async fn find(hub: &Hub, reference: Option<Ref>) -> Result<(Ref, Order), Failure> {
    let unknown = || Failure::new(StatusCode::NOT_FOUND, "No such order", "Nothing has come under this ref.");
    let reference = reference.ok_or_else(unknown)?;
    let asked = reference.clone();
    Ok((reference, hub.query(move |reader| reader.order(&asked)).await?.ok_or_else(unknown)?))
}

pub(super) async fn export(
    staff: Staff,
    State(hub): State<Hub>,
    Query(search): Query<Search>,
) -> Result<Response, Failure> {
    staff.require(node::REVOKE).or_else(|_| staff.require(node::HISTORY))?;
    let (_, order) = find(&hub, search.reference()).await?;
    let row = |payment: Payment| [payment.name].into_iter().chain(event_row(&payment.event)).collect();
    Ok(csv("order", &[&["player"][..], &EVENT_COLUMNS].concat(), order.payments.into_iter().map(row)))
}
