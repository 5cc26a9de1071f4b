//! Every crate, and the start of a new one.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use keyfall_config::Edit;
use keyfall_host::files::Folder;
use keyfall_keycrate::Crate;
use maud::{Markup, html};
use serde::Deserialize;

use super::draft::{Draft, File, ID_RULE};
use super::editor::Editor;
use super::{Desk, NODE};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice, Page, Part, empty, styled};
use crate::hub::Hub;

const STARTER: &str = include_str!("starter.yml");

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NewCrate {
    id: String,
    name: String,
    /// The id of the crate to copy, if any.
    from: String,
}

pub(super) async fn show(
    staff: Staff,
    State(hub): State<Hub>,
    Query(new): Query<NewCrate>,
) -> Result<Response, Failure> {
    staff.require(NODE)?;
    Ok(page(&staff, &hub, &new, None))
}

/// Opens the editor on a crate that is not written until it is saved.
pub(super) async fn create(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(desk): Extension<Arc<Desk>>,
    Query(new): Query<NewCrate>,
) -> Result<Response, Failure> {
    staff.require_operator()?;
    desk.work(move |trial| {
        Ok(match start(&new, &hub, trial.folder()) {
            Ok(draft) => Editor::new(draft, hub.time_zone()).show(&staff, trial),
            Err(why) => page(&staff, &hub, &new, Some(why)),
        })
    })
    .await
}

fn start(new: &NewCrate, hub: &Hub, folder: &Folder) -> Result<Draft, String> {
    let taken = |id| format!("There is a crate \"{id}\" already. Choose another id.");
    if let Ok(live) = hub.find_crate(&new.id) {
        return Err(taken(live.id().clone()));
    }
    let mut draft = Draft::open(&new.id, hub, folder).map_err(|_| ID_RULE)?;
    if !draft.is_new() {
        return Err(taken(draft.id));
    }
    let model = if new.from.is_empty() {
        File::new("", Some(STARTER.into()))?
    } else {
        let model = Draft::open(&new.from, hub, folder).ok().filter(|it| it.layout.is_owners && !it.is_new());
        model.ok_or("Only a crate of your own can be copied.")?.files.remove(0)
    };
    let name = if new.name.trim().is_empty() { draft.id.as_str() } else { new.name.trim() };
    // A block or an old key opens only one crate, so the copy must not take them from its model.
    draft.files[0].text = model.edited(&[
        Edit::set(&["crate", "name"], name),
        Edit::set(&["crate", "blocks"], Vec::<String>::new()),
        Edit::remove(&["crate", "legacy-keys"]),
    ])?;
    Ok(draft)
}

fn page(staff: &Staff, hub: &Hub, new: &NewCrate, refusal: Option<String>) -> Response {
    let crates = hub.crates();
    let status = if refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    let body = html! {
        @if crates.is_empty() { (empty("There is no crate yet", "An operator can make one on this page.")) }
        div.crates { @for of in &crates { (card(of, staff)) } }
        @if staff.is_operator() {
            form #new .card method="get" action="/new-crate" autocomplete="off" {
                div { h2 { "New crate" } p.muted { "Nothing is written until you have reviewed and saved it." } }
                @if let Some(why) = &refusal { (Notice::Refused(why.clone())) }
                div.fields {
                    label { "Name" input name="name" value=(new.name) placeholder="Winter Crate"; }
                    label {
                        "Id" input name="id" value=(new.id) placeholder="winter" required autofocus[refusal.is_some()];
                        small { "For commands and stored keys. It cannot change later." }
                    }
                    label { "Start from" select name="from" {
                        option value="" { "A small example" }
                        @for of in crates.iter().filter(|of| of.is_owners()) {
                            option value=(of.id()) selected[of.id().as_str() == new.from] { "A copy of " (of.name().plain()) }
                        }
                    } }
                }
                div.buttons { button.primary { "Open the editor" } }
            }
        } @else { p.muted { "A crate's rewards can run any command, so only an operator can edit one." } }
    };
    let buttons = html! { @if staff.is_operator() { a.button.primary href="#new" { "New crate" } } };
    Page::new("Crates").within(Part::Crates).buttons(buttons).status(status).show(staff, body)
}

fn card(of: &Crate, staff: &Staff) -> Markup {
    let (id, count) = (of.id(), of.pool().len());
    html! {
        section.card aria-label=(id) {
            h2.tooltip { (styled(of.name())) }
            p {
                code { (id) } " " span.badge { @if of.is_owners() { "Yours" } @else if of.is_declared() { "Script" } @else { "Plugin" } }
                @if !of.is_enabled() { " " span.badge.warning { "Turned off" } }
            }
            p.muted {
                (count) @if count == 1 { " reward" } @else { " rewards" }
                @if of.rules().pity.is_some() { ", with pity" }
            }
            div.buttons {
                @if staff.is_operator() && !of.is_declared() {
                    a.button href={ "/crates/" (id) } { "Edit" }
                    @if of.is_owners() { a.button.quiet href={ "/crates?from=" (id) "#new" } { "Copy" } }
                }
                a.button.quiet href={ "/odds/" (id) } { "Odds" }
            }
        }
    }
}
