//! The thread that writes the spool's file, and sends what waits in it again.

use std::collections::HashSet;
use std::io;
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use super::file::{Line, SpoolFile};
use super::{Entry, OnDisk, PATIENCE, Shared, State};
use crate::StoreError;

/// How often the clocks of waiting requests are looked at.
const POLL: Duration = Duration::from_millis(50);
const RETRY_PAUSE: Duration = Duration::from_millis(250);
const SET_ASIDE_PAUSE: Duration = Duration::from_secs(1);

pub(super) struct Worker {
    pub(super) shared: Arc<Shared>,
    pub(super) file: SpoolFile,
}

impl Worker {
    pub(super) fn run(mut self) {
        loop {
            let is_closed = self.shared.state().is_closed;
            self.save();
            self.tidy();
            if is_closed {
                return;
            }
            let mut state = self.shared.state();
            self.resend(&mut state);
            self.shared.changed.notify_all();
            if state.is_closed || state.entries.iter().any(Entry::needs_disk) {
                continue;
            }
            if state.entries.is_empty() && !state.is_file_stale {
                drop(self.shared.changed.wait(state).unwrap_or_else(PoisonError::into_inner));
            } else {
                drop(self.shared.changed.wait_timeout(state, POLL));
            }
        }
    }

    /// Syncs the requests that have to wait, and tells their senders. No lock is held meanwhile.
    fn save(&mut self) {
        if !self.shared.state().entries.iter().any(Entry::needs_disk) {
            return;
        }
        // Older ones go with them, so that the file has them all in order.
        let lines = self.lines(|entry| entry.disk == OnDisk::No);
        let result = self.file.append(&lines);
        let mut ids: HashSet<_> = lines.iter().map(|line| line.id).collect();
        let mut state = self.shared.state();
        match result {
            Ok(()) => {
                for entry in state.entries.iter_mut().filter(|entry| ids.remove(&entry.line.id)) {
                    entry.disk = OnDisk::Yes;
                    entry.spooled.take().into_iter().for_each(|spooled| spooled());
                }
                // Those that are left were answered in the meantime.
                state.is_file_stale |= !ids.is_empty();
            }
            Err(error) => give_up(&mut state, |entry| ids.contains(&entry.line.id), &error),
        }
    }

    /// Hands the oldest waiting request to the writer. One at a time keeps them in order.
    fn resend(&self, state: &mut State) {
        let is_due_again = |entry: &Entry| {
            entry.disk == OnDisk::Yes && entry.set_aside_at.is_some_and(|at| at.elapsed() >= SET_ASIDE_PAUSE)
        };
        let in_line = state.entries.iter().position(Entry::is_in_line);
        let Some(next) = in_line.or_else(|| state.entries.iter().position(is_due_again)) else { return };
        let entry = &mut state.entries[next];
        let has_failed = match entry.sent_at {
            Some(sent_at) => sent_at.elapsed() >= PATIENCE,
            None if state.failed_at.is_some_and(|at| at.elapsed() < RETRY_PAUSE) => false,
            None => self.shared.send(entry).is_err(),
        };
        if has_failed {
            state.failed_at = Some(Instant::now());
        }
    }

    /// Drops the lines that are done with, once the line has cleared. Until then their ids make them harmless.
    fn tidy(&mut self) {
        let mut state = self.shared.state();
        if !state.is_file_stale || (!state.is_closed && state.entries.iter().any(Entry::is_in_line)) {
            return;
        }
        state.is_file_stale = false;
        drop(state);
        if self.file.replace(&self.lines(|entry| entry.disk == OnDisk::Yes)).is_err() {
            self.shared.state().is_file_stale = true;
        }
    }

    fn lines(&self, is_wanted: impl Fn(&Entry) -> bool) -> Vec<Line> {
        let state = self.shared.state();
        state.entries.iter().filter(|entry| is_wanted(entry)).map(|entry| entry.line.clone()).collect()
    }
}

/// Fails the requests that could not be saved, except those that the writer may still commit.
fn give_up(state: &mut State, is_unsaved: impl Fn(&Entry) -> bool, error: &io::Error) {
    tracing::error!("Cannot keep requests for later either: {error}");
    // The lines may have reached the file all the same.
    state.is_file_stale = true;
    for mut entry in std::mem::take(&mut state.entries) {
        if is_unsaved(&entry) && entry.sent_at.is_none() {
            (entry.done)(Err(StoreError::Failed(format!(
                "the request could not be kept for later: {error}"
            ))));
            continue;
        }
        if is_unsaved(&entry) {
            entry.disk = OnDisk::Failed;
        }
        state.entries.push_back(entry);
    }
}
