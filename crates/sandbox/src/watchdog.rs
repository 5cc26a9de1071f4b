//! Runs code on a thread that can be walked away from, and stops it when it takes too long.
//!
//! The engine can be interrupted between steps, but not inside a built-in such as `indexOf`. Only a clock outside it
//! bounds that. One thread is that clock for all the others, and it exists only while they do.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::clock::Thread;
use crate::{Cause, lock};

const PATROL_EVERY: Duration = Duration::from_millis(50);
/// How many abandoned threads may still be busy before the same code is no longer started,
const STUCK_ALIKE_MAX: usize = 2;
/// and before none is.
const STUCK_MAX: usize = 16;
/// What a thread needs beyond the stack that its engine is allowed.
const SPARE_STACK_BYTES: usize = 4 << 20;

/// Not empty exactly while the watchdog's thread runs.
static WATCHED: Mutex<Vec<Weak<Watch>>> = Mutex::new(Vec::new());

/// The watch over one thread, which owns it.
pub(crate) struct Watch {
    /// Tells threads that run the same code.
    code: u64,
    time: Duration,
    turn: Mutex<Option<Turn>>,
    abandoned: AtomicBool,
    on_overdue: Box<dyn Fn() + Send + Sync>,
}

struct Turn {
    thread: Thread,
    began: Instant,
    used_before: Duration,
}

/// Starts a thread for `work`. `on_overdue` is called, from another, when one of its turns has taken `time`.
pub(crate) fn spawn(
    code: impl Hash,
    time: Duration,
    stack: usize,
    on_overdue: impl Fn() + Send + Sync + 'static,
    work: impl FnOnce(&Watch) + Send + 'static,
) -> Result<(), Cause> {
    let unavailable = |error: std::io::Error| Cause::Unavailable(error.to_string());
    let mut hasher = DefaultHasher::new();
    code.hash(&mut hasher);
    let (code, on_overdue) = (hasher.finish(), Box::new(on_overdue));

    let mut watched = lock(&WATCHED);
    let stuck: Vec<_> =
        watched.iter().filter_map(Weak::upgrade).filter(|it| it.abandoned.load(Relaxed)).collect();
    if stuck.len() >= STUCK_MAX || stuck.iter().filter(|it| it.code == code).count() >= STUCK_ALIKE_MAX {
        return Err(Cause::Stuck);
    }
    if watched.is_empty() {
        thread::Builder::new().name("watchdog".into()).spawn(patrol).map_err(unavailable)?;
    }
    let watch = Arc::new(Watch { code, time, turn: Mutex::default(), abandoned: false.into(), on_overdue });
    watched.push(Arc::downgrade(&watch));
    drop(watched);

    let thread = thread::Builder::new().name("sandbox".into()).stack_size(stack + SPARE_STACK_BYTES);
    thread.spawn(move || work(&watch)).map(drop).map_err(unavailable)
}

fn patrol() {
    loop {
        thread::sleep(PATROL_EVERY);
        let mut watched = lock(&WATCHED);
        watched.retain(|watch| watch.strong_count() > 0);
        if watched.is_empty() {
            return;
        }
        let watches: Vec<_> = watched.iter().filter_map(Weak::upgrade).collect();
        drop(watched);
        watches.iter().for_each(|watch| watch.check());
    }
}

impl Watch {
    /// Does `work` against the clock, and says how much time it used.
    pub(crate) fn turn<T>(&self, work: impl FnOnce() -> T) -> (T, Duration) {
        let used_before = Thread::own_time();
        *lock(&self.turn) = Some(Turn { thread: Thread::current(), began: Instant::now(), used_before });
        let result = work();
        *lock(&self.turn) = None;
        (result, Thread::own_time().saturating_sub(used_before))
    }

    fn check(&self) {
        // While this is held the thread cannot end, so its id is not another's.
        let turn = lock(&self.turn);
        let Some(Turn { thread, began, used_before }) = *turn else { return };
        if self.abandoned.load(Relaxed) || began.elapsed() <= self.time {
            return;
        }
        if thread.time().is_none_or(|used| used.saturating_sub(used_before) > self.time) {
            self.abandoned.store(true, Relaxed);
            (self.on_overdue)();
            thread.demote();
        }
    }
}
