use axum::Router;
use axum::routing::get;
use maud::html;
use valence::prelude::{App, Plugin, World};

use super::Site;
use super::door::Staff;
use super::ui::{Page, Part};

pub(super) struct CratesPlugin;

impl Plugin for CratesPlugin {
    fn build(&self, _: &mut App) {}
}

pub(super) fn routes(_: &mut World) -> Router<Site> {
    Router::new().route(
        "/crates",
        get(async |staff: Staff| Page::new("Crates").within(Part::Crates).show(&staff, html! {})),
    )
}
