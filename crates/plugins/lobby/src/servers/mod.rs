//! The way to the other servers of a network: `/servers` and the `connect` action.

mod list;
mod status;

use keyfall_config::Values;
use keyfall_host::commands::{Call, Command, Outcome, Status};
use keyfall_host::files::{Phrase, server_phrase};
use keyfall_host::settings::Settings;
use keyfall_host::{HostApp, chat, sessions};
use valence::prelude::*;

use self::list::Servers;
use crate::config::phrase;
use crate::menus;

const MENU: &str = "servers";
const NODE: &str = "keyfall.command.servers";

pub(crate) struct ServersPlugin;

impl Plugin for ServersPlugin {
    fn build(&self, app: &mut App) {
        let command = Command::new("servers", show)
            .about(|world| server_phrase(world, "help-servers", Values::new()))
            .permission(NODE);
        app.add_plugins(status::StatusPlugin)
            .add_config(|_, loader| Servers::load(loader))
            .add_command(command)
            .allow_everyone(NODE)
            .add_action("keyfall:connect", connect)
            .add_action("keyfall:servers", |world, player, _| menus::open(world, player, MENU));
    }
}

fn show(world: &mut World, call: &Call) -> Outcome {
    menus::open(world, call.player()?, MENU);
    Ok(Status::Done)
}

fn connect(world: &mut World, player: Entity, arguments: &[String]) -> bool {
    let Some(server) = arguments.first() else {
        tracing::warn!("A menu's connect action names no server; write it like: connect survival");
        return false;
    };
    send(world, player, server).unwrap_or_else(|refusal| {
        chat::tell(world, player, &refusal);
        false
    })
}

fn send(world: &mut World, player: Entity, name: &str) -> Result<bool, Phrase> {
    let values = Values::new().with("name", name);
    if status::is_down(world, name) {
        return Err(phrase(world, "selector-is-down", values));
    }
    if world.resource::<Settings>().has_proxy() {
        return Ok(sessions::connect(world, player, name));
    }
    let Some(address) = world.resource::<Servers>().find(name).and_then(|it| it.public_address.clone())
    else {
        return Err(server_phrase(world, "no-proxy", Values::new()));
    };
    if !sessions::transfer(world, player, &address) {
        return Err(phrase(world, "selector-too-old", values.with("address", address.to_string())));
    }
    Ok(true)
}
