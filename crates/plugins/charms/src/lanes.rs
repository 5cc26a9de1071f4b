//! Runs rules off the tick, one after another, so that a crowd costs two threads and not one each.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use keyfall_host::storage;
use valence::prelude::*;

/// The results of a batch all reach one tick,
const BATCH_JOBS_MAX: usize = 64;
/// and only when it is over. A stop waits for it too.
const BATCH_TIME: Duration = Duration::from_millis(250);

type Then = Box<dyn FnOnce(&mut World) + Send>;
type Job = Box<dyn FnOnce() -> Then + Send + Sync>;

/// Each has its own queue, so that no click waits for all the characters of a reload.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    Presses,
    Standings,
}

#[derive(Default, Resource)]
pub(crate) struct Lanes([Queue; 2]);

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    is_running: bool,
}

impl Lane {
    /// Queues `work`, whose result a later tick hands to `then`. A player has at most one job in a lane.
    pub(crate) fn push<T: Send + 'static>(
        self,
        world: &mut World,
        work: impl FnOnce() -> T + Send + Sync + 'static,
        then: impl FnOnce(&mut World, T) + Send + Sync + 'static,
    ) {
        self.queue(world).jobs.push_back(Box::new(move || {
            let result = work();
            Box::new(move |world| then(world, result))
        }));
    }

    /// Starts the next batch, unless one is running.
    pub(crate) fn start(self, world: &mut World) {
        let queue = self.queue(world);
        if queue.is_running || queue.jobs.is_empty() {
            return;
        }
        queue.is_running = true;
        let mut batch: VecDeque<_> = queue.jobs.drain(..queue.jobs.len().min(BATCH_JOBS_MAX)).collect();
        let work = move || {
            let (started, mut results) = (Instant::now(), Vec::new());
            while let Some(job) = batch.pop_front() {
                results.push(job());
                if started.elapsed() > BATCH_TIME {
                    break;
                }
            }
            (results, batch)
        };
        storage::off_tick(world, work, move |world, (results, left)| {
            let queue = self.queue(world);
            queue.is_running = false;
            left.into_iter().rev().for_each(|job| queue.jobs.push_front(job));
            results.into_iter().for_each(|then| then(world));
        });
    }

    fn queue(self, world: &mut World) -> &mut Queue {
        &mut world.resource_mut::<Lanes>().into_inner().0[self as usize]
    }
}

pub(crate) fn start_batches(world: &mut World) {
    Lane::Presses.start(world);
    Lane::Standings.start(world);
}
