//! `edits`, `edits undo` and `edits reset`.

use keyfall_config::Values;
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Command, Outcome, Refusal, Status};
use valence::prelude::*;

use super::EDITS_MAX;
use super::record::{Edits, HISTORY_MAX};
use crate::config::phrase;

const NODE: &str = "keyfall.command.edits";

pub(super) fn add(app: &mut App) {
    let command = |syntax, help, run: fn(&mut World, &Call) -> Outcome| {
        Command::new(syntax, run).about(move |world| phrase(world, help, Values::new())).permission(NODE)
    };
    app.add_command(command("edits", "edits-help-count", count).reports())
        .add_command(command("edits undo [clicks:integer]", "edits-help-undo", undo))
        .add_command(command("edits reset [confirm]", "edits-help-reset", reset));
}

fn count(world: &mut World, call: &Call) -> Outcome {
    let edits = turned_on(world)?;
    let values =
        Values::new().with("count", edits.count()).with("max", EDITS_MAX).with("file", edits.path.as_str());
    if edits.saver.is_failing() {
        reply(world, call, "edits-unsaved", Values::new());
    }
    reply(world, call, "edits-count", values);
    Ok(Status::Done)
}

fn undo(world: &mut World, call: &Call) -> Outcome {
    let wanted = call.integer("clicks", 1..=HISTORY_MAX as u32)?.unwrap_or(1);
    turned_on(world)?;
    let (undone, kept) =
        world.resource_scope(|world, mut edits: Mut<Edits>| edits.undo(world, wanted as usize));
    if undone == 0 {
        return Err(phrase(world, "edits-nothing-to-undo", Values::new()).into());
    }
    reply(world, call, "edits-undone", Values::new().with("count", undone));
    finish(world, call, kept)
}

fn reset(world: &mut World, call: &Call) -> Outcome {
    let before = turned_on(world)?.count();
    if !call.get("confirm").is_some_and(|word| word.eq_ignore_ascii_case("confirm")) {
        return Err(phrase(world, "edits-confirm", Values::new().with("count", before)).into());
    }
    world.resource_scope(|world, mut edits: Mut<Edits>| edits.reset(world));
    let kept = world.resource::<Edits>().count();
    reply(world, call, "edits-reset", Values::new().with("count", before - kept));
    finish(world, call, kept)
}

fn finish(world: &mut World, call: &Call, kept: usize) -> Outcome {
    if kept > 0 {
        reply(world, call, "edits-kept", Values::new().with("count", kept));
    }
    Ok(Status::Done)
}

fn turned_on(world: &World) -> Result<&Edits, Refusal> {
    world.get_resource().ok_or_else(|| phrase(world, "edits-off", Values::new()).into())
}

fn reply(world: &mut World, call: &Call, key: &'static str, values: Values) {
    call.sender().reply(world, &phrase(world, key, values));
}
