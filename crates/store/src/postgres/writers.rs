//! Waits for the transactions that are writing now, without holding any of them up.

use std::thread;
use std::time::{Duration, Instant};

use super::{BOOKS, Postgres};
use crate::StoreError;
use crate::error::Result;
use crate::sql::{Sql, params};

const PAUSE: Duration = Duration::from_millis(5);
const PATIENCE: Duration = Duration::from_secs(30);

/// PostgreSQL shows the number of an advisory lock in two halves.
const WRITERS: &str = "
    SELECT virtualtransaction FROM pg_locks
    WHERE locktype = 'advisory' AND granted AND objsubid = 1
      AND (CAST(classid AS BIGINT) << 32 | CAST(objid AS BIGINT)) = ?1
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";

/// A transaction lets go of the books only after its rows have become visible.
pub(super) fn outwait(db: &Postgres) -> Result<()> {
    let writers = || <dyn Sql>::all(db, WRITERS, params![BOOKS], |row| row.parse::<String>(0));
    let (mut awaited, began) = (writers()?, Instant::now());
    while !awaited.is_empty() {
        if began.elapsed() > PATIENCE {
            return Err(StoreError::Locked);
        }
        thread::sleep(PAUSE);
        let present = writers()?;
        awaited.retain(|writer| present.contains(writer));
    }
    Ok(())
}
