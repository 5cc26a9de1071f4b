//! A hub's furniture: the built-in island, and the way to the other servers of a network.
//!
//! It must not know any crate or any other plugin.

mod island;
mod servers;

use valence::prelude::*;

/// The plugin. Every server has it.
pub struct LobbyPlugin;

impl Plugin for LobbyPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(island::ISLAND).add_plugins(servers::ServersPlugin);
    }
}
