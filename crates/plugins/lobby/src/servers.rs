//! The way to the other servers of a network: `/servers` and the `connect` action.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Values};
use keyfall_host::commands::{Call, Command, Outcome, Status};
use keyfall_host::files::server_phrase;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use keyfall_host::settings::Settings;
use keyfall_host::{HostApp, chat, sessions};
use valence::prelude::*;

pub(crate) const PATH: &str = "menus/servers.yml";
const NODE: &str = "keyfall.command.servers";

pub(crate) struct ServersPlugin;

impl Plugin for ServersPlugin {
    fn build(&self, app: &mut App) {
        let command = Command::new("servers", show)
            .about(|world| server_phrase(world, "help-servers", Values::new()))
            .permission(NODE);
        app.add_default_file(PATH, include_str!("../../../../menus/servers.yml"))
            .add_config(|_, loader| Selector(Arc::new(loader.menu(PATH))))
            .add_command(command)
            .allow_everyone(NODE)
            .add_action("keyfall:connect", connect)
            .add_action("keyfall:servers", |world, player, _| {
                open(world, player);
                true
            });
    }
}

#[derive(Resource, Clone)]
struct Selector(Arc<Menu>);

impl Screen for Selector {
    fn menu(&self) -> &Menu {
        &self.0
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        Contents::new(Values::new().with("player", player.name()))
    }
}

fn show(world: &mut World, call: &Call) -> Outcome {
    open(world, call.player()?);
    Ok(Status::Done)
}

fn open(world: &mut World, player: Entity) {
    menus::open(world, player, Arc::new(world.resource::<Selector>().clone()));
}

fn connect(world: &mut World, player: Entity, arguments: &[String]) -> bool {
    let Some(server) = arguments.first() else {
        tracing::warn!("A menu's connect action names no server; write it like: connect survival");
        return false;
    };
    if !world.resource::<Settings>().has_proxy() {
        chat::tell(world, player, &server_phrase(world, "no-proxy", Values::new()));
        return false;
    }
    sessions::connect(world, player, server)
}
