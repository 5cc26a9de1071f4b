//! What an owner runs a server with: its own commands, scheduled backups, RCON, votes, and prizes for other servers.
//!
//! It must not know any crate or any other plugin.

mod accounts;
mod backups;
mod commands;
mod config;
mod remote;
mod reports;

use keyfall_host::HostApp;
use valence::prelude::*;

/// The plugin. Every server has it.
pub struct AdminPlugin;

impl Plugin for AdminPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(config::Config::load)
            .add_plugins((commands::CommandsPlugin, remote::RemotePlugin))
            .add_plugins((accounts::AccountsPlugin, reports::ReportsPlugin))
            .add_health(backups::health)
            .add_systems(Update, backups::back_up_on_schedule);
    }
}
