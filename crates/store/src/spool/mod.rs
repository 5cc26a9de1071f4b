//! Requests that nobody will send again: a store's command, a vote, a plugin's payout.
//!
//! Such a request goes straight to the writer like any other. If it fails for a passing fault, or its answer is
//! late, it is synced to a file and sent again until it is committed, by this run or the next. It keeps its
//! [`RequestId`] throughout, so it applies once. While any wait, new ones line up behind them.

mod file;
mod request;
mod worker;

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use keyfall_core::command_line::without_addresses;
use serde_json::Value;

use self::file::{Line, SpoolFile};
use self::request::InOrder;
pub use self::request::Spooled;
use crate::error::Result;
use crate::writer::{Pending, Queue};
use crate::{Account, Committed, Request, RequestId, Store, StoreError};

/// Far more than the orders and votes of a long outage.
const WAITING_MAX: usize = 100_000;
/// How long the writer may take over a request before it is saved all the same. A store does not wait much longer.
const PATIENCE: Duration = Duration::from_secs(1);

type Done = Box<dyn FnOnce(Result<Committed<Value>>) + Send>;

/// Keeps requests through an outage or a crash. Drop it before its [`Store`] is closed.
pub struct Spool {
    shared: Arc<Shared>,
    worker: Option<JoinHandle<()>>,
}

struct Shared {
    writer: Arc<Queue>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// All that has no final answer yet, oldest first.
    entries: VecDeque<Entry>,
    /// When storage last failed one of them, unless it has answered one since.
    failed_at: Option<Instant>,
    /// Whether the file has lines that are done with.
    is_file_stale: bool,
    is_closed: bool,
}

struct Entry {
    line: Line,
    /// When it was handed to the writer, while it is there.
    sent_at: Option<Instant>,
    /// Tells the writer to hand it back, because an older request has failed.
    is_held_back: Arc<AtomicBool>,
    disk: OnDisk,
    /// When storage failed this request while it committed others. Nothing waits behind such a one.
    set_aside_at: Option<Instant>,
    spooled: Option<Box<dyn FnOnce() + Send>>,
    done: Done,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum OnDisk {
    No,
    Yes,
    /// The file could not be written while the writer had the request, so only the writer's answer counts.
    Failed,
}

impl Spool {
    /// Reads what an earlier run left at `path`, and starts to apply it. `applied` is given the accounts that each
    /// of those requests has changed, on the writer's thread.
    pub fn open(
        path: &Path,
        store: &Store,
        applied: impl Fn(Vec<Account>) + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let (file, lines) = SpoolFile::open(path)?;
        let resume = |line: Line| {
            let (applied, what) = (
                applied.clone(),
                without_addresses(&serde_json::to_string(&line.request).unwrap_or_default()),
            );
            let done = move |result: Result<Committed<Value>>| match result {
                Ok(Committed { outcome, accounts, .. }) => {
                    tracing::info!("Applied {what}, which waited for storage: {outcome}");
                    applied(accounts);
                }
                Err(error) => tracing::warn!("{what} waited for storage, and was refused: {error}"),
            };
            Entry {
                line,
                sent_at: None,
                is_held_back: Arc::default(),
                disk: OnDisk::Yes,
                set_aside_at: None,
                spooled: None,
                done: Box::new(done),
            }
        };
        let state = State { entries: lines.into_iter().map(resume).collect(), ..State::default() };
        let shared = Arc::new(Shared {
            writer: Arc::clone(&store.queue),
            state: Mutex::new(state),
            changed: Condvar::new(),
        });
        let worker = worker::Worker { shared: Arc::clone(&shared), file };
        let worker = thread::Builder::new().name("keyfall-spool".into()).spawn(move || worker.run())?;
        Ok(Self { shared, worker: Some(worker) })
    }

    /// Submits a request without waiting for storage or the file.
    ///
    /// `spooled` runs if the request has to wait, once it is safe in the file. `done` runs when it has been committed,
    /// unless that happens in a later run. An error given to `done` means that the request will never be applied:
    /// it is [`StoreError::Invalid`], or else the file could not be written either. Both run on the store's threads,
    /// so they should only pass the news on.
    pub fn submit<R: Request + Into<Spooled>>(
        &self,
        request: R,
        spooled: impl FnOnce() + Send + 'static,
        done: impl FnOnce(Result<Committed<R::Outcome>, StoreError>) + Send + 'static,
    ) {
        let mut state = self.shared.state();
        if state.entries.len() >= WAITING_MAX {
            drop(state);
            return done(Err(StoreError::QueueFull));
        }
        let mut ahead = state.entries.iter().filter(|entry| entry.set_aside_at.is_none());
        let ends = [ahead.next(), ahead.next_back()];
        let is_behind = ends.into_iter().flatten().any(|entry| entry.is_in_line() || entry.needs_disk());
        let mut entry = Entry {
            line: Line { id: RequestId::repeatable(), request: request.into() },
            sent_at: None,
            is_held_back: Arc::default(),
            disk: OnDisk::No,
            set_aside_at: None,
            spooled: Some(Box::new(spooled)),
            done: Box::new(move |result| done(result.and_then(typed::<R>))),
        };
        if !is_behind && self.shared.send(&mut entry).is_err() {
            state.failed_at = Some(Instant::now());
        }
        state.entries.push_back(entry);
        self.shared.changed.notify_all();
    }

    /// Waits until every request has been answered or, if storage is failing, is in the file.
    pub fn flush(&self) {
        let is_busy = |state: &mut State| {
            let is_stuck = state.failed_at.is_some();
            state.entries.iter().any(|entry| entry.disk == OnDisk::No || (entry.is_in_line() && !is_stuck))
        };
        drop(self.shared.changed.wait_while(self.shared.state(), is_busy));
    }
}

impl Drop for Spool {
    fn drop(&mut self) {
        self.flush();
        self.shared.state().is_closed = true;
        self.shared.changed.notify_all();
        if self.worker.take().is_some_and(|worker| worker.join().is_err()) {
            tracing::error!("The spool had stopped after a panic");
        }
    }
}

impl Entry {
    /// Whether newer requests have to wait for it.
    fn is_in_line(&self) -> bool {
        self.disk == OnDisk::Yes && self.set_aside_at.is_none()
    }

    /// Whether nothing but memory holds it, and no answer can be expected soon.
    fn needs_disk(&self) -> bool {
        self.disk == OnDisk::No && self.sent_at.is_none_or(|sent_at| sent_at.elapsed() >= PATIENCE)
    }

    /// Takes it back from the writer, which has failed it.
    fn take_back(&mut self) {
        self.sent_at = None;
        if self.disk == OnDisk::Failed {
            self.disk = OnDisk::No;
        }
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(self: &Arc<Self>, entry: &mut Entry) -> Result<()> {
        let (shared, Line { id, request }) = (Arc::clone(self), entry.line.clone());
        entry.is_held_back.store(false, Ordering::Relaxed);
        let request = InOrder { request, is_held_back: Arc::clone(&entry.is_held_back) };
        self.writer.push(Box::new(Pending::new(id, request, move |result| shared.hear(id, result))))?;
        entry.sent_at = Some(Instant::now());
        Ok(())
    }

    /// Runs on the writer's thread, so that answers keep the order of their commits.
    fn hear(&self, id: RequestId, result: Result<Committed<Value>>) {
        let is_healthy = self.writer.is_healthy();
        let mut state = self.state();
        let Some(index) = state.entries.iter().position(|entry| entry.line.id == id) else { return };
        state.entries[index].take_back();
        match result {
            Err(ref error @ (StoreError::Damaged(_) | StoreError::Failed(_))) if is_healthy => {
                if state.entries[index].set_aside_at.replace(Instant::now()).is_none() {
                    tracing::error!("Request {id} fails by itself, and is kept to be tried again: {error}");
                }
                state.failed_at = None;
            }
            Ok(_) | Err(StoreError::Invalid(_) | StoreError::IdReused) => {
                let Some(entry) = state.entries.remove(index) else { return };
                state.is_file_stale |= entry.disk == OnDisk::Yes;
                state.failed_at = None;
                // Whoever flushes must find the answer passed on, so the lock is held until it is.
                (entry.done)(result);
            }
            Err(_) => {
                state.failed_at = Some(Instant::now());
                // Newer ones that the writer has already must not overtake it.
                for later in state.entries.range(index + 1..).filter(|it| it.sent_at.is_some()) {
                    later.is_held_back.store(true, Ordering::Relaxed);
                }
            }
        }
        self.changed.notify_all();
    }
}

fn typed<R: Request>(committed: Committed<Value>) -> Result<Committed<R::Outcome>> {
    let Committed { outcome, repeated, accounts, inventory } = committed;
    let outcome = serde_json::from_value(outcome).map_err(|error| StoreError::Invalid(error.to_string()))?;
    Ok(Committed { outcome, repeated, accounts, inventory })
}
