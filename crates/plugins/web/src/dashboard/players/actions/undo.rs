//! The confirmations of revoke, retry and cancel.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use keyfall_core::Item;
use keyfall_store::{Delivery, DeliveryState, PlayerId};
use maud::html;
use serde::Deserialize;

use super::super::player::Subject;
use super::super::wording::Wording;
use super::super::{node, order, parse_player, search_link, waiting};
use super::{Action, Actions, Question, ask};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice};
use crate::hub::Hub;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Which {
    #[serde(rename = "ref")]
    reference: String,
    player: String,
    delivery: String,
}

pub(super) async fn revoke(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(actions): Extension<Arc<Actions>>,
    Query(which): Query<Which>,
) -> Result<Response, Failure> {
    staff.require(node::REVOKE)?;
    // An unknown ref is refused here, since revoking one makes it useless for good.
    let (reference, order) = order::find(&hub, which.reference.parse().ok()).await?;
    let back = match which.player.parse::<PlayerId>() {
        Ok(player) => format!("/players/{player}"),
        Err(_) => search_link(reference.as_str()),
    };
    if order.is_revoked {
        return Ok(staff.redirect(&back, Notice::Warning(format!("{reference} has been revoked already."))));
    }
    let wording = Wording::of(&hub).await?;
    let effect = html! {
        (order::contents(&wording, &order))
        p { "What is left of all this is taken back, from every player listed, and what it took from them is given back. Its prizes and commands that still wait are cancelled. Prizes that have been delivered stay." }
        p { strong { "This cannot be undone, and nothing can be given under this ref again." } }
    };
    let action =
        Action::new(node::REVOKE, &["revoke", &format!("ref:{reference}")], back).map_err(refused)?;
    let question =
        Question { title: format!("Revoke {reference}?"), effect, button: "Revoke", is_loss: true };
    Ok(ask(&staff, &actions, question, action))
}

pub(super) async fn retry(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(actions): Extension<Arc<Actions>>,
    Path(player): Path<String>,
    Query(which): Query<Which>,
) -> Result<Response, Failure> {
    let (subject, delivery, action) = find(&staff, &hub, &player, &which, "retry").await?;
    let name = &subject.profile.name;
    let effect = html! {
        p { strong { (subject.wording.contents(&delivery)) } }
        @if delivery.command.is_some() {
            p { "The command is run again for " (name) "." }
        } @else {
            p { "It is taken off the ground, and goes to " (name) " as soon as they are online and have room." }
        }
        @if delivery.state == DeliveryState::Interrupted {
            (Notice::Warning(format!("It may have run already. If it has, {name} can get it twice.")))
        }
    };
    let question = Question { title: "Retry this delivery?".into(), effect, button: "Retry", is_loss: false };
    Ok(ask(&staff, &actions, question, action))
}

pub(super) async fn cancel(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(actions): Extension<Arc<Actions>>,
    Path(player): Path<String>,
    Query(which): Query<Which>,
) -> Result<Response, Failure> {
    let (subject, delivery, action) = find(&staff, &hub, &player, &which, "cancel").await?;
    let effect = html! {
        p { strong { (subject.wording.contents(&delivery)) } }
        p { "It is destroyed, so " (subject.profile.name) " will not get it. Their history will say so." }
        @if let Item::Key { batch, .. } = delivery.item {
            p { "The keys stay counted in their batch, so " code { "batch reissue " (batch) } " can replace them." }
        }
    };
    let question = Question {
        title: "Cancel this delivery?".into(),
        effect,
        button: "Cancel the delivery",
        is_loss: true,
    };
    Ok(ask(&staff, &actions, question, action))
}

/// One of the deliveries on a player's page, and the command that does `verb` to it.
async fn find(
    staff: &Staff,
    hub: &Hub,
    player: &str,
    which: &Which,
    verb: &str,
) -> Result<(Subject, Delivery, Action), Failure> {
    staff.require(node::DELIVERIES)?;
    let subject = Subject::find(hub, &parse_player(player)?, waiting::SHOWN_MAX).await?;
    let Some(delivery) =
        subject.profile.deliveries.iter().find(|it| it.id.to_string() == which.delivery).cloned()
    else {
        let advice = "It may have arrived or been cancelled since. The player's page shows what waits now.";
        return Err(Failure::new(StatusCode::NOT_FOUND, "No such delivery", advice));
    };
    let action = Action::new(node::DELIVERIES, &["deliveries", verb, &which.delivery], subject.path());
    Ok((subject, delivery, action.map_err(refused)?))
}

fn refused(why: String) -> Failure {
    Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "That did not work", why)
}
