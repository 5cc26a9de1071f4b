use axum::Router;
use axum::routing::get;
use maud::html;
use valence::prelude::{App, Plugin};

use super::Site;
use super::ui::Page;

pub(super) struct OddsPlugin;

impl Plugin for OddsPlugin {
    fn build(&self, _: &mut App) {}
}

pub(super) fn routes() -> Router<Site> {
    Router::new().route("/odds/{crate}", get(async || Page::new("Odds").public(html! {})))
}
