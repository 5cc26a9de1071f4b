//! A command that a program sent, whose replies are gathered into one answer.

use std::sync::{Arc, Mutex};

use keyfall_store::{Actor, Ref};
use valence::prelude::*;

use super::{Sender, run_line};
use crate::mutex::lock;

/// How a program's command ended.
pub enum Answer {
    /// It changed something, or will as soon as storage allows.
    Done {
        /// All that it said.
        replies: String,
        /// What a program should know of it, in words that hold nothing of the command.
        summary: Option<String>,
    },
    /// What it said is its purpose.
    Report(String),
    /// It did nothing, for this reason. Sending it again would not help.
    Refused(String),
    /// It did nothing, because it could be neither committed nor kept for later.
    Failed(String),
}

/// Who sends a command from outside, and what they may do.
pub struct Program {
    /// For the ledger.
    pub actor: Actor,
    /// Whether it may run only the forms that [give](super::Command::gives).
    pub may_only_give: bool,
    /// The id of a store's command that is kept in the database until it has run. Such a command needs no spool: it
    /// [fails](Answer::Failed) while storage does, and is run again.
    pub order: Option<Ref>,
}

impl From<Actor> for Program {
    /// One that may run anything.
    fn from(actor: Actor) -> Self {
        Self { actor, may_only_give: false, order: None }
    }
}

/// One command from a program, such as a store, which wants a single answer.
pub struct Exchange {
    pub(super) program: Program,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    replies: Vec<String>,
    is_report: bool,
    finish: Option<Box<dyn FnOnce(Answer) + Send>>,
}

impl Exchange {
    /// Runs a line, and calls `finish` once it has ended. If the store closes without knowing whether the command
    /// was committed, `finish` is dropped: any answer would be a guess.
    pub fn run(
        world: &mut World,
        line: &str,
        program: Program,
        finish: impl FnOnce(Answer) + Send + 'static,
    ) {
        let state = Mutex::new(State { finish: Some(Box::new(finish)), ..State::default() });
        run_line(world, &Sender::program(Arc::new(Self { program, state })), line);
    }

    pub(super) fn expect_report(&self) {
        lock(&self.state).is_report = true;
    }

    pub(super) fn hear(&self, line: String) {
        lock(&self.state).replies.push(line);
    }

    pub(super) fn succeed(&self, summary: Option<String>) {
        let state = lock(&self.state);
        let replies = state.replies.join("\n");
        let answer =
            if state.is_report { Answer::Report(replies) } else { Answer::Done { replies, summary } };
        drop(state);
        self.end(answer);
    }

    pub(super) fn end(&self, answer: Answer) {
        let finish = lock(&self.state).finish.take();
        if let Some(finish) = finish {
            finish(answer);
        }
    }
}
