//! `dashboard`, which prints a link.

use keyfall_config::Values;
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Command, Outcome, Refusal, Status};
use keyfall_host::players::Player;
use valence::prelude::*;

use super::{Issuer, OpenDoor};
use crate::config::phrase;
use crate::port;

pub(super) const NODE: &str = "keyfall.command.dashboard";

pub(in crate::dashboard) struct DoorPlugin;

impl Plugin for DoorPlugin {
    fn build(&self, app: &mut App) {
        let command = Command::new("dashboard", run)
            .check(|world, _| Err(not_a_person(world)))
            .about(|world| phrase(world, "help-dashboard", Values::new()));
        app.add_command(command.permission(NODE));
    }
}

/// Replies to anyone else go to the log or over RCON, where a link must never be.
fn not_a_person(world: &World) -> Refusal {
    phrase(world, "dashboard-people-only", Values::new()).into()
}

fn run(world: &mut World, call: &Call) -> Outcome {
    let (issuer, message) = match call.sender().player().and_then(|player| Player::get(world, player)) {
        Some(player) => (Issuer::Player(player.account().uuid), "dashboard-link-to-click"),
        None if call.sender().is_console() => (Issuer::Console, "dashboard-link"),
        None => return Err(not_a_person(world)),
    };
    if let Err(error) = port::open(world) {
        return Err(phrase(world, "dashboard-failed", Values::new().with("cause", error.to_string())).into());
    }
    let OpenDoor(door) =
        world.get_resource().ok_or_else(|| phrase(world, "dashboard-no-ports", Values::new()))?;
    let reply = phrase(world, message, Values::new().with("link", door.link_for(issuer)));
    call.sender().reply(world, &reply);
    Ok(Status::Done)
}
