//! A lasting script, as its owner sees it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::{Cause, Compiled, Fault, Limits, lock, runner, watchdog};

/// A script that runs on a thread of its own. Dropping it ends the script, and does not wait for that.
pub struct Instance(Arc<Shared>);

/// How an instance is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// Its top level has not finished. Messages wait until it has.
    #[default]
    Starting,
    /// It takes messages.
    Running,
    /// It has been stopped for good, and sends nothing more.
    Stopped(Fault),
}

/// What an instance has used since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// The time of the messages that it has finished, and of its top level.
    pub time: Duration,
    /// The messages that it has finished.
    pub received: u64,
    /// The messages that it has sent.
    pub sent: u64,
    /// The messages that wait for it now.
    pub queued: usize,
    /// The bytes that its engine holds, measured at most once a second.
    pub memory: usize,
}

/// What the owner, the script's thread and the watchdog share. No lock is held while the script runs.
pub(crate) struct Shared {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) limits: Limits,
    /// The line of the last mark, or 0.
    pub(crate) line: AtomicU32,
    ended: AtomicBool,
    desk: Mutex<Desk>,
    changed: Condvar,
}

#[derive(Default)]
struct Desk {
    state: State,
    cost: Cost,
    /// Each with the time at which it came.
    queue: VecDeque<(String, Instant)>,
    queued_bytes: usize,
    is_idle: bool,
}

impl Instance {
    /// Starts a script, and returns at once. If it cannot be started, it is [`State::Stopped`].
    ///
    /// `api` is the JavaScript of the module `"keyfall"`, which runs first. It alone has the bridge:
    /// `import.meta.send(text)` calls `outbox` on the script's thread, and `import.meta.receive(function)` sets the
    /// function that is called with the text of each message. The script shares its globals and prototypes with
    /// `api`, so check what arrives in `outbox` as if the script had written it.
    pub fn start(
        compiled: Arc<Compiled>,
        api: impl Into<String>,
        limits: Limits,
        outbox: impl Fn(String) + Send + 'static,
    ) -> Self {
        let (desk, changed) = Default::default();
        let shared =
            Arc::new(Shared { compiled, limits, line: 0.into(), ended: false.into(), desk, changed });
        let (watched, served, api) = (shared.clone(), shared.clone(), api.into());
        let spawned = watchdog::spawn(
            (&shared.compiled.file, &shared.compiled.code),
            limits.time,
            limits.stack,
            move || watched.stop(Cause::Time(limits.time), None),
            move |watch| runner::serve(&served, watch, &api, Box::new(outbox)),
        );
        if let Err(cause) = spawned {
            shared.stop(cause, None);
        }
        Self(shared)
    }

    /// Queues a message, and never waits. A full queue stops the script, and a stopped script ignores the message.
    pub fn send(&self, json: String) {
        let (shared, mut desk) = (&self.0, lock(&self.0.desk));
        if shared.has_ended() {
            return;
        }
        if desk.queue.len() >= shared.limits.queued || desk.queued_bytes + json.len() > shared.limits.memory {
            drop(desk);
            return shared.stop(Cause::Backlog, None);
        }
        desk.queued_bytes += json.len();
        desk.queue.push_back((json, Instant::now()));
        let was_idle = std::mem::take(&mut desk.is_idle);
        drop(desk);
        if was_idle {
            shared.changed.notify_all();
        }
    }

    /// Waits until the top level has run or failed, but no longer than `patience`.
    pub fn wait_until_started(&self, patience: Duration) -> State {
        self.wait_while(patience, |desk| desk.state == State::Starting)
    }

    /// Waits until every message so far has been handled or the script is stopped, but no longer than `patience`.
    pub fn wait_until_idle(&self, patience: Duration) -> State {
        self.wait_while(patience, |desk| !desk.is_idle && !self.0.has_ended())
    }

    /// Stops the script for a reason of the owner's, which is laid to the line that it is on.
    pub fn stop(&self, cause: Cause) {
        self.0.stop(cause, None);
    }

    /// How it is doing now.
    pub fn state(&self) -> State {
        lock(&self.0.desk).state.clone()
    }

    /// What it has used.
    pub fn cost(&self) -> Cost {
        let desk = lock(&self.0.desk);
        Cost { queued: desk.queue.len(), ..desk.cost }
    }

    fn wait_while(&self, patience: Duration, condition: impl FnMut(&mut Desk) -> bool) -> State {
        let waited = self.0.changed.wait_timeout_while(lock(&self.0.desk), patience, condition);
        waited.unwrap_or_else(PoisonError::into_inner).0.state.clone()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.0.stop(Cause::Unavailable("it was unloaded".into()), None);
    }
}

impl Shared {
    pub(crate) fn has_ended(&self) -> bool {
        self.ended.load(Relaxed)
    }

    pub(crate) fn marked_line(&self) -> Option<u32> {
        Some(self.line.load(Relaxed)).filter(|&line| line > 0)
    }

    /// Only the first cause counts. Without a `line`, it is laid to the last mark.
    pub(crate) fn stop(&self, cause: Cause, line: Option<u32>) {
        let (line, mut desk) = (line.or(self.marked_line()), lock(&self.desk));
        if !self.ended.swap(true, Relaxed) {
            desk.state = State::Stopped(Fault { cause, file: self.compiled.file.clone(), line });
            desk.queue = VecDeque::new();
            self.changed.notify_all();
        }
    }

    pub(crate) fn count(&self, change: impl FnOnce(&mut Cost)) {
        change(&mut lock(&self.desk).cost);
    }

    /// Waits for the next message. There is none once the script has ended.
    pub(crate) fn next(&self) -> Option<(String, Instant)> {
        let mut desk = lock(&self.desk);
        if desk.state == State::Starting {
            desk.state = State::Running;
            self.changed.notify_all();
        }
        while !self.has_ended() {
            if let Some(message) = desk.queue.pop_front() {
                desk.queued_bytes -= message.0.len();
                return Some(message);
            }
            desk.is_idle = true;
            self.changed.notify_all();
            desk = self.changed.wait(desk).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}
