//! Runs rules on a thread of their own, which the caller can walk away from.
//!
//! The engine counts steps, but not the work inside a built-in such as `sort`. Only a clock outside it bounds that.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::thread;
use std::time::Duration;

use super::{RuleError, RuleFault, Script};

/// Far more than the steps take, so that a busy machine fails no sound rule.
const WAIT_MAX: Duration = Duration::from_secs(2);
/// How many abandoned runs may still be busy before no new one starts.
const ABANDONED_MAX: usize = 2;
/// Well above the stack that the engine is allowed.
const STACK_BYTES: usize = 4 << 20;

/// How far a run has come.
#[derive(Debug)]
pub(super) struct Progress {
    script: Mutex<Arc<Script>>,
    abandoned: AtomicBool,
}

impl Progress {
    /// Makes `script` the one that a failure is laid to.
    pub(super) fn enter(&self, script: &Arc<Script>) {
        *lock(&self.script) = script.clone();
    }

    pub(super) fn is_abandoned(&self) -> bool {
        self.abandoned.load(Relaxed)
    }

    fn blame(&self, fault: RuleFault) -> RuleError {
        RuleError { file: lock(&self.script).file.clone(), fault }
    }
}

/// Knows the runs that were abandoned and have not ended yet.
#[derive(Debug, Default)]
pub(super) struct Watchdog(Mutex<Vec<Weak<Progress>>>);

impl Watchdog {
    pub(super) fn run<T: Send + 'static>(
        &self,
        first: &Arc<Script>,
        work: impl FnOnce(&Arc<Progress>) -> Result<T, RuleFault> + Send + 'static,
    ) -> Result<T, RuleError> {
        if let Some(stuck) = self.stuck() {
            return Err(stuck.blame(RuleFault::Time));
        }
        let progress = Arc::new(Progress { script: Mutex::new(first.clone()), abandoned: false.into() });
        let ((sender, receiver), shared) = (mpsc::channel(), progress.clone());
        let thread = thread::Builder::new().name("rules".into()).stack_size(STACK_BYTES);
        let result = match thread.spawn(move || drop(sender.send(work(&shared)))) {
            Err(error) => Err(RuleFault::Unavailable(error.to_string())),
            Ok(_) => receiver.recv_timeout(WAIT_MAX).unwrap_or_else(|_| {
                progress.abandoned.store(true, Relaxed);
                lock(&self.0).push(Arc::downgrade(&progress));
                Err(RuleFault::Time)
            }),
        };
        result.map_err(|fault| progress.blame(fault))
    }

    fn stuck(&self) -> Option<Arc<Progress>> {
        let mut abandoned = lock(&self.0);
        abandoned.retain(|run| run.strong_count() > 0);
        abandoned.get(ABANDONED_MAX - 1)?.upgrade()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
