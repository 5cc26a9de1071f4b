//! A command that a program sent, whose replies are gathered into one answer.

use std::sync::{Arc, Mutex, MutexGuard};

use keyfall_store::Actor;
use valence::prelude::*;

use super::{Sender, run_line};
use crate::mutex::lock;

/// All that a finished command said.
#[derive(Default)]
pub(crate) struct Transcript {
    pub(crate) replies: Vec<String>,
    /// The reason, after `Error:`, if it did nothing.
    pub(crate) refusal: Option<String>,
    pub(crate) is_report: bool,
    concluded: bool,
}

/// Lives as long as anything can still answer the command.
pub(crate) struct Exchange {
    pub(super) actor: Actor,
    pub(super) may_only_give: bool,
    transcript: Mutex<Transcript>,
    finish: Option<Box<dyn FnOnce(Transcript) + Send + Sync>>,
}

impl Exchange {
    /// Runs a line, and calls `finish` after its commit. If the store closes without knowing whether that
    /// landed, `finish` is dropped: any answer would be a guess.
    pub(crate) fn run(
        world: &mut World,
        line: &str,
        actor: Actor,
        may_only_give: bool,
        finish: impl FnOnce(Transcript) + Send + Sync + 'static,
    ) {
        let exchange = Arc::new(Self {
            actor,
            may_only_give,
            transcript: Mutex::default(),
            finish: Some(Box::new(finish)),
        });
        run_line(world, &Sender::program(exchange.clone()), line);
        let waits = Arc::strong_count(&exchange) > 1;
        exchange.transcript().concluded |= !waits;
    }

    pub(super) fn hear(&self, line: Option<String>, is_refusal: bool) {
        let mut transcript = self.transcript();
        transcript.concluded = true;
        if is_refusal {
            transcript.refusal = line;
        } else {
            transcript.replies.extend(line);
        }
    }

    pub(super) fn transcript(&self) -> MutexGuard<'_, Transcript> {
        lock(&self.transcript)
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        let transcript = std::mem::take(&mut *self.transcript());
        if let Some(finish) = self.finish.take().filter(|_| transcript.concluded) {
            finish(transcript);
        }
    }
}
