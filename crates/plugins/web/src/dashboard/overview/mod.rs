use axum::Router;
use axum::routing::get;
use maud::html;
use valence::prelude::{App, Plugin, World};

use super::Site;
use super::door::Staff;
use super::ui::{Page, Part};

pub(super) struct OverviewPlugin;

impl Plugin for OverviewPlugin {
    fn build(&self, _: &mut App) {}
}

pub(super) fn routes(_: &mut World) -> Router<Site> {
    Router::new().route(
        "/",
        get(async |staff: Staff| Page::new("Overview").within(Part::Overview).show(&staff, html! {})),
    )
}
