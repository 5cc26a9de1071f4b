//! Commands that a vote, a crate, a chest or a mine pays.
//!
//! Each is planned when its file is loaded. One that gives to the winner becomes a gift, which is paid in the
//! transaction that wins it. Any other waits in the delivery queue, and one that could never run is reported.

use keyfall_core::command_line;
use keyfall_store::{Gift, split_target};
use valence::prelude::*;

use super::{Call, Command, Refusal, Sender, Targets, choose};
use crate::files::{Loader, Stakes, Step, Unplanned};
use crate::permissions::Defaults;

const LINE_CHARS_MAX: usize = 1024;
/// Stands in for the winner while a line is planned.
const WINNER: &str = "The_Winner";
/// Stands in for the site of a vote.
const SITE: &str = "the-site";
/// Makes a queued command that moves value apply once, so that it can run again after a crash.
const OWN_REF: &str = "ref:prize-%delivery%";

/// Plans the commands that a load has met. `staged` holds every plugin's new config.
pub(super) fn plan_all(staged: &World, loader: &Loader<'_>) {
    for Unplanned { command, place, stakes } in loader.take_commands() {
        // A missing target is a slip whether or not the reward can be won.
        if let Err(problem) = staged.resource::<Targets>().check(&command_line::normalise(command.written()))
        {
            place.error(problem);
            continue;
        }
        match (plan_line(staged, command.written(), command.is_for_vote()), stakes) {
            (Ok(step), _) => command.set_step(step),
            (Err(problem), Stakes::Open) => place.error(format!("this command cannot run: {problem}")),
            (Err(problem), Stakes::Closed) => place.warn(format!("this command cannot run: {problem}")),
        }
    }
}

/// What a reward's command would come to on this server, or why it could never run.
pub fn plan(world: &World, written: &str) -> Result<Step, String> {
    plan_line(world, written, false)
}

fn plan_line(world: &World, written: &str, is_for_vote: bool) -> Result<Step, String> {
    let line = command_line::normalise(written);
    if !(1..=LINE_CHARS_MAX).contains(&line.chars().count()) || line.contains(char::is_control) {
        return Err(format!("a command is one line of 1 to {LINE_CHARS_MAX} characters"));
    }
    if command_line::after_sender(&line, "player").is_some() {
        return Err("a reward's command runs as the console, and cannot run as the player".to_owned());
    }
    if let Some(stray) = command_line::foreign_player_placeholder(&line) {
        return Err(format!("nothing fills in {stray}; write %player% for the winner"));
    }
    if split_target(&line).is_some() {
        world.resource::<Targets>().check(&line)?;
        return Ok(Step::Queue(line));
    }

    let mut example = line.replace("%player%", WINNER);
    if is_for_vote {
        example = example.replace("%site%", SITE);
    }
    let words: Vec<&str> = example.split_whitespace().collect();
    let in_words = |Refusal(reason)| reason.render().plain().split_whitespace().collect::<Vec<_>>().join(" ");
    if !super::is_known(world, &words) {
        return Err(format!(
            "the hub has no command {:?}; to run it on another server, put that target in front, like @survival",
            words[0]
        ));
    }
    let (command, call) = choose(world, &Sender::server(), &words).map_err(in_words)?;
    if is_for_players(world, &command) {
        return Err(format!("/{} is for players to type, and a reward runs as the console", command.syntax));
    }
    let has_ref = call.reference().map_err(in_words)?.is_some();
    // What an argument such as `voted.%site%` means is known only when the vote comes.
    let varies = |(name, text): (&str, &str)| name != "ref" && text.contains(SITE);
    let gift =
        if call.arguments().any(varies) { None } else { check(world, &command, &call).map_err(in_words)? };
    if let Some(gift) = &gift {
        gift.check().map_err(|error| error.to_string())?;
    }
    let is_same_for_every_winner = call.get("player") == Some(WINNER) && example.matches(WINNER).count() == 1;
    Ok(match gift {
        Some(gift) if !has_ref && is_same_for_every_winner => Step::Give(gift),
        _ if !has_ref && command.syntax.takes("ref") => Step::Queue(format!("{line} {OWN_REF}")),
        _ => Step::Queue(line),
    })
}

/// Checks a call's arguments without running it. Returns what it gives, if anything.
fn check(world: &World, command: &Command, call: &Call) -> Result<Option<Gift>, Refusal> {
    if call.get("player").is_some() {
        call.player_id("player")?;
    }
    command.checks.iter().try_for_each(|check| check(world, call))?;
    command.plan.as_ref().map(|plan| Ok(plan(world, call)?.gift)).transpose()
}

/// What everyone may run acts on whoever types it, unless it has to be told whom.
fn is_for_players(world: &World, command: &Command) -> bool {
    let is_everyones =
        command.permission.as_ref().is_some_and(|node| world.resource::<Defaults>().cover(node));
    is_everyones && !command.syntax.requires("player")
}
