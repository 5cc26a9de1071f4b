//! Keeps the ledger's daily sums in memory. A thread builds them when they are first asked for, and from then on
//! reads only what is new. While nobody looks, it does nothing.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use keyfall_store::support::DailySums;
use keyfall_store::{Database, Reader, StoreError};
use tokio::sync::oneshot;
use tokio::time::timeout_at;

use crate::LOG;
use crate::mutex::lock;
use crate::readers::Readers;

const ASKS_MAX: usize = 64;
/// How old the sums of a page may be, if the database is slow to say what is new.
const AGE_MAX: Duration = Duration::from_secs(5);

pub(super) struct Follower {
    asks: SyncSender<Ask>,
    state: Arc<Mutex<State>>,
}

struct Ask {
    zone: TimeZone,
    done: oneshot::Sender<()>,
}

struct State {
    sums: DailySums,
    /// The entry that is being read towards.
    end: i64,
    /// The sums hold all that was committed before this.
    complete_at: Option<Instant>,
    has_failed: bool,
}

impl State {
    fn new(zone: TimeZone) -> Self {
        Self { sums: DailySums::new(zone), end: 0, complete_at: None, has_failed: false }
    }
}

/// Why there are no sums to show.
pub(super) enum NotReady {
    Reading { read_to: i64, end: i64 },
    Failed,
}

impl NotReady {
    pub(super) const ADVICE: &str = "The ledger cannot be read at the moment, and the server's log says why.";
}

impl Follower {
    pub(super) fn new(database: Database) -> Self {
        let (asks, asked) = mpsc::sync_channel(ASKS_MAX);
        let state = Arc::new(Mutex::new(State::new(TimeZone::UTC)));
        let shared = Arc::clone(&state);
        // It only reads, so a stop need not wait for it.
        thread::spawn(move || follow(&Readers::new(database), &asked, &shared));
        Self { asks, state }
    }

    /// Has the sums brought up to date.
    pub(super) fn ask(&self, zone: &TimeZone, patience: Duration) -> Asked<'_> {
        let (done, answer) = oneshot::channel();
        // With a full queue, another reading is on its way anyhow.
        drop(self.asks.try_send(Ask { zone: zone.clone(), done }));
        Asked { state: &self.state, zone: zone.clone(), at: Instant::now(), patience, answer }
    }
}

pub(super) struct Asked<'a> {
    state: &'a Mutex<State>,
    zone: TimeZone,
    at: Instant,
    patience: Duration,
    answer: oneshot::Receiver<()>,
}

impl Asked<'_> {
    pub(super) async fn read<T>(self, read: impl FnOnce(&DailySums) -> T) -> Result<T, NotReady> {
        drop(timeout_at((self.at + self.patience).into(), self.answer).await);
        let state = lock(self.state);
        let is_recent = state.complete_at.is_some_and(|at| self.at.saturating_duration_since(at) < AGE_MAX);
        if state.has_failed {
            Err(NotReady::Failed)
        } else if is_recent && *state.sums.zone() == self.zone {
            Ok(read(&state.sums))
        } else {
            Err(NotReady::Reading { read_to: state.sums.read_to(), end: state.end })
        }
    }
}

fn follow(readers: &Readers, asked: &Receiver<Ask>, state: &Mutex<State>) {
    while let Ok(first) = asked.recv() {
        let others: Vec<Ask> = asked.try_iter().collect();
        let zone = &others.last().unwrap_or(&first).zone;
        let result = readers.with(|reader| catch_up(reader, zone, state));
        if let Err(error) = &result {
            LOG.warn(format_args!("The dashboard cannot add up the ledger: {error}"));
        }
        lock(state).has_failed = result.is_err();
        for Ask { done, .. } in others.into_iter().chain([first]) {
            let _ = done.send(());
        }
    }
}

fn catch_up(reader: &Reader, zone: &TimeZone, state: &Mutex<State>) -> Result<(), StoreError> {
    let began = Instant::now();
    let end = reader.settled_end()?;
    let mut read_to = {
        let mut state = lock(state);
        // A ledger that has shrunk is another one, as when a standby has taken over.
        if state.sums.zone() != zone || end < state.sums.read_to() {
            *state = State::new(zone.clone());
        }
        (state.end, state.has_failed) = (end, false);
        state.sums.read_to()
    };
    while read_to < end {
        let stretch = reader.stretch(zone, read_to, end)?;
        let sums = &mut lock(state).sums;
        sums.add(stretch);
        read_to = sums.read_to();
    }
    lock(state).complete_at = Some(began);
    Ok(())
}
