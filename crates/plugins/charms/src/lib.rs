//! Characters and their charms: the framework of `config/charms/` in play, and a crate that drops its presets.
//!
//! Written against the public API alone. It must not know any other plugin: what a character is good at goes to
//! the host's stats.

mod actions;
mod catalogue;
mod commands;
mod draft;
mod editing;
mod folder;
mod form;
mod lanes;
mod profile;
mod refusals;
mod ruling;
mod scenarios;
mod sheet;
mod standing;
mod start;
mod wearing;

use keyfall_host::HostApp;
use keyfall_keycrate::CratePlugin;
use valence::prelude::*;

use self::catalogue::Charms;

const ID: &str = "charms";
/// The framework's list that charms are worn in.
const WORN: &str = "worn";
const PLAYER_NODE: &str = "charms.command.character";
const ADMIN_NODE: &str = "charms.admin";

/// Adds the crate `charms`, with `/character`, `/charms` and `/charmsadmin`.
pub struct CharmsPlugin;

impl Plugin for CharmsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(
            CratePlugin::<Charms>::new(ID)
                .placeholder_alias("charm")
                .file("config/charms/config.yml", include_str!("../../../../config/charms/config.yml"))
                .file("config/charms/charms.yml", include_str!("../../../../config/charms/charms.yml"))
                .file(form::PATH, include_str!("../../../../menus/charms/form.yml"))
                .file(start::PATH, include_str!("../../../../menus/charms/start.yml"))
                .file(sheet::PATH, include_str!("../../../../menus/charms/sheet.yml"))
                .file("messages/en/charms.yml", include_str!("../../../../messages/en/charms.yml"))
                .file("messages/es/charms.yml", include_str!("../../../../messages/es/charms.yml")),
        );
        folder::ship(app);
        keyfall_host::commands::before_reload(app, scenarios::run_ahead);
        actions::add(app);
        commands::add(app);
        app.allow_everyone(PLAYER_NODE).init_resource::<lanes::Lanes>();
        app.add_systems(Update, (standing::follow_accounts, lanes::start_batches).chain());
    }
}
