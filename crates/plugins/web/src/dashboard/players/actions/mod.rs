//! Give, take, revoke, retry and cancel. Each is shown first, and then runs as the command that does the same, so
//! that the ledger, the spool and the player's notices cannot differ from the console's.

mod gift;
mod once;
mod undo;

use std::sync::Arc;

use axum::extract::{Form, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Router};
use keyfall_store::{Delivery, PlayerId};
use maud::{Markup, html};
use serde::Deserialize;

pub(super) use self::gift::may_give;
use self::once::{Action, Actions};
use super::link;
use crate::dashboard::Site;
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice, Page, Part};
use crate::hub::Hub;

pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/players/{player}/give", get(gift::page))
        .route("/players/{player}/retry", get(undo::retry))
        .route("/players/{player}/cancel", get(undo::cancel))
        .route("/players/-/revoke", get(undo::revoke))
        .route("/players/-/confirm", post(confirm))
        .layer(Extension(Arc::new(Actions::default())))
}

pub(super) fn give_link(player: &PlayerId) -> String {
    format!("/players/{player}/give")
}

pub(super) fn delivery_link(verb: &str, player: &PlayerId, delivery: &Delivery) -> String {
    format!("/players/{player}/{verb}?delivery={}", delivery.id)
}

/// Afterwards it leads back to `player`, or else to the order.
pub(super) fn revoke_link(reference: &str, player: &str) -> String {
    link("/players/-/revoke", [("ref", reference), ("player", player)])
}

/// What a confirmation says.
struct Question {
    title: String,
    /// What will happen.
    effect: Markup,
    button: &'static str,
    is_loss: bool,
}

/// The form holds nothing but an id, so what runs is what was shown.
fn ask(staff: &Staff, actions: &Actions, question: Question, action: Action) -> Response {
    let (line, leave) =
        (action.line().to_owned(), action.retype_at.clone().unwrap_or_else(|| action.back.clone()));
    let id = actions.offer(staff.actor(), action);
    Page::new(question.title).within(Part::Players).show(
        staff,
        html! {
            form.card.confirmation method="post" action="/players/-/confirm" {
                (question.effect)
                p.muted { "This runs " code { (line) } " as " (staff.name()) "." }
                input type="hidden" name="once" value=(id);
                div.buttons {
                    button.danger[question.is_loss].primary[!question.is_loss] { (question.button) }
                    a.button href=(leave) { "Go back" }
                }
            }
        },
    )
}

#[derive(Deserialize)]
struct Confirmation {
    #[serde(default)]
    once: String,
}

async fn confirm(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(actions): Extension<Arc<Actions>>,
    Form(Confirmation { once }): Form<Confirmation>,
) -> Result<Response, Failure> {
    let Some(offered) = actions.find(&staff.actor(), &once) else {
        let advice =
            "Nothing was done now. If you have confirmed it before, the player's history shows that.";
        return Err(Failure::new(StatusCode::GONE, "This confirmation is too old", advice));
    };
    staff.require(offered.action.node)?;
    let notice = offered.run(&hub).await;
    let retype_at = offered.action.retype_at.as_ref().filter(|_| matches!(notice, Notice::Refused(_)));
    Ok(staff.redirect(retype_at.unwrap_or(&offered.action.back), notice))
}
