//! The bounded queue between a server and its writer. Its lock is never held during I/O or a callback.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Job, Limits, call_back};
use crate::error::Result;
use crate::{Changes, StoreError};

/// Is told how long a commit took.
pub(crate) type Observer = Arc<dyn Fn(Duration) + Send + Sync>;

/// Is told what other servers have changed.
pub(crate) type Watcher = Arc<dyn Fn(&Changes) + Send + Sync>;

pub(crate) struct Queue {
    limits: Limits,
    state: Mutex<State>,
    work_arrived: Condvar,
    work_answered: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Box<dyn Job>>,
    submitted: usize,
    answered: usize,
    /// When the writer took the group that it is working on.
    busy_since: Option<Instant>,
    closed: bool,
    /// Whether a group has been lost, and nothing written since.
    failing: bool,
    /// Why there is no connection, while there is none.
    away: Option<StoreError>,
    observers: Vec<Observer>,
    watchers: Vec<Watcher>,
}

impl Queue {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { limits, state: Mutex::default(), work_arrived: Condvar::new(), work_answered: Condvar::new() }
    }

    pub(crate) fn push(&self, job: Box<dyn Job>) -> Result<()> {
        let mut state = self.state();
        if state.closed {
            return Err(StoreError::Closed);
        }
        if let Some(error) = &state.away {
            return Err(error.clone());
        }
        if self.is_stalled(&state) {
            return Err(StoreError::Stalled);
        }
        if state.waiting.len() >= self.limits.queue {
            return Err(StoreError::QueueFull);
        }
        state.waiting.push_back(job);
        state.submitted += 1;
        self.work_arrived.notify_one();
        Ok(())
    }

    pub(crate) fn depth(&self) -> usize {
        let state = self.state();
        state.submitted - state.answered
    }

    pub(crate) fn is_healthy(&self) -> bool {
        let state = self.state();
        !(state.closed || state.failing || state.away.is_some() || self.is_stalled(&state))
    }

    pub(crate) fn observe(&self, observer: Observer) {
        self.state().observers.push(observer);
    }

    pub(crate) fn watch(&self, watcher: Watcher) {
        self.state().watchers.push(watcher);
    }

    pub(crate) fn tell(&self, changes: &Changes) {
        let watchers = self.state().watchers.clone();
        watchers.iter().for_each(|watcher| call_back(|| watcher(changes)));
    }

    pub(crate) fn wait_until_answered(&self) {
        let state = self.state();
        let submitted = state.submitted;
        // A commit in doubt is not answered until the database is back, which must not hold up a stop.
        drop(
            self.work_answered.wait_while(state, |state| state.answered < submitted && state.away.is_none()),
        );
    }

    pub(crate) fn close(&self) {
        self.state().closed = true;
        self.work_arrived.notify_one();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state().closed
    }

    /// Says whether this is news.
    pub(super) fn set_failing(&self, failing: bool) -> bool {
        std::mem::replace(&mut self.state().failing, failing) != failing
    }

    pub(crate) fn away(&self) -> Option<StoreError> {
        self.state().away.clone()
    }

    /// Returns what it was before.
    pub(super) fn set_away(&self, away: Option<StoreError>) -> Option<StoreError> {
        let before = std::mem::replace(&mut self.state().away, away);
        self.work_answered.notify_all();
        before
    }

    pub(super) fn observers(&self) -> Vec<Observer> {
        self.state().observers.clone()
    }

    /// Waits for the next group, which is empty if it is time for a ping. There is none once the queue is closed and empty.
    pub(super) fn next_group(&self) -> Option<Vec<Box<dyn Job>>> {
        let idle = |state: &mut State| state.waiting.is_empty() && !state.closed;
        let woken = self.work_arrived.wait_timeout_while(self.state(), self.limits.ping, idle);
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        let size = state.waiting.len().min(self.limits.group);
        (size > 0 || !state.closed).then(|| {
            state.busy_since = Some(Instant::now());
            state.waiting.drain(..size).collect()
        })
    }

    /// Whoever hears the answer to a slow group may submit at once, and must not be refused for that group.
    pub(super) fn begin_answering(&self) {
        self.state().busy_since = Some(Instant::now());
    }

    pub(super) fn finish_group(&self, size: usize) {
        let mut state = self.state();
        state.answered += size;
        state.busy_since = None;
        self.work_answered.notify_all();
    }

    pub(super) fn finish_read(&self) {
        self.state().answered += 1;
        self.work_answered.notify_all();
    }

    fn is_stalled(&self, state: &State) -> bool {
        state.busy_since.is_some_and(|since| since.elapsed() >= self.limits.stall)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::writer::Pending;
    use crate::{Refresh, RequestId};

    #[test]
    fn nobody_waits_for_an_answer_while_the_database_is_away() {
        let queue = Queue::new(Limits::DEFAULT);
        queue
            .push(Box::new(Pending::new(RequestId::random(), Refresh { players: Vec::new() }, drop)))
            .unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| queue.wait_until_answered());
            queue.set_away(Some(StoreError::Unreachable("it is down".into())));
        });
        assert_eq!(queue.depth(), 1);
    }
}
