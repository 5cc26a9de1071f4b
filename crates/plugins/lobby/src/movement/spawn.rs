//! `/spawn` and `/setspawn`.

use keyfall_config::{Effect, Values};
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Command, Outcome, Status};
use keyfall_host::players::Player;
use keyfall_host::sessions::{self, Place, SpawnError};
use valence::prelude::*;

use super::{arrival, describe, turned_off};
use crate::config::{self, phrase};

const NODE: &str = "keyfall.command.spawn";

pub(super) struct SpawnPlugin;

impl Plugin for SpawnPlugin {
    fn build(&self, app: &mut App) {
        let commands = [
            (Command::new("spawn", go).permission(NODE).on_sender(), "moving-help-spawn"),
            (
                Command::new("spawn <player>", go).permission("keyfall.command.spawn.others"),
                "moving-help-spawn-other",
            ),
            (
                Command::new("setspawn", set).permission("keyfall.command.setspawn").on_sender(),
                "moving-help-setspawn",
            ),
        ];
        for (command, about) in commands {
            app.add_command(
                describe(command, about).listed_if(|world| world.resource::<SpawnCommands>().0.is_some()),
            );
        }
        app.add_config(|_, loader| SpawnCommands(config::part(loader, "spawn", Effect::read)))
            .allow_everyone(NODE);
    }
}

/// What `/spawn` plays. `None` while the commands are off.
#[derive(Resource)]
struct SpawnCommands(Option<Effect>);

fn go(world: &mut World, call: &Call) -> Outcome {
    let Some(effect) = world.resource::<SpawnCommands>().0.clone() else { return Err(turned_off(world)) };
    let player = call.online_or_self(world, "player")?;
    arrival::send(world, player, sessions::spawn(world), effect);
    let name = Player::get(world, player).map_or("", Player::name);
    let key = if call.sender().player() == Some(player) { "moving-at-spawn" } else { "moving-sent-to-spawn" };
    let reply = phrase(world, key, Values::new().with("player", name));
    call.sender().reply(world, &reply);
    Ok(Status::Done)
}

fn set(world: &mut World, call: &Call) -> Outcome {
    if world.resource::<SpawnCommands>().0.is_none() {
        return Err(turned_off(world));
    }
    let player = call.player()?;
    let Some(&Position(position)) = world.get(player) else { return Ok(Status::Done) };
    let here = Place { position, look: world.get(player).copied() };
    let place = sessions::set_spawn(world, here).map_err(|error| match error {
        SpawnError::NoGround | SpawnError::OutsideWorld => phrase(world, "moving-no-ground", Values::new()),
        cause => phrase(world, "moving-spawn-unsaved", Values::new().with("cause", cause.to_string())),
    })?;
    let reply = phrase(world, "moving-spawn-set", Values::new().with("location", place.to_string()));
    call.sender().reply(world, &reply);
    Ok(Status::Done)
}
