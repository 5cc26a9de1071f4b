//! Which server asks each store for its commands, and when.
//!
//! The time of the next poll is stored before the store is asked, so that no number of restarts asks it sooner.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::commands::one_line;
use crate::error::Result;
use crate::request::Apply;
use crate::sql::{Row, params};
use crate::tx::Tx;
use crate::{Request, deliveries, time};

/// The pause after a poll that never learned what pause the store wants.
const FIRST_PAUSE_MILLIS: i64 = 15_000;
/// A pause counts from the store's answer, which takes about this long at most.
const ANSWER_MILLIS: i64 = 2000;
/// How late a server may be with its poll before another takes the store over.
const LEASE_MILLIS: i64 = 30_000;
/// How far the clocks of two servers on one database may differ.
const CLOCK_SKEW_MILLIS_MAX: i64 = 300_000;

/// How the polls of one store stand. Times are in milliseconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Polls {
    /// The server that makes them.
    pub server_id: String,
    /// When the next one is due.
    pub due_at_ms: i64,
    /// When one last succeeded.
    pub polled_at_ms: Option<i64>,
    /// Why the last one failed, if it did.
    pub failure: Option<String>,
    settings: i64,
    pause: i64,
}

/// One store, as one server has it set up.
#[derive(Clone)]
pub struct Polled {
    store: String,
    settings: i64,
}

impl Polled {
    /// `settings` holds the address and the secret, of which only a short hash is kept. When they change, the store is
    /// asked at once, so that a wrong secret can be put right without waiting out its pause.
    pub fn new(store: &str, settings: &str) -> Self {
        Self { store: store.to_owned(), settings: deliveries::digest(settings) & 0xffff_ffff }
    }

    fn load(&self, tx: &Tx<'_>) -> Result<Option<Polls>> {
        let query =
            "SELECT server_id, due_at, polled_at, failure, settings, pause FROM polls WHERE store = ?1";
        tx.sql.one(query, params![self.store.as_str()], |row| {
            Ok(Polls {
                server_id: row.parse(0)?,
                due_at_ms: row.int(1)?,
                polled_at_ms: row.optional(2, Row::int)?,
                failure: row.optional(3, Row::parse)?,
                settings: row.int(4)?,
                pause: row.int(5)?,
            })
        })
    }

    fn is_due(&self, tx: &Tx<'_>, polls: Option<&Polls>) -> bool {
        let Some(polls) = polls else { return true };
        let is_ours = polls.server_id == tx.server_id;
        // A time further off than its pause was written by a clock that ran ahead.
        polls.due_at_ms > tx.now + polls.pause + CLOCK_SKEW_MILLIS_MAX
            || polls.due_at_ms + if is_ours { 0 } else { LEASE_MILLIS } <= tx.now
            || (is_ours && polls.settings != self.settings)
    }
}

/// Answers how a store's polls stand, if there has been one, and whether this server should begin the next.
#[derive(Clone)]
pub struct ReadPolls(pub Polled);

impl Request for ReadPolls {
    type Outcome = (Option<Polls>, bool);
}

impl Apply<(Option<Polls>, bool)> for ReadPolls {
    const KIND: &'static str = "read-polls";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<(Option<Polls>, bool)> {
        let polls = self.0.load(tx)?;
        let is_due = self.0.is_due(tx, polls.as_ref());
        Ok((polls, is_due))
    }
}

/// Takes the next poll for this server, if it is due. It answers the time if so.
#[derive(Clone)]
pub struct BeginPoll {
    /// Which store.
    pub polled: Polled,
    /// Whether an admin wants it now, due or not.
    pub is_forced: bool,
}

impl Request for BeginPoll {
    type Outcome = Option<i64>;
}

impl Apply<Option<i64>> for BeginPoll {
    const KIND: &'static str = "begin-poll";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<i64>> {
        let Polled { store, settings } = &self.polled;
        tx.sql.lock(&format!("store:{store}"))?;
        let polls = self.polled.load(tx)?;
        if !self.is_forced && !self.polled.is_due(tx, polls.as_ref()) {
            return Ok(None);
        }
        let pause =
            polls.filter(|polls| polls.settings == *settings).map_or(FIRST_PAUSE_MILLIS, |polls| polls.pause);
        tx.sql.execute(
            "INSERT INTO polls (store, server_id, settings, pause, due_at) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (store) DO UPDATE SET server_id = ?2, settings = ?3, pause = ?4, due_at = ?5",
            params![store.as_str(), tx.server_id, *settings, pause, tx.now + pause + ANSWER_MILLIS],
        )?;
        Ok(Some(tx.now))
    }
}

/// Sets the next poll, counting from now.
#[derive(Clone)]
pub struct SchedulePoll {
    /// Which store.
    pub polled: Polled,
    /// How long to leave it alone.
    pub pause: Duration,
    /// How this poll ended, once it has.
    pub result: Option<Result<(), String>>,
}

impl Request for SchedulePoll {
    type Outcome = ();
}

impl Apply<()> for SchedulePoll {
    const KIND: &'static str = "schedule-poll";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let (store, pause) = (self.polled.store.as_str(), time::millis(self.pause));
        tx.sql.lock(&format!("store:{store}"))?;
        let schedule = "UPDATE polls SET pause = ?2, due_at = ?3 WHERE store = ?1";
        tx.sql.execute(schedule, params![store, pause, tx.now.saturating_add(pause)])?;
        let succeeded = "UPDATE polls SET polled_at = ?2, failure = NULL WHERE store = ?1";
        let failed = "UPDATE polls SET failure = ?2 WHERE store = ?1";
        match &self.result {
            Some(Ok(())) => tx.sql.send(succeeded, params![store, tx.now]),
            Some(Err(cause)) => tx.sql.send(failed, params![store, one_line(cause).as_str()]),
            None => Ok(()),
        }
    }
}
