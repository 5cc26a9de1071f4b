//! `/hologram` and `/npc`.

use keyfall_config::{Values, Yaml};
use keyfall_host::commands::{Call, Command, Outcome, Refusal, Status};
use keyfall_host::scene::Skin;
use keyfall_host::{HostApp, blocks};
use valence::prelude::*;

use super::editing::{Entry, Fault, Plan, save};
use super::fixture::{Fixture, Fixtures, Kind, write_position};
use super::npc::write_skin;
use crate::config::phrase;

/// A hologram is placed this far above the feet of whoever places it.
const CHEST_HEIGHT: f64 = 1.5;

/// A form's syntax after the command's name, its help, and what it changes.
type Form = (&'static str, &'static str, fn(&Entry<'_>) -> Plan);

const FORMS: [Form; 5] = [
    ("text <id> <text:text>", "help-stage-text", |entry| {
        entry.set(vec![("text", vec![entry.argument("text")].into())])
    }),
    ("addline <id> [text:text]", "help-stage-addline", |entry| append(entry, "text", "text")),
    ("setline <id> <line:integer> [text:text]", "help-stage-setline", set_line),
    ("removeline <id> <line:integer>", "help-stage-removeline", remove_line),
    ("scale <id> <scale:number>", "help-stage-scale", scale),
];
const NPC_FORMS: [Form; 4] = [
    ("hold <id> [item:item]", "help-npc-hold", hold),
    ("action <id> <action:text>", "help-npc-action", |entry| append(entry, "actions", "action")),
    ("command <id> <command:text>", "help-npc-command", |entry| append(entry, "commands", "command")),
    ("clear <id>", "help-npc-clear", |entry| {
        entry.set(vec![("actions", Yaml::Null), ("commands", Yaml::Null)])
    }),
];

pub(super) fn add(app: &mut App) {
    for kind in Kind::ALL {
        let remove =
            |world: &mut World, call: &Call, kind| save(world, call, kind, "stage-removed", |it| it.delete());
        app.add_command(command(kind, "list", "help-stage-list", list).reports())
            .add_command(command(kind, "create <id> [text:text]", "help-stage-create", create).on_sender())
            .add_command(command(kind, "move <id>", "help-stage-move", bring).on_sender())
            .add_command(command(kind, "remove <id>", "help-stage-remove", remove));
        for &(syntax, help, plan) in FORMS.iter().chain(kind.pick(&[][..], &NPC_FORMS)) {
            let run =
                move |world: &mut World, call: &Call, kind| save(world, call, kind, "stage-changed", plan);
            app.add_command(command(kind, syntax, help, run));
        }
    }
    app.add_command(command(Kind::Npc, "skin <id> <player>", "help-npc-skin", skin));
}

fn command(
    kind: Kind,
    syntax: &str,
    help: &'static str,
    run: impl Fn(&mut World, &Call, Kind) -> Outcome + Send + Sync + 'static,
) -> Command {
    Command::new(&format!("{} {syntax}", kind.command()), move |world, call| run(world, call, kind))
        .permission(&format!("keyfall.command.{}", kind.command()))
        .about(move |world| phrase(world, help, Values::new()))
        .suggest("id", move |world| world.resource::<Fixtures>().of(kind).map(|it| it.id.clone()).collect())
}

fn list(world: &mut World, call: &Call, kind: Kind) -> Outcome {
    let describe = |fixture: &Fixture| {
        let values = Values::new().with("id", &fixture.id).with("location", write_position(fixture.position));
        phrase(world, if fixture.is_shown { "stage-entry" } else { "stage-entry-hidden" }, values)
    };
    let mut lines: Vec<_> = world.resource::<Fixtures>().of(kind).map(describe).collect();
    let header = kind.pick("stage-holograms", "stage-npcs");
    lines.insert(0, phrase(world, header, Values::new().with("amount", lines.len())));
    lines.iter().for_each(|line| call.sender().reply(world, line));
    Ok(Status::Done)
}

fn create(world: &mut World, call: &Call, kind: Kind) -> Outcome {
    let mut keys = place_of_sender(world, call, kind)?;
    keys.push(("text", vec![call.get("text").or(call.get("id")).unwrap_or_default()].into()));
    save(world, call, kind, "stage-created", |entry| entry.create(keys))
}

fn bring(world: &mut World, call: &Call, kind: Kind) -> Outcome {
    let mut keys = place_of_sender(world, call, kind)?;
    if !blocks::is_built_in(world) {
        keys.push(("island-only", Yaml::Null));
    }
    save(world, call, kind, "stage-moved", |entry| entry.set(keys))
}

/// The keys that put a fixture where the sender stands.
fn place_of_sender(world: &World, call: &Call, kind: Kind) -> Result<Vec<(&'static str, Yaml)>, Refusal> {
    let player = call.player()?;
    let feet = world.get::<Position>(player).map_or(DVec3::ZERO, |position| position.0);
    let mut keys = vec![("at", write_position(feet + DVec3::Y * kind.pick(CHEST_HEIGHT, 0.0)).into())];
    if let (Kind::Npc, Some(look)) = (kind, world.get::<Look>(player)) {
        keys.push(("facing", (look.yaw.rem_euclid(360.0).round() as i32).into()));
    }
    Ok(keys)
}

/// The name is that of an online player, or else of one of the game's own skins.
fn skin(world: &mut World, call: &Call, kind: Kind) -> Outcome {
    let skin = match call.online(world, "player") {
        Ok(player) => Skin::of(player),
        Err(offline) => Skin::named(&call.get("player").unwrap_or_default().to_lowercase()).ok_or(offline)?,
    };
    save(world, call, kind, "stage-changed", |entry| entry.set(vec![("skin", write_skin(&skin))]))
}

fn hold(entry: &Entry<'_>) -> Plan {
    entry.set(vec![("holds", entry.call.get("item").map_or(Yaml::Null, Yaml::from))])
}

fn scale(entry: &Entry<'_>) -> Plan {
    entry.set(vec![("scale", entry.argument("scale").parse().unwrap_or(f64::NAN).into())])
}

fn append(entry: &Entry<'_>, key: &str, argument: &str) -> Plan {
    let mut lines = entry.lines(key)?;
    lines.push(entry.argument(argument).to_owned());
    entry.set(vec![(key, lines.into())])
}

fn set_line(entry: &Entry<'_>) -> Plan {
    let (mut lines, index) = named_line(entry)?;
    entry.argument("text").clone_into(&mut lines[index]);
    entry.set(vec![("text", lines.into())])
}

fn remove_line(entry: &Entry<'_>) -> Plan {
    let (mut lines, index) = named_line(entry)?;
    lines.remove(index);
    entry.set(vec![("text", lines.into())])
}

/// The lines of the text, and the index of the one that the command means.
fn named_line(entry: &Entry<'_>) -> Result<(Vec<String>, usize), Fault> {
    let (lines, written) = (entry.lines("text")?, entry.argument("line"));
    match written.parse::<usize>() {
        Ok(number) if (1..=lines.len()).contains(&number) => Ok((lines, number - 1)),
        _ => {
            Err(entry
                .refuse("stage-no-line", Values::new().with("line", written).with("amount", lines.len())))
        }
    }
}
