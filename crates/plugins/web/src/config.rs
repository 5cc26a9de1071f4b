//! `web` in `config/server.yml`, and this plugin's messages.

use std::net::SocketAddr;

use keyfall_config::Values;
use keyfall_host::files::{Loader, Messages, Phrase};
use valence::prelude::*;

const PORT: u16 = 8765;

#[derive(Resource)]
pub(crate) struct Config {
    /// `None` unless it is enabled.
    pub(crate) bind: Option<SocketAddr>,
    messages: Messages,
}

impl Config {
    pub(crate) fn load(world: &World, loader: &Loader<'_>) -> Self {
        let bind = loader.server_file(|file| file.section("web").port(PORT));
        Self {
            bind: loader.until_restart(
                "web",
                bind,
                world.get_resource::<Self>().map(|running| &running.bind),
            ),
            messages: loader.messages(&["server", "money", "web"], &[]),
        }
    }
}

pub(crate) fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<Config>().messages.phrase(key, values)
}
