//! Pages for browsers, rendered on the server.
//!
//! `door` decides who may look, and `ui` is what all pages are made of. Each other module is one part of the menu.

mod assets;
mod crates;
mod door;
mod odds;
mod overview;
mod players;
mod strays;
mod ui;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::FromRef;
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use valence::prelude::*;

use self::door::Door;
use crate::config::Config;
use crate::hub::Hub;

pub(crate) struct DashboardPlugin;

impl Plugin for DashboardPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((door::DoorPlugin, odds::OddsPlugin));
    }
}

/// What every page can reach.
#[derive(Clone)]
struct Site {
    hub: Hub,
    door: Arc<Door>,
}

impl FromRef<Site> for Hub {
    fn from_ref(site: &Site) -> Self {
        site.hub.clone()
    }
}

/// The pages, and `api` for every other path.
pub(crate) fn router(world: &mut World, hub: Hub, address: SocketAddr, api: Router) -> Router {
    let door = Arc::new(Door::new(address, world.resource::<Config>().port.url.clone()));
    world.insert_resource(door::OpenDoor(Arc::clone(&door)));
    let site = Site { hub, door };
    let private = Router::new()
        .merge(door::routes())
        .merge(overview::routes(world))
        .merge(crates::routes(world))
        .merge(players::routes())
        .route_layer(from_fn_with_state(site.clone(), door::require_own_site));
    private
        .merge(odds::routes(world, site.hub.clone()))
        .merge(assets::routes())
        .route_layer(map_response(strays::explain_rejection))
        .route_layer(map_response(door::add_policy))
        .fallback_service(api.layer(from_fn(strays::catch_lost_browser)))
        .with_state(site)
}
