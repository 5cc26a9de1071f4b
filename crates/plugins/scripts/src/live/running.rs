//! What the tick keeps for one live script.

use std::collections::HashMap;
use std::fmt::{Display, Write};
use std::sync::Arc;

use keyfall_host::commands::Sender;
use serde_json::json;

use super::timers::Timers;
use crate::commands::Calls;
use crate::load::Script;
use crate::placeholders::Pushed;

/// A busy tick's news are cut into messages of about this size, since each has its own limit of time.
const BATCH_BYTES: usize = 32 << 10;
const LOG_LINES_PER_SECOND: u32 = 20;

pub(crate) struct Running {
    pub(crate) script: Arc<Script>,
    /// Why it has been stopped.
    pub(crate) fault: Option<String>,
    pub(crate) calls: Calls,
    pub(crate) pushed: HashMap<String, Pushed>,
    /// Events, commands, timers and answers.
    pub(crate) events: u64,
    pub(crate) transactions: u64,
    pub(super) timers: Timers,
    /// This tick's news. Each is JSON that follows a comma.
    batches: Vec<String>,
    /// A second, and how many lines it has logged in that.
    logged: (i64, u32),
}

impl Running {
    pub(super) fn new(script: Arc<Script>) -> Self {
        Self {
            script,
            fault: None,
            calls: Calls::default(),
            pushed: HashMap::new(),
            events: 0,
            transactions: 0,
            timers: Timers::default(),
            batches: Vec::new(),
            logged: (0, 0),
        }
    }

    pub(crate) fn hears(&self, event: &str) -> bool {
        self.fault.is_none() && self.script.declared.events.contains(&event)
    }

    /// Adds to what the script is sent at the end of this tick.
    pub(crate) fn post(&mut self, json: &impl Display) {
        self.events += 1;
        match self.batches.last_mut().filter(|batch| batch.len() < BATCH_BYTES) {
            Some(batch) => _ = write!(batch, ",{json}"),
            None => self.batches.push(format!(",{json}")),
        }
    }

    pub(super) fn has_no_news(&self) -> bool {
        self.batches.is_empty()
    }

    /// `offset` is the seconds by which the server's time zone is ahead of UTC.
    pub(super) fn send(&mut self, offset: i32) {
        for batch in self.batches.drain(..) {
            self.script.instance.send(format!("[{}{batch}]", offset * 1000));
        }
    }

    pub(super) fn fire_timers(&mut self, now: i64) {
        self.timers.take_due(now).into_iter().for_each(|id| self.post(&json!(["timer", id])));
    }

    /// Returns those who still wait for one of its commands.
    pub(super) fn stop(&mut self, fault: String) -> Vec<Sender> {
        (self.fault, self.timers, self.batches) = (Some(fault), Timers::default(), Vec::new());
        self.calls.take_due(i64::MAX)
    }

    pub(crate) fn log(&mut self, now: i64, line: &str, is_warning: bool) {
        let (name, second) = (&self.script.name, now / 20);
        let before = if self.logged.0 == second { self.logged.1 } else { 0 };
        self.logged = (second, before + 1);
        let line = || line.chars().take(1000).collect::<String>().replace(char::is_control, " ");
        match before {
            ..LOG_LINES_PER_SECOND if is_warning => tracing::warn!("[{name}] {}", line()),
            ..LOG_LINES_PER_SECOND => tracing::info!("[{name}] {}", line()),
            LOG_LINES_PER_SECOND => {
                tracing::warn!("[{name}] logs too much, so the rest of this second is left out")
            }
            _ => {}
        }
    }
}
