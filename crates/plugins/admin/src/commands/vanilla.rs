//! The commands that every server has, spelled as in vanilla.

use keyfall_config::Values;
use keyfall_host::commands::{Call, Outcome, Rank, Refusal, Status, help, reload};
use keyfall_host::files::server_phrase;
use keyfall_host::players::Player;
use keyfall_host::settings::{Settings, Stop};
use keyfall_host::{backups, chat, sessions};
use keyfall_store::{Held, OpOutcome, SetOp};
use valence::prelude::*;

use super::Does::{Change, OnSender, Report};
use super::Form;

/// Far enough for any lobby, and well inside what a client accepts.
const TELEPORT_MAX: f64 = 1_000_000.0;

pub(super) const FORMS: &[Form] = &[
    ("help [command]", "help-help", Report(help)),
    ("list", "help-list", Report(list)),
    ("say <message:text>", "help-say", Change(say)),
    ("tp <player> <x:number> <y:number> <z:number>", "help-tp", OnSender(teleport)),
    ("tp <x:number> <y:number> <z:number>", "help-tp", OnSender(teleport)),
    ("tp <player> <target>", "help-tp-target", OnSender(teleport)),
    ("tp <target>", "help-tp-target", OnSender(teleport)),
    ("kick <player> [reason:text]", "help-kick", Change(kick)),
    ("op <player>", "help-op", Change(|world, call| set_op(world, call, true))),
    ("deop <player>", "help-deop", Change(|world, call| set_op(world, call, false))),
    ("backup", "help-backup", Report(backup)),
    ("reload", "help-reload", Report(reload)),
    ("stop", "help-stop", Change(stop)),
];

fn list(world: &mut World, call: &Call) -> Outcome {
    /// More would not fit one chat packet on a full server.
    const NAMES_MAX: usize = 200;
    let mut names: Vec<&str> = Player::all(world).map(Player::name).collect();
    let values =
        Values::new().with("online", names.len()).with("max", world.resource::<Settings>().max_players());
    names.sort_by_key(|name| name.to_ascii_lowercase());
    if names.len() > NAMES_MAX {
        names.splice(NAMES_MAX.., ["…"]);
    }
    let values = values.with("players", names.join(", "));
    call.reply(world, "list", values);
    Ok(Status::Done)
}

fn say(world: &mut World, call: &Call) -> Outcome {
    if let Some(player) = call.sender().player() {
        chat::check_voice(world, player)?;
    }
    let speaker =
        call.sender().player().and_then(|player| Player::get(world, player)).map_or("Server", Player::name);
    let values =
        Values::new().with("player", speaker).with("message", call.get("message").unwrap_or_default());
    chat::broadcast(world, &server_phrase(world, "say", values));
    Ok(Status::Done)
}

fn teleport(world: &mut World, call: &Call) -> Outcome {
    let player = call.online_or_self(world, "player")?;
    let to = match call.get("target") {
        Some(_) => {
            world.get::<Position>(call.online(world, "target")?.entity()).map_or(DVec3::ZERO, |at| at.0)
        }
        None => coordinates(call)?,
    };
    sessions::teleport(world, player, to);
    let name = Player::get(world, player).map_or("", Player::name);
    let values =
        Values::new().with("player", name).with("location", format!("{:.1}, {:.1}, {:.1}", to.x, to.y, to.z));
    call.reply(world, "teleported", values);
    Ok(Status::Done)
}

/// As in vanilla, a whole `x` or `z` means the middle of that block.
fn coordinates(call: &Call) -> Result<DVec3, Refusal> {
    let read = |axis, middle| {
        let text = call.get(axis).unwrap_or_default();
        text.parse().unwrap_or(f64::INFINITY) + if text.contains('.') { 0.0 } else { middle }
    };
    let to = DVec3::new(read("x", 0.5), read("y", 0.0), read("z", 0.5));
    if to.abs().max_element() > TELEPORT_MAX {
        return Err(call.refusal("too-far", Values::new().with("max", TELEPORT_MAX as i64)));
    }
    Ok(to)
}

fn kick(world: &mut World, call: &Call) -> Outcome {
    let player = call.online(world, "player")?;
    let values = Values::new().with("player", player.name());
    if Rank::of(Some(player.account()), Held::default()).outranks(world, call.sender().player()) {
        return Err(call.refusal("outranked", values));
    }
    let player = player.entity();
    let reason = match call.get("reason") {
        Some(reason) => server_phrase(world, "kick-reason", Values::new().with("reason", reason)),
        None => server_phrase(world, "kick-default", Values::new()),
    };
    sessions::disconnect(world, player, &reason);
    call.reply(world, "kicked", values);
    Ok(Status::Done)
}

fn set_op(world: &mut World, call: &Call, op: bool) -> Outcome {
    let player = call.player_id("player")?;
    let values = Values::new().with("player", player.to_string());
    call.commit(world, SetOp { player, op, actor: call.actor() }, move |world, committed| {
        let phrase = |key| server_phrase(world, key, values);
        match (committed.outcome, op) {
            (OpOutcome::Changed, true) => Ok(phrase("opped")),
            (OpOutcome::Changed, false) => Ok(phrase("deopped")),
            (OpOutcome::Held, _) => Ok(phrase("op-held")),
            (OpOutcome::Unchanged, true) => Ok(phrase("op-already")),
            (OpOutcome::Unchanged, false) => Ok(phrase("op-never")),
            (OpOutcome::UnknownPlayer, _) => Err(phrase("unknown-player").into()),
        }
    })
}

fn stop(world: &mut World, call: &Call) -> Outcome {
    world.resource::<Stop>().request();
    call.reply(world, "stopping", Values::new());
    Ok(Status::Done)
}

fn backup(world: &mut World, call: &Call) -> Outcome {
    let sender = call.sender().clone();
    backups::back_up(world, "manual", move |world, result| {
        let outcome = match result {
            Ok(file) => Ok(server_phrase(
                world,
                "backup-done",
                Values::new().with("file", file.display().to_string()),
            )),
            Err(cause) => {
                Err(server_phrase(world, "backup-failed", Values::new().with("cause", cause)).into())
            }
        };
        sender.conclude(world, outcome);
    });
    Ok(Status::Pending)
}
