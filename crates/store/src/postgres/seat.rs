//! A store's place in a network: locks that its connection holds for as long as it lives.

use std::time::{Duration, Instant};

use uuid::Uuid;

use super::link::Link;
use super::{BOOKS, schema};
use crate::deliveries::digest;
use crate::error::Result;
use crate::sql::params;
use crate::{Options, StoreError};

/// Every open store shares this lock, so whoever has it alone knows that none is running.
pub(super) const LIVE: i64 = BOOKS + 1;

/// Longer than PostgreSQL takes to give up on a server whose machine has died.
const SILENT_SERVER_WAIT: Duration = Duration::from_secs(20);

/// The writer pings twice a second, so one that is silent for this long is dead or cut off, and loses its locks.
/// Its statements are all written for an index, even in a table that was small when they were prepared.
const SETTINGS: &str = "
    SET idle_in_transaction_session_timeout = '10s'; SET idle_session_timeout = '15s'; SET enable_seqscan = off";

/// Selects from the sessions that hold the advisory lock `?1`.
macro_rules! holders {
    ($columns:literal) => {
        concat!(
            "SELECT ",
            $columns,
            " FROM pg_locks JOIN pg_stat_activity USING (pid)
              WHERE locktype = 'advisory' AND granted AND datname = current_database()
                AND (classid::bigint << 32) | objid::bigint = ?1"
        )
    };
}

pub(super) struct Seat {
    /// Tells this store from every other, and is the lock by which it finds its own lost connection.
    pub(super) run: i64,
    /// A tool has none.
    server_id: Option<String>,
}

impl Seat {
    pub(super) fn new(options: &Options) -> Self {
        let run = digest(&Uuid::new_v4().to_string());
        Self { run, server_id: options.recovers.then(|| options.server_id.clone()) }
    }

    /// Says whether the server id was free.
    pub(super) fn take(&self, link: &Link) -> Result<bool> {
        link.batch(SETTINGS)?;
        make_durable(link)?;
        // Once this lock is ours, whatever the last connection was committing has landed or never will.
        link.query(holders!("pg_terminate_backend(pid)"), params![self.run])?;
        link.batch(&format!("SELECT pg_advisory_lock({})", self.run))?;
        self.server_id.as_ref().map_or(Ok(true), |id| take_id(link, digest(&format!("server:{id}"))))
    }

    /// Takes the seat on a new connection. Much may have happened while there was none.
    pub(super) fn take_again(&self, link: &Link) -> Result<()> {
        let obstacle = || {
            Ok(if !self.take(link)? {
                Some("another server has taken this one's server-id")
            } else if !join(link)? {
                Some("its books are being moved")
            } else if schema::find(link)? != Some(schema::VERSION) {
                Some("another version of Keyfall has migrated it, or it has been replaced")
            } else {
                None
            })
        };
        match obstacle() {
            Ok(None) => Ok(()),
            Ok(Some(why)) => Err(StoreError::Unreachable(why.into())),
            Err(error @ StoreError::Unreachable(_)) => Err(error),
            Err(error) => Err(StoreError::Unreachable(error.to_string())),
        }
    }
}

/// Counts this connection as a running store, unless someone has the database to themselves.
pub(super) fn join(link: &Link) -> Result<bool> {
    link.holds("SELECT pg_try_advisory_lock_shared(?1)", params![LIVE])
}

/// Waits for a holder that has died, but not for one that shows signs of life.
fn take_id(link: &Link, lock: i64) -> Result<bool> {
    let (started, mut last_heard) = (Instant::now(), None);
    while started.elapsed() < SILENT_SERVER_WAIT {
        match link.batch(&format!("SET LOCAL lock_timeout = '500ms'; SELECT pg_advisory_lock({lock})")) {
            Err(StoreError::Locked) => {}
            taken => return taken.map(|()| true),
        }
        let rows = link.query(holders!("query_start::text"), params![lock])?;
        let heard: Option<String> = rows.first().and_then(|row| row.try_get(0).ok());
        if last_heard.is_some() && heard.is_some() && heard != last_heard {
            break;
        }
        last_heard = heard;
    }
    Ok(false)
}

/// A session's own value also outlasts a change of the server's.
pub(super) fn make_durable(link: &Link) -> Result<()> {
    if link.holds("SELECT current_setting('synchronous_commit') = 'off'", &[])? {
        tracing::warn!(
            "PostgreSQL has synchronous_commit off, which can lose keys; Keyfall turns it on for itself"
        );
    }
    link.batch(
        "SELECT set_config('synchronous_commit',
                           COALESCE(NULLIF(current_setting('synchronous_commit'), 'off'), 'on'), false)",
    )
}
