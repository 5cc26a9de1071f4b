//! A hub's furniture: the built-in island, and the way to the other servers of a network.
//!
//! It must not know any crate or any other plugin.

mod boards;
mod chat;
mod config;
mod edits;
mod hotbar;
mod island;
mod looks;
mod menus;
mod movement;
mod servers;
mod stage;

use keyfall_host::HostApp;
use valence::prelude::*;

const FILES: &[&str] = &[config::PATH, "menus/cosmetics.yml", "menus/rules.yml", "menus/servers.yml"];

/// The plugin. Every server has it, unless `plugins` in `config/server.yml` turns it off.
pub struct LobbyPlugin;

impl Plugin for LobbyPlugin {
    fn build(&self, app: &mut App) {
        app.add_switchable("lobby", FILES, Furniture);
    }
}

struct Furniture;

impl Plugin for Furniture {
    fn build(&self, app: &mut App) {
        app.insert_resource(island::ISLAND).add_plugins((
            config::ConfigPlugin,
            servers::ServersPlugin,
            boards::BoardsPlugin,
            chat::ChatPlugin,
            edits::EditsPlugin,
            hotbar::HotbarPlugin,
            looks::LooksPlugin,
            menus::MenusPlugin,
            movement::MovementPlugin,
            stage::StagePlugin,
        ));
    }
}
