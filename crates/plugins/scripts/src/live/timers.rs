//! One script's timers, which count ticks.

use std::collections::{BTreeSet, HashMap};

const TIMERS_MAX: usize = 4096;

#[derive(Default)]
pub(super) struct Timers {
    /// By the tick at which they are due, then by id.
    queue: BTreeSet<(i64, u64)>,
    /// That tick, and the interval of one that repeats.
    by_id: HashMap<u64, (i64, Option<i64>)>,
}

impl Timers {
    pub(super) fn start(&mut self, id: u64, now: i64, ticks: u64, repeats: bool) -> Result<(), String> {
        self.cancel(id);
        if self.by_id.len() == TIMERS_MAX {
            return Err(format!("has more than {TIMERS_MAX} timers at once"));
        }
        let ticks = i64::try_from(ticks).unwrap_or(i64::MAX).max(1);
        self.insert(id, now.saturating_add(ticks), repeats.then_some(ticks));
        Ok(())
    }

    pub(super) fn cancel(&mut self, id: u64) {
        if let Some((due, _)) = self.by_id.remove(&id) {
            self.queue.remove(&(due, id));
        }
    }

    pub(super) fn take_due(&mut self, now: i64) -> Vec<u64> {
        let mut ids = Vec::new();
        while let Some(&(_, id)) = self.queue.first().filter(|(due, _)| *due <= now) {
            self.queue.pop_first();
            if let Some((_, Some(interval))) = self.by_id.remove(&id) {
                self.insert(id, now.saturating_add(interval), Some(interval));
            }
            ids.push(id);
        }
        ids
    }

    fn insert(&mut self, id: u64, due: i64, interval: Option<i64>) {
        self.queue.insert((due, id));
        self.by_id.insert(id, (due, interval));
    }
}
