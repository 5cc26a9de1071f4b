//! Forgets old requests, a little with each commit. Nothing else is ever pruned.
//!
//! Their age is counted in the time that servers have run, so that no wall clock can make them old.

use std::cell::Cell;
use std::time::Instant;

use crate::error::Result;
use crate::sql::{Row, Sql, params};
use crate::time::{self, DAY, HOUR};

/// How long a repeated request id is recognised.
const KEPT_MILLIS: i64 = 30 * DAY;

/// More than a group can add, so that pruning keeps up, yet few enough not to hold a commit back.
const ROWS_MAX: i64 = 512;

/// The time in `requests.at`. It goes on from the newest request, at the pace of the monotonic clock.
pub(crate) struct RunningTime {
    millis: Cell<i64>,
    advanced_at: Cell<Instant>,
}

impl RunningTime {
    pub(crate) fn new() -> Self {
        Self { millis: Cell::new(i64::MIN), advanced_at: Cell::new(Instant::now()) }
    }

    pub(crate) fn get(&self) -> i64 {
        self.millis.get()
    }

    /// Brings it up to date, before a group that writes.
    pub(crate) fn advance(&self, sql: &dyn Sql) -> Result<()> {
        let newest = sql.one("SELECT MAX(at) FROM requests", &[], |row| row.optional(0, Row::int))?;
        // A server that has been idle for long must not leap ahead of one that has started meanwhile.
        let passed = time::millis(self.advanced_at.replace(Instant::now()).elapsed()).min(HOUR);
        self.millis.set(self.get().saturating_add(passed).max(newest.flatten().unwrap_or(0)));
        Ok(())
    }

    pub(crate) fn prune(&self, sql: &dyn Sql) -> Result<()> {
        let delete =
            "DELETE FROM requests WHERE id IN (SELECT id FROM requests WHERE at < ?1 ORDER BY at LIMIT ?2)";
        sql.execute(delete, params![self.get().saturating_sub(KEPT_MILLIS), ROWS_MAX]).map(drop)
    }
}
