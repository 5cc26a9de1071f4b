//! `reload`.

use keyfall_config::{Report, Values};
use valence::prelude::*;

use super::{Call, Outcome, Status, console, preparing};
use crate::events::raise;
use crate::files::{Reloaded, load, server_phrase};
use crate::players::{Account, Player};
use crate::storage;

/// The log gets every one.
const DIAGNOSTICS_SHOWN_MAX: usize = 10;

/// Reads every file again, and applies all of them or, if the report holds an error, none.
///
/// That happens, and `then` is called, once the plugins' [slow work](super::before_reload) is done. It may be at once.
pub fn reload_files(world: &mut World, then: impl FnOnce(&mut World, Report) + Send + 'static) {
    let finish = move |world: &mut World| {
        let report = apply(world);
        then(world, report);
    };
    match preparing::needed(world) {
        Some(work) => storage::off_tick(world, work, |world, ()| finish(world)),
        None => finish(world),
    }
}

fn apply(world: &mut World) -> Report {
    let report = load(world);
    if report.has_errors() {
        return report;
    }
    for player in Player::entities(world) {
        // Whatever follows the account, such as the command tree, also depends on the files.
        if let Some(mut account) = world.get_mut::<Account>(player) {
            account.set_changed();
        }
    }
    raise(world, &Reloaded);
    report
}

/// The handler of `reload`.
pub fn reload(world: &mut World, call: &Call) -> Outcome {
    let Some(work) = preparing::needed(world) else { return apply_and_answer(world, call) };
    // A line that follows may need what the reload brings, such as a new crate.
    let (pause, call) = (call.sender().is_console().then(|| console::pause(world)), call.clone());
    storage::off_tick(world, work, move |world, ()| {
        let outcome = apply_and_answer(world, &call);
        call.sender().resume(world, outcome);
        drop(pause);
    });
    Ok(Status::Pending)
}

fn apply_and_answer(world: &mut World, call: &Call) -> Outcome {
    let report = apply(world);
    let mut diagnostics = report.diagnostics();
    diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
    let mut lines: Vec<String> = diagnostics.iter().map(ToString::to_string).collect();
    if !call.sender().is_console() || lines.len() > DIAGNOSTICS_SHOWN_MAX {
        lines.iter().for_each(|line| tracing::warn!("{line}"));
    }
    if lines.len() > DIAGNOSTICS_SHOWN_MAX {
        lines.splice(DIAGNOSTICS_SHOWN_MAX.., ["…".to_owned()]);
    }
    let problems: String = lines.iter().flat_map(|line| ["\n", line]).collect();
    let values = Values::new()
        .with("errors", report.errors())
        .with("warnings", report.warnings())
        .with("problems", problems);
    if report.has_errors() {
        return Err(call.refusal("reload-failed", values));
    }

    let reply = server_phrase(world, "reloaded", values);
    call.sender().reply(world, &reply);
    Ok(Status::Done)
}
