//! The HTTP API, for other servers, sites and bots.
//!
//! `listener` keeps connections within their limits, `hub` is the only way from a request to storage and the tick,
//! and `api` holds the routes under `/api/v1` with their tokens. Pages for browsers would be one more router beside
//! `api`, on the same listener and hub. This crate must not know any SQL or any one crate.

#[doc(hidden)]
pub mod views;

mod api;
mod commands;
mod config;
mod hub;
mod listener;
mod problem;
mod rate;

use keyfall_host::{HostApp, StartError, port};
use keyfall_remote::LogLimit;
use valence::prelude::*;

use self::config::Config;
use self::hub::Hub;

/// For the warnings that anyone who can reach the port can cause.
static LOG: LogLimit = LogLimit::new();

/// The plugin. Every server has it, and `web.enabled` opens its port.
pub struct WebPlugin;

impl Plugin for WebPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file("messages/en/web.yml", include_str!("../../../../messages/en/web.yml"))
            .add_default_file("messages/es/web.yml", include_str!("../../../../messages/es/web.yml"))
            .add_config(Config::load)
            .add_port(listen)
            .add_hook(hub::follow_reload)
            .add_plugins(commands::CommandsPlugin);
    }
}

fn listen(world: &mut World) -> Result<(), StartError> {
    let Some(bind) = world.resource::<Config>().bind else { return Ok(()) };
    let (listener, address) = port::listen("web.bind", bind)?;
    tokio::spawn(listener::serve(listener, api::router(Hub::connect(world))));
    tracing::info!("The API is on http://{address}/api/v1");
    if !address.ip().to_canonical().is_loopback() {
        tracing::warn!(
            "web.bind is open to other machines, and tokens reach it unencrypted; see docs/api.md"
        );
    }
    Ok(())
}
