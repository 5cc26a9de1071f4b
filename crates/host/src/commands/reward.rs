//! Commands that a vote, a crate, a chest or a mine pays.
//!
//! Each is planned when its file is loaded. One that gives to the winner becomes a gift, which is paid in the
//! transaction that wins it. Any other waits in the delivery queue, and one that could never run is reported.

use std::sync::{Arc, OnceLock};

use keyfall_core::command_line;
use keyfall_store::{Gift, split_target};
use valence::prelude::*;

use super::{Call, Command, Refusal, Sender, choose};
use crate::permissions::Defaults;
use crate::settings::Settings;

const LINE_CHARS_MAX: usize = 1024;
/// Stands in for the winner while a line is planned.
const WINNER: &str = "The_Winner";
/// Makes a queued command that moves value apply once, so that it can run again after a crash.
const OWN_REF: &str = "ref:prize-%delivery%";

/// A command as a reward names it. Clones share their plan.
#[derive(Clone, Debug)]
pub struct RewardCommand {
    written: Arc<str>,
    step: Arc<OnceLock<Step>>,
}

/// What a [`RewardCommand`] comes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A gift for the winner.
    Give(Gift),
    /// A line for the delivery queue, with `%player%` still in it.
    Queue(String),
}

impl RewardCommand {
    pub(crate) fn new(written: &str) -> Self {
        Self { written: written.into(), step: Arc::default() }
    }

    /// Decides what it comes to, or says why it could never run. `world` has to hold every plugin's config.
    pub(crate) fn plan(&self, world: &World) -> Result<(), String> {
        let _ = self.step.set(plan(world, &self.written)?);
        Ok(())
    }

    /// False until every file of its load has been read, and for good if it could never run.
    pub fn is_planned(&self) -> bool {
        self.step.get().is_some()
    }

    /// What one win of it pays. A line without a plan is queued, where an admin sees why it fails.
    pub fn step(&self) -> Step {
        self.step.get().cloned().unwrap_or_else(|| Step::Queue(command_line::normalise(&self.written)))
    }
}

/// What a reward's command would come to on this server, or why it could never run.
pub fn plan(world: &World, written: &str) -> Result<Step, String> {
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
        world.resource::<Settings>().targets.check(&line)?;
        return Ok(Step::Queue(line));
    }

    let example = line.replace("%player%", WINNER).replace("%site%", "site");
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
    let (gift, has_ref) = check(world, &command, &call).map_err(in_words)?;
    if let Some(gift) = &gift {
        gift.check().map_err(|error| error.to_string())?;
    }
    Ok(match gift {
        Some(gift) if !has_ref && call.get("player") == Some(WINNER) => Step::Give(gift),
        _ if !has_ref && command.syntax.takes("ref") => Step::Queue(format!("{line} {OWN_REF}")),
        _ => Step::Queue(line),
    })
}

/// Checks a call's arguments without running it. Returns what it gives, if anything, and whether it has a ref.
fn check(world: &World, command: &Command, call: &Call) -> Result<(Option<Gift>, bool), Refusal> {
    if call.get("player").is_some() {
        call.player_id("player")?;
    }
    if let Some(check) = &command.check {
        check(world, call)?;
    }
    let offer = command.plan.as_ref().map(|plan| plan(world, call)).transpose()?;
    Ok((offer.map(|offer| offer.gift), call.reference()?.is_some()))
}

/// What everyone may run acts on whoever types it, unless it has to be told whom.
fn is_for_players(world: &World, command: &Command) -> bool {
    let is_everyones =
        command.permission.as_ref().is_some_and(|node| world.resource::<Defaults>().cover(node));
    is_everyones && !command.syntax.requires("player")
}
