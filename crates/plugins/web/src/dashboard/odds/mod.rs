//! `/odds/<crate>`, which anyone may read.

mod history;
mod record;
mod view;

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{Html, Response};
use axum::routing::get;
use keyfall_keycrate::Crate;
use keyfall_store::odds::{ListRevisions, Revision};
use maud::html;
use valence::prelude::World;

pub(super) use self::record::OddsPlugin;
use self::record::{Listing, Published};
use super::Site;
use super::ui::{Failure, Page};
use crate::hub::Hub;
use crate::problem::Problem;
use crate::rate::Rate;

const REVISIONS_A_PAGE: u32 = 25;
/// How long a page is kept that had to do without its history.
const OUTAGE_TIME: Duration = Duration::from_secs(5);
const OLDER_PAGES_A_SECOND: u32 = 5;
const OLDER_PAGES_AT_ONCE: u32 = 20;

#[derive(Clone)]
struct Public {
    hub: Hub,
    published: Published,
    /// For all readers together, since these pages are read from storage each time.
    older_pages: Arc<Rate<()>>,
}

/// A crate's page, as it was last drawn.
struct Drawn {
    html: Bytes,
    stale_at: Option<Instant>,
}

pub(super) fn routes(world: &World, hub: Hub) -> Router<Site> {
    let older_pages = Arc::new(Rate::new(Duration::from_secs(1) / OLDER_PAGES_A_SECOND, OLDER_PAGES_AT_ONCE));
    Router::new()
        .route("/odds/{crate}", get(show))
        .route("/odds/{crate}/before/{number}", get(show_older))
        .with_state(Public { hub, published: world.resource::<Published>().clone(), older_pages })
}

impl Public {
    /// A crate that is not public yet gets the very answer of one that does not exist.
    fn find(&self, id: &str) -> Result<Arc<Listing>, Failure> {
        let missing = || {
            Failure::new(StatusCode::NOT_FOUND, "No odds here", "There is no such crate, or it is not open.")
        };
        self.published.get(id).ok_or_else(|| missing().for_strangers())
    }
}

async fn show(State(public): State<Public>, Path(id): Path<String>) -> Result<Html<Bytes>, Failure> {
    let listing = public.find(&id)?;
    // A task of its own finishes the page even if its reader hangs up, so that nobody can have it begun over and over.
    let page = tokio::spawn(async move {
        let mut drawn = listing.page.lock().await;
        match &*drawn {
            Some(page) if page.stale_at.is_none_or(|at| Instant::now() < at) => page.html.clone(),
            _ => drawn.insert(draw(&public.hub, &listing.of).await).html.clone(),
        }
    });
    Ok(Html(page.await.map_err(|_| Problem::busy("pages are being drawn"))?))
}

async fn draw(hub: &Hub, of: &Crate) -> Drawn {
    let revisions = revisions(hub, of, None).await.ok();
    let history = history::card(of, revisions.as_deref(), &hub.time_zone());
    let page = Page::new(format!("Odds of {}", of.name().plain()))
        .lead(
            html! { "What one spin can give, and how likely it is. The server draws by these very figures." },
        )
        .public_markup(html! { div.odds { (view::present(of)) (history) } });
    Drawn {
        html: page.into_string().into(),
        stale_at: revisions.is_none().then(|| Instant::now() + OUTAGE_TIME),
    }
}

async fn show_older(
    State(public): State<Public>,
    Path((id, before)): Path<(String, u32)>,
) -> Result<Response, Failure> {
    let of = &public.find(&id)?.of;
    if let Err(wait) = public.older_pages.spend((), Instant::now()) {
        return Err(Failure::too_often("Many people are reading this list just now.", wait));
    }
    let revisions = revisions(&public.hub, of, Some(before)).await?;
    Ok(Page::new(format!("Earlier odds of {}", of.name().plain()))
        .buttons(html! { a.button href={ "/odds/" (of.id().as_str()) } { "Today's odds" } })
        .public(html! { div.odds { (history::card(of, Some(&revisions), &public.hub.time_zone())) } }))
}

async fn revisions(hub: &Hub, of: &Crate, before: Option<u32>) -> Result<Vec<Revision>, Problem> {
    Ok(hub.read(ListRevisions { crate_id: of.id().clone(), before, limit: REVISIONS_A_PAGE }).await?.outcome)
}
