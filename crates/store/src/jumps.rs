//! Keeps timed bans and paid ranks right when the wall clock jumps.
//!
//! What was written by a right clock needs nothing: it only seems over, or seems to last, while the clock is wrong.
//! What was written by a wrong one has to move. A ban from a clock that ran ahead would last for months, and a
//! rank from one that ran behind would be over as soon as the clock was put right.
//!
//! A jump forwards cannot be told from a server that was off, and a jump back may be the mistake or its repair. So
//! each server remembers its last jump until another undoes it, and a rank is only ever moved to end later.

use std::cell::Cell;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::sql::{Sql, params, to_json};
use crate::time::{self, HOUR};
use crate::{Changes, setup};

/// A smaller difference is no jump.
const LEEWAY: i64 = HOUR;

/// How old `servers.seen_at` may be when something is written. The next start compares its clock with it.
const SEEN_PAUSE: Duration = Duration::from_secs(60);

/// A jump that has not been undone.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Jump {
    Ahead {
        from: i64,
        to: i64,
    },
    /// The clock is right again once it jumps past `from`.
    Behind {
        from: i64,
        to: i64,
        last_entry: i64,
        moved_bans: bool,
    },
}

/// Compares a running server's wall clock with the monotonic one.
pub(crate) struct Watch {
    last_look: Cell<(i64, Instant)>,
    seen_at: Cell<Instant>,
}

impl Watch {
    pub(crate) fn new(now: i64) -> Self {
        Self { last_look: Cell::new((now, Instant::now())), seen_at: Cell::new(Instant::now()) }
    }

    /// Makes up for a jump since the last look, in a transaction of its own. Says whether there was one.
    pub(crate) fn look(&self, sql: &dyn Sql, server_id: &str, now: i64) -> Result<bool> {
        let (then, looked_at) = self.last_look.get();
        let expected = then.saturating_add(time::millis(looked_at.elapsed()));
        let has_jumped = (now - expected).abs() > LEEWAY;
        if has_jumped {
            sql.begin_alone()?;
            let made_up = make_up(sql, server_id, expected, now)
                .and_then(|()| setup::touch_server(sql, server_id, now))
                .and_then(|()| Ok(sql.commit()?));
            made_up.inspect_err(|_| sql.rollback())?;
        }
        self.last_look.set((now, Instant::now()));
        Ok(has_jumped)
    }

    /// Notes the time now and then, within a transaction that writes anyway.
    pub(crate) fn note_time(&self, sql: &dyn Sql, server_id: &str) -> Result<()> {
        if self.seen_at.get().elapsed() < SEEN_PAUSE {
            return Ok(());
        }
        self.seen_at.set(Instant::now());
        setup::touch_server(sql, server_id, self.last_look.get().0)
    }
}

/// Makes up for a jump since the server last ran.
pub(crate) fn at_start(sql: &dyn Sql, server_id: &str, now: i64) -> Result<()> {
    match sql.one("SELECT seen_at FROM servers WHERE id = ?1", params![server_id], |row| row.int(0))? {
        Some(seen_at) if now.abs_diff(seen_at) > LEEWAY.unsigned_abs() => {
            make_up(sql, server_id, seen_at, now)
        }
        _ => Ok(()),
    }
}

fn make_up(sql: &dyn Sql, server_id: &str, before: i64, now: i64) -> Result<()> {
    let name = format!("clock:{server_id}");
    let last =
        sql.one("SELECT value FROM settings WHERE name = ?1", params![name.as_str()], |row| row.json(0))?;
    let open = if now < before {
        went_back(sql, server_id, last, before, now)?
    } else {
        went_on(sql, server_id, last, before, now)?
    };
    sql.execute("DELETE FROM settings WHERE name = ?1", params![name.as_str()])?;
    if let Some(jump) = open {
        let value = to_json(&jump)?;
        sql.execute(
            "INSERT INTO settings (name, value) VALUES (?1, ?2)",
            params![name.as_str(), value.as_str()],
        )?;
    }
    Ok(())
}

fn went_back(
    sql: &dyn Sql,
    server_id: &str,
    last: Option<Jump>,
    before: i64,
    now: i64,
) -> Result<Option<Jump>> {
    let (from, to) = (time::timestamp(before), time::timestamp(now));
    tracing::warn!("The clock has gone back from {from:.0} to {to:.0}; check that it is right now");
    // Bans are shared, so they stay while another server's clock speaks for the later time.
    let is_disputed = "SELECT 1 FROM servers WHERE id <> ?1 AND seen_at > ?2 LIMIT 1";
    let moved_bans = !sql.exists(is_disputed, params![server_id, now + LEEWAY])?;
    if moved_bans {
        // Only the bans that this clock wrote. Those from before its last jump are taken to be right.
        let since = match last {
            Some(Jump::Ahead { from, .. }) => now.max(from + LEEWAY),
            _ => now,
        };
        sql.execute(
            "UPDATE bans SET at = ?1, ends_at = ends_at - ?2 WHERE ends_at IS NOT NULL AND at > ?3 AND at <= ?4",
            params![now, before - now, since, before + LEEWAY],
        )?;
    }
    let last_entry = sql.number("SELECT COALESCE(MAX(id), 0) FROM ledger", &[])?;
    let (from, last_entry) = match last {
        Some(Jump::Ahead { from, .. }) if now < from - LEEWAY => (from, last_entry),
        Some(Jump::Ahead { to, .. }) if now < to => return Ok(None),
        Some(Jump::Behind { from, last_entry, .. }) if before < from => (from, last_entry),
        _ => (before, last_entry),
    };
    Ok(Some(Jump::Behind { from, to: now, last_entry, moved_bans }))
}

fn went_on(
    sql: &dyn Sql,
    server_id: &str,
    last: Option<Jump>,
    before: i64,
    now: i64,
) -> Result<Option<Jump>> {
    match last {
        Some(Jump::Behind { from, .. }) if now < from - LEEWAY => Ok(last),
        Some(Jump::Behind { from, to, last_entry, moved_bans }) if before < from => {
            if moved_bans {
                sql.execute(
                    "UPDATE bans SET at = at + ?2, ends_at = ends_at + ?2
                     WHERE ends_at IS NOT NULL AND at BETWEEN ?1 AND ?3",
                    params![to, now - before, before + LEEWAY],
                )?;
            }
            postpone_grants(sql, server_id, last_entry, now - before)?;
            Ok(Some(Jump::Ahead { from, to: now }))
        }
        _ => Ok(Some(Jump::Ahead { from: before, to: now })),
    }
}

/// Has each timed grant that this server has added since a ledger entry start no sooner than it was truly added,
/// and still follow the one before it. So too one that seems to start before it was bought, which a first login began.
fn postpone_grants(sql: &dyn Sql, server_id: &str, last_entry: i64, late_by: i64) -> Result<()> {
    let added = sql.all(
        "SELECT entry, CASE WHEN starts_at < ledger.at THEN starts_at ELSE ledger.at END
         FROM grants JOIN ledger ON ledger.id = entry
         WHERE ((entry > ?1 AND ledger.server_id = ?2) OR starts_at < ledger.at - ?3) AND ends_at IS NOT NULL
         ORDER BY entry",
        params![last_entry, server_id, LEEWAY],
        |row| Ok((row.int(0)?, row.int(1)?)),
    )?;
    for (entry, added_at) in added {
        let previous_end = sql.number(
            "SELECT COALESCE(MAX(earlier.ends_at), 0) FROM grants AS own JOIN grants AS earlier
               ON earlier.holder = own.holder AND earlier.subject = own.subject AND earlier.entry < own.entry
             WHERE own.entry = ?1",
            params![entry],
        )?;
        sql.execute(
            "UPDATE grants SET starts_at = ?2, ends_at = ends_at - starts_at + ?2 WHERE entry = ?1 AND starts_at < ?2",
            params![entry, previous_end.max(added_at + late_by)],
        )?;
    }
    sql.announce(&Changes::Everything);
    Ok(())
}
