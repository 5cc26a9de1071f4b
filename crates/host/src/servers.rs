//! The way to the other servers of a network: `/servers` and the `connect` action.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Values};
use keyfall_wire::messages::Connect;
use valence::prelude::*;

use crate::commands::{Call, Outcome, Status};
use crate::files::server_phrase;
use crate::menus::{self, Screen};
use crate::players::Player;
use crate::settings::Settings;
use crate::{HostApp, chat, outgoing};

const PATH: &str = "menus/servers.yml";

pub(crate) struct ServersPlugin;

impl Plugin for ServersPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(PATH, include_str!("../../../menus/servers.yml"))
            .add_config(|_, loader| Selector(Arc::new(loader.menu(PATH))))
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

pub(crate) fn show(world: &mut World, call: &Call) -> Outcome {
    open(world, call.player()?);
    Ok(Status::Done)
}

fn open(world: &mut World, player: Entity) {
    menus::open(world, player, Arc::new(world.resource::<Selector>().clone()));
}

fn connect(world: &mut World, player: Entity, arguments: &[String]) -> bool {
    let Some(server) = arguments.first().filter(|server| server.len() <= Connect::NAME_BYTES_MAX) else {
        tracing::warn!("A menu's connect action names no server; write it like: connect survival");
        return false;
    };
    if !world.resource::<Settings>().auth.is_proxy() {
        chat::tell(world, player, &server_phrase(world, "no-proxy", Values::new()));
        return false;
    }
    outgoing::send(world, player, &Connect(server));
    true
}
