use axum::Router;
use axum::routing::get;
use maud::html;

use super::Site;
use super::door::Staff;
use super::ui::{Page, Part};

pub(super) fn routes() -> Router<Site> {
    Router::new().route(
        "/players",
        get(async |staff: Staff| Page::new("Players").within(Part::Players).show(&staff, html! {})),
    )
}
