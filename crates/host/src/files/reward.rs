//! A command that a reward pays, from the reading of its file until it is planned.

use std::sync::{Arc, OnceLock};

use keyfall_core::command_line;
use keyfall_store::Gift;

/// A command as a reward names it. Clones share their plan.
#[derive(Clone, Debug)]
pub struct RewardCommand {
    written: Arc<str>,
    /// Whether `%site%` will be filled in.
    is_for_vote: bool,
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
        Self { written: written.into(), is_for_vote: false, step: Arc::default() }
    }

    pub(crate) fn for_vote(written: &str) -> Self {
        Self { is_for_vote: true, ..Self::new(written) }
    }

    /// The line, with the target that it goes to.
    pub fn written(&self) -> &str {
        &self.written
    }

    pub(crate) fn is_for_vote(&self) -> bool {
        self.is_for_vote
    }

    pub(crate) fn set_step(&self, step: Step) {
        let _ = self.step.set(step);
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
