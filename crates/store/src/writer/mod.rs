//! The one thread that writes: it commits queued requests in groups, and answers each after its commit.

mod job;
mod queue;
mod reads;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use job::Job;
pub(crate) use job::Pending;
pub(crate) use queue::Queue;
pub(crate) use reads::Reads;

use crate::data_folder::{self, DataFolder};
use crate::error::Result;
use crate::prune::RunningTime;
use crate::request::Moment;
use crate::sql::{CommitError, Sql};
use crate::{Changes, Clock, Options, RequestId, StoreError, jumps, request, setup};

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Requests that may wait.
    pub(crate) queue: usize,
    /// Requests in one commit.
    pub(crate) group: usize,
    /// How long after its submission a request may still wait for another connection's lock.
    pub(crate) lock_wait: Duration,
    /// How long one group may take before new requests are refused.
    pub(crate) stall: Duration,
    /// The pause before asking the database again.
    pub(crate) retry: Duration,
    /// How long the writer may be idle before it checks its connection, and the pause between tries to reconnect.
    pub(crate) ping: Duration,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        queue: 8192,
        group: 256,
        lock_wait: Duration::from_secs(3),
        stall: Duration::from_secs(5),
        retry: Duration::from_millis(50),
        ping: Duration::from_millis(500),
    };

    /// Other servers may be waiting for a group's locks, and each of its statements is a round trip.
    pub(crate) const NETWORK: Self = Self { group: 16, ..Self::DEFAULT };
}

/// How a group ended.
enum Fate {
    Committed,
    Unwritten(StoreError),
    Unknown,
}

pub(crate) struct Writer {
    sql: Box<dyn Sql>,
    server_id: String,
    queue: Arc<Queue>,
    limits: Limits,
    clock: Clock,
    jumps: jumps::Watch,
    running_time: RunningTime,
    /// The folder that has yet to learn that its database holds something.
    unmarked: Option<DataFolder>,
}

impl Writer {
    pub(crate) fn new(sql: Box<dyn Sql>, options: &Options, queue: Arc<Queue>, limits: Limits) -> Self {
        let (server_id, clock) = (options.server_id.clone(), options.clock.clone());
        let (jumps, running_time) = (jumps::Watch::new(clock.now()), RunningTime::new());
        let mut writer = Self {
            sql,
            server_id,
            queue,
            limits,
            clock,
            jumps,
            running_time,
            unmarked: options.data_folder(),
        };
        writer.mark_folder();
        writer
    }

    pub(crate) fn run(mut self, reads: Reads) {
        while let Some(group) = self.queue.next_group() {
            if group.is_empty() {
                self.note_connection(self.sql.ping().err());
            }
            self.watch_the_clock();
            let (long_reads, group): (Vec<_>, Vec<_>) = group.into_iter().partition(|job| job.is_long());
            let size = group.len();
            if size > 0 {
                self.commit_and_answer(group);
            }
            long_reads.into_iter().for_each(|job| reads.push(job));
            self.queue.finish_group(size);
            self.sql.tidy();
        }
        // Only the last connection to close folds SQLite's log into the file.
        reads.finish();
    }

    fn commit_and_answer(&mut self, mut group: Vec<Box<dyn Job>>) {
        let started = Instant::now();
        match self.commit(&mut group) {
            Fate::Committed => {
                // Reading still works on a full disk, so only a write shows that the trouble is over.
                if group.iter().any(|job| job.new_id().is_some()) && self.queue.set_failing(false) {
                    tracing::info!("Storage is working again");
                }
                if group.iter().any(|job| job.writes()) {
                    let took = started.elapsed();
                    self.queue.observers().iter().for_each(|observer| call_back(|| observer(took)));
                    self.mark_folder();
                }
            }
            Fate::Unwritten(error) => {
                // A lost connection is over once there is a new one, with or without a write.
                if !matches!(error, StoreError::Unreachable(_)) && self.queue.set_failing(true) {
                    tracing::error!("Refusing requests until storage recovers: {error}");
                }
                group.iter_mut().for_each(|job| job.fail(error.clone()));
            }
            // Either answer could be a lie, so there is none.
            Fate::Unknown => group.clear(),
        }
        self.queue.begin_answering();
        group.into_iter().for_each(|job| call_back(|| job.answer()));
    }

    fn mark_folder(&mut self) {
        let Some(folder) = &self.unmarked else { return };
        if data_folder::holds_something(&*self.sql) != Ok(true) {
            return;
        }
        if let Err(error) = folder.set_used(true) {
            tracing::warn!("Could not note that the database is in use: {error}");
        }
        self.unmarked = None;
    }

    /// If this fails, the next round tries again.
    fn watch_the_clock(&self) {
        if self.queue.away().is_none()
            && self.jumps.look(&*self.sql, &self.server_id, self.clock.now()) == Ok(true)
        {
            // Online players may have ranks again that seemed to be over.
            self.queue.tell(&Changes::Everything);
        }
    }

    fn moment(&self) -> Moment<'_> {
        Moment { server_id: &self.server_id, now: self.clock.now(), running_time: self.running_time.get() }
    }

    /// Refuses requests from the moment that the connection is lost until there is a new one.
    fn note_connection(&self, lost: Option<StoreError>) {
        match (self.queue.set_away(lost.clone()), lost) {
            (before, Some(error)) if before.as_ref() != Some(&error) => {
                tracing::error!("Refusing requests until storage recovers: {error}");
            }
            (Some(_), None) => {
                tracing::info!("Connected to the database again");
                self.queue.tell(&Changes::Everything);
            }
            _ => {}
        }
    }

    fn commit(&self, group: &mut [Box<dyn Job>]) -> Fate {
        if let Err(error) = self.queue.away().map_or_else(|| self.stage(group), Err) {
            self.sql.rollback();
            return self.give_up(error);
        }
        match self.sql.commit().inspect_err(|_| self.sql.rollback()) {
            Ok(()) => Fate::Committed,
            Err(CommitError::Refused(error)) => self.give_up(error),
            // A group lands whole or not at all, so one new id speaks for it.
            Err(CommitError::InDoubt(error)) => match group.iter().find_map(|job| job.new_id()) {
                Some(witness) => self.find_out(witness, error),
                None => self.give_up(error),
            },
        }
    }

    fn give_up(&self, error: StoreError) -> Fate {
        if matches!(error, StoreError::Unreachable(_)) {
            self.note_connection(Some(error.clone()));
        }
        Fate::Unwritten(error)
    }

    /// Runs the group in the quickest way that works: as a whole, then request by request if one of them fails, then
    /// after other servers' groups if it needs a lock that one of them has.
    fn stage(&self, group: &mut [Box<dyn Job>]) -> Result<()> {
        if !group.iter().any(|job| job.writes()) {
            return self.sql.begin_read().and_then(|()| self.stage_each(group));
        }
        self.begin(group, |sql| sql.begin_write())?;
        self.running_time.advance(&*self.sql)?;
        let beside_others = match self.stage_together(group) {
            // No one request is to blame for these.
            Err(error @ (StoreError::Locked | StoreError::Unreachable(_))) => Err(error),
            Err(_) => self.start_over(group, |sql| sql.begin_write()),
            Ok(()) => Ok(()),
        };
        match beside_others {
            Err(StoreError::Locked) => self.start_over(group, |sql| sql.begin_alone())?,
            staged => staged?,
        }
        let keep_house = |sql: &dyn Sql| {
            self.jumps.note_time(sql, &self.server_id).and_then(|()| self.running_time.prune(sql))
        };
        if let Err(error) = self.in_savepoint(keep_house)?
            && error != StoreError::Locked
        {
            tracing::warn!("Could not prune old rows: {error}");
        }
        Ok(())
    }

    /// Does without savepoints, each of which copies every page that its request changes. Any error loses all.
    fn stage_together(&self, group: &mut [Box<dyn Job>]) -> Result<()> {
        group.iter_mut().try_for_each(|job| self.attempt(|sql| job.stage(sql, self.moment())))
    }

    /// Runs every request in one transaction. One that fails is undone alone; an error here loses them all.
    fn stage_each(&self, group: &mut [Box<dyn Job>]) -> Result<()> {
        for job in group {
            match self.in_savepoint(|sql| job.stage(sql, self.moment()))? {
                Ok(()) => {}
                Err(StoreError::Locked) => return Err(StoreError::Locked),
                Err(error) => {
                    tracing::warn!("A storage request failed: {error}");
                    job.fail(error);
                }
            }
        }
        Ok(())
    }

    fn start_over(&self, group: &mut [Box<dyn Job>], begin: fn(&dyn Sql) -> Result<()>) -> Result<()> {
        self.sql.rollback();
        self.begin(group, begin).and_then(|()| self.stage_each(group))
    }

    fn begin(&self, group: &[Box<dyn Job>], begin: fn(&dyn Sql) -> Result<()>) -> Result<()> {
        let can_wait = || group.iter().all(|job| job.submitted_at().elapsed() < self.limits.lock_wait);
        loop {
            match begin(&*self.sql) {
                Err(StoreError::Locked) if can_wait() => thread::sleep(self.limits.retry),
                result => return result,
            }
        }
    }

    /// The inner error means that `work` was undone, and the outer one that the transaction is lost.
    fn in_savepoint(&self, work: impl FnOnce(&dyn Sql) -> Result<()>) -> Result<Result<()>> {
        self.sql.send("SAVEPOINT request", &[])?;
        let result = self.attempt(work);
        if let Err(error) = &result {
            // If the savepoint is gone, this error took the whole transaction with it.
            self.sql.execute("ROLLBACK TO SAVEPOINT request", &[]).map_err(|_| error.clone())?;
        }
        self.sql.execute("RELEASE SAVEPOINT request", &[])?;
        Ok(result)
    }

    fn attempt(&self, work: impl FnOnce(&dyn Sql) -> Result<()>) -> Result<()> {
        let result = catch_unwind(AssertUnwindSafe(|| work(&*self.sql)))
            .unwrap_or_else(|_| Err(StoreError::Failed("the request panicked".into())));
        self.sql.flush().and(result)
    }

    /// Asks whether a commit landed, until the database answers or the store closes.
    fn find_out(&self, witness: RequestId, error: StoreError) -> Fate {
        tracing::error!("A commit may not have landed ({error}); holding its answers until that is known");
        loop {
            let is_last_try = self.queue.is_closed();
            // Reading would not be enough: a commit that cannot be seen now may still be in the log, and come
            // back after a crash. A later commit that succeeds settles it for good.
            let landed = self.sql.transaction(|sql| {
                setup::touch_server(sql, &self.server_id, self.clock.now())?;
                request::was_committed(sql, &self.server_id, witness)
            });
            let lost = landed.clone().err().filter(|error| matches!(error, StoreError::Unreachable(_)));
            let pause = if lost.is_some() { self.limits.ping } else { self.limits.retry };
            self.note_connection(lost);
            match landed {
                Ok(true) => return Fate::Committed,
                Ok(false) => return Fate::Unwritten(error),
                Err(error) if is_last_try => {
                    tracing::error!("Closing without knowing whether request {witness} was saved: {error}");
                    return Fate::Unknown;
                }
                Err(_) => thread::sleep(pause),
            }
        }
    }
}

fn call_back(callback: impl FnOnce()) {
    if catch_unwind(AssertUnwindSafe(callback)).is_err() {
        tracing::error!("A storage callback panicked");
    }
}
