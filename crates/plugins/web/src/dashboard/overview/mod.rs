//! The first page: keys, openings and drops over a period, how the server is doing, and the audit.

mod audit;
mod chart;
mod choice;
mod drops;
mod export;
mod failed;
mod follower;
mod health;
mod sales;
mod table;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Router};
use keyfall_host::storage;
use maud::{Markup, html};
use valence::prelude::World;

use self::audit::Auditor;
use self::choice::Choice;
use self::drops::Drops;
use self::follower::{Follower, NotReady};
use self::sales::Figures;
use super::Site;
use super::door::Staff;
use super::ui::{Failure, Notice, Page, Part, empty, number};
use crate::hub::Hub;

/// How long the page waits for the newest entries, before it shows how far they have been read instead.
const PATIENCE: Duration = Duration::from_millis(150);

pub(super) fn routes(world: &mut World) -> Router<Site> {
    let database = storage::database(world);
    Router::new()
        .route("/", get(show))
        .route("/audit", post(audit::start))
        .route("/export/{file}", get(export::download))
        .layer(Extension(Arc::new(Follower::new(database.clone()))))
        .layer(Extension(Arc::new(Auditor::new(database))))
}

async fn show(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(follower): Extension<Arc<Follower>>,
    Extension(auditor): Extension<Arc<Auditor>>,
    choice: Choice,
) -> Result<Response, Failure> {
    let zone = hub.time_zone();
    let has_sums = staff.may(sales::NODE) || staff.may(drops::NODE);
    // The ledger is read while the rest of the page is made.
    let asked = has_sums.then(|| follower.ask(&zone, PATIENCE));
    let parts = health::parts(&hub, &staff).await?;
    let failed = if staff.may(failed::NODE) {
        failed::card(&hub).await
    } else {
        html! {}
    };

    let mut page = Page::new("Overview").within(Part::Overview).script("overview.js");
    let mut sums = html! {};
    if let Some(asked) = asked {
        let read = asked.read(|sums| {
            let figures = staff.may(sales::NODE).then(|| Figures::of(sums, &choice));
            (figures, staff.may(drops::NODE).then(|| Drops::of(sums, &hub, &choice)).flatten())
        });
        sums = match read.await {
            Ok((figures, drops)) => html! {
                div #sums {
                    @if let Some(figures) = figures { (figures.show(&choice)) }
                    @if let Some(drops) = drops { (drops.show(&hub, &choice)) }
                }
            },
            Err(not_ready) => waiting(&not_ready),
        };
        let lead = html! { (choice.describe()) " · Time zone " (zone.iana_name().unwrap_or("UTC")) };
        page = page.lead(lead).buttons(choice.periods());
    }
    Ok(page.show(
        &staff,
        html! {
            (health::alarm(&parts))
            (sums)
            div.columns {
                (health::card(&parts, &zone))
                div.stack.aside { (failed) @if staff.may(audit::NODE) { (auditor.card(&choice, &zone)) } }
            }
        },
    ))
}

fn waiting(not_ready: &NotReady) -> Markup {
    html! {
        div #sums data-live {
            @match not_ready {
                NotReady::Reading { read_to, end } => section.card {
                    (empty("Adding up the ledger", html! {
                        @if end > read_to { (number(*read_to)) " of " (number(*end)) " entries so far. " }
                        "The charts appear here when that is done."
                    }))
                    progress aria-label="Entries added up" max=(end.max(&1)) value=(read_to) {}
                },
                NotReady::Failed => (Notice::Refused(NotReady::ADVICE.to_owned())),
            }
        }
    }
}
