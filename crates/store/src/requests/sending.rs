//! The host sends the commands that are meant for other servers.
//!
//! A target has one command under way at a time, whichever server sends it, so its commands keep their order.

use std::time::Duration;

use keyfall_core::command_line::{split_item, without_addresses};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::commands::{Command, one_line, split_target};
use crate::error::Result;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;
use crate::{Actor, DeliveryId, Request};

/// After this long, the server that is sending a command is taken for dead.
const LEASE_MILLIS: i64 = 30_000;
/// How far the clocks of two servers on one database may differ.
const CLOCK_SKEW_MILLIS_MAX: i64 = 300_000;
const NOTE_CHARS_MAX: usize = 120;
const FIRST_PAUSE_MILLIS: i64 = 1000;
const UNREACHABLE_PAUSE_MILLIS_MAX: i64 = 60_000;
const DEFERRED_PAUSE_MILLIS_MAX: i64 = 300_000;
const THROTTLED_PAUSE_MILLIS_MAX: i64 = 3_600_000;

/// Answers the targets for which there is something to do.
#[derive(Clone, Debug)]
pub struct DueTargets {
    /// What would be submitted for each.
    pub targets: Vec<StartSending>,
}

/// What there is to do for one target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Due {
    /// Its name.
    pub target: String,
    /// Whether a [`StartSending`] has something to do.
    pub can_start: bool,
    /// Whether any of its commands waits for [an arrival](crate::Arrived): of its player, or of anyone after an outage.
    pub awaits_arrival: bool,
}

impl Request for DueTargets {
    type Outcome = Vec<Due>;
}

impl Apply<Vec<Due>> for DueTargets {
    const KIND: &'static str = "due-targets";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<Due>> {
        super::check_list("targets", &self.targets)?;
        let mut due = Vec::new();
        for start in &self.targets {
            let waiting =
                "SELECT 1 FROM deliveries WHERE target = ?1 AND state IN ('deferred', 'unreachable') LIMIT 1";
            let awaits_arrival = tx.sql.exists(waiting, params![start.target.as_str()])?;
            let can_start = next(tx.sql, start, tx.now)?.is_some();
            if can_start || awaits_arrival {
                due.push(Due { target: start.target.clone(), can_start, awaits_arrival });
            }
        }
        Ok(due)
    }
}

/// The command whose turn has come, or one whose sender has been silent for too long.
fn next(sql: &dyn Sql, start: &StartSending, now: i64) -> Result<Option<DeliveryId>> {
    let read = |row: &Row<'_>| Ok((DeliveryId(row.int(0)?), row.int(1)?));
    let query =
        "SELECT id, due_at FROM deliveries WHERE target = ?1 AND state = ?2 ORDER BY due_at, id LIMIT 1";
    for state in ["started", "interrupted", "unreachable", "outgoing", "deferred"] {
        if (state == "interrupted" && !start.ignores_repeats)
            || (state == "deferred" && !start.retries_deferred)
        {
            continue;
        }
        if let Some((id, due_at)) = sql.one(query, params![start.target.as_str(), state], read)? {
            if due_at <= now || state == "interrupted" {
                return Ok(Some(id));
            }
            // A time further off than any pause was written by a clock that ran ahead.
            let pause_max =
                if state == "unreachable" { THROTTLED_PAUSE_MILLIS_MAX } else { DEFERRED_PAUSE_MILLIS_MAX };
            // It may be any command, and not the first: one that is deferred again and again always sorts before it.
            let too_far = "SELECT id FROM deliveries WHERE target = ?1 AND state = ?2 AND due_at > ?3 ORDER BY due_at, id LIMIT 1";
            let horizon = now + pause_max + CLOCK_SKEW_MILLIS_MAX;
            return sql.one(too_far, params![start.target.as_str(), state, horizon], |row| {
                row.int(0).map(DeliveryId)
            });
        }
    }
    Ok(None)
}

/// Marks a target's next command as started, and answers it. The host sends it, then submits a [`FinishSending`].
///
/// A command that has been under way for 30 seconds is marked interrupted instead.
#[derive(Clone, Debug)]
pub struct StartSending {
    /// The target's name, in lower case.
    pub target: String,
    /// Whether the target knows a command by its message id. Then one that was interrupted is sent again, and
    /// otherwise it waits for an admin.
    pub ignores_repeats: bool,
    /// Whether a deferred command whose pause is over may go, when no other waits.
    pub retries_deferred: bool,
}

/// A command that this server is to send now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outgoing {
    /// Which delivery it is.
    pub id: DeliveryId,
    /// Which attempt this is, from 1.
    pub attempt: u32,
    /// The same in every attempt, and unique across databases.
    pub message_id: String,
    /// When it was queued, in milliseconds since 1970.
    pub at_ms: i64,
    /// The player's name; in lower case if nobody has joined under it.
    pub player: String,
    /// The player's UUID, if they have joined.
    pub uuid: Option<Uuid>,
    /// The command without its target, with `%player%` still in it.
    pub command: String,
    /// Whether it was deferred, and is tried only because its pause is over.
    pub is_retry: bool,
}

impl Request for StartSending {
    type Outcome = Option<Outgoing>;
}

impl Apply<Option<Outgoing>> for StartSending {
    const KIND: &'static str = "start-sending";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<Outgoing>> {
        tx.sql.lock(&format!("target:{}", self.target))?;
        let Some(id) = next(tx.sql, self, tx.now)? else { return Ok(None) };
        // Its sender or an admin may have changed it before its owner's lock was ours.
        if Command::find(tx, id)?.is_none() || next(tx.sql, self, tx.now)? != Some(id) {
            return Ok(None);
        }
        let interrupt = "UPDATE deliveries SET state = 'interrupted' WHERE id = ?1 AND state = 'started'";
        if tx.sql.execute(interrupt, params![id.0])? > 0 {
            return Ok(None);
        }
        let is_retry =
            tx.sql.exists("SELECT 1 FROM deliveries WHERE id = ?1 AND state = 'deferred'", params![id.0])?;
        let started = tx.sql.one(
            "UPDATE deliveries SET state = 'started', server_id = ?2, attempts = attempts + 1, due_at = ?3, failure = NULL
             WHERE id = ?1
             RETURNING holder, attempts, message_id, at, payload",
            params![id.0, tx.server_id, tx.now + LEASE_MILLIS],
            |row| {
                let command = split_target(row.text(4)?).unwrap_or_default().1.to_owned();
                Ok((row.holder(0)?, row.count(1)?, row.parse(2)?, row.int(3)?, command))
            },
        )?;
        let Some((owner, attempt, message_id, at_ms, command)) = started else { return Ok(None) };
        let (player, uuid) = (owner.display_name(tx.sql)?, owner.uuid());
        Ok(Some(Outgoing { id, attempt, message_id, at_ms, player, uuid, command, is_retry }))
    }
}

/// Why a command is still in the queue after an attempt, which decides what becomes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    /// It is tried again after a pause, and the target's other commands wait behind it.
    Unreachable,
    /// The same, and the target has asked for a pause of at least this long. An hour is the most that it gets.
    Throttled(Duration),
    /// It is tried again when its player [arrives](crate::Arrived), or else after a pause. The target's other commands
    /// go ahead.
    Deferred,
    /// It did not take effect, and waits for an admin.
    Refused,
    /// It may have taken effect, and waits for an admin.
    Unknown,
}

/// Records how an attempt ended. It answers `false`, and changes nothing, if an admin has stepped in since.
#[derive(Clone, Debug)]
pub struct FinishSending {
    /// Which command.
    pub id: DeliveryId,
    /// Which of its attempts.
    pub attempt: u32,
    /// What went wrong, with its cause in words. Without one the command is removed, and its player's history says
    /// that it has arrived.
    pub setback: Option<(Setback, String)>,
}

impl Request for FinishSending {
    type Outcome = bool;
}

impl Apply<bool> for FinishSending {
    const KIND: &'static str = "finish-sending";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        // A sender that was only cut off from the database still knows better than the admin does.
        let ours = "SELECT 1 FROM deliveries WHERE id = ?1 AND attempts = ?2 AND state IN ('started', 'interrupted')";
        let Some(command) = Command::find(tx, self.id)? else { return Ok(false) };
        if !tx.sql.exists(ours, params![self.id.0, self.attempt])? {
            return Ok(false);
        }
        let Some((setback, cause)) = &self.setback else {
            command.remove(tx.sql)?;
            if command.owner.is_plugin() {
                return Ok(true);
            }
            let note = in_brief(&command.text);
            Ledger::new(tx, &Actor::Server).about(&note).debit(
                &command.owner,
                Asset::Note,
                Reason::Delivered,
            )?;
            return Ok(true);
        };
        let pause = FIRST_PAUSE_MILLIS << self.attempt.saturating_sub(1).min(16);
        let (state, pause) = match setback {
            Setback::Unreachable => ("unreachable", pause.min(UNREACHABLE_PAUSE_MILLIS_MAX)),
            Setback::Throttled(asked) => {
                let asked = asked.as_millis().min(THROTTLED_PAUSE_MILLIS_MAX as u128) as i64;
                ("unreachable", asked.max(pause.min(UNREACHABLE_PAUSE_MILLIS_MAX)))
            }
            Setback::Deferred => ("deferred", pause.min(DEFERRED_PAUSE_MILLIS_MAX)),
            Setback::Refused => ("failed", 0),
            Setback::Unknown => ("interrupted", 0),
        };
        tx.sql.execute(
            "UPDATE deliveries SET state = ?2, failure = ?3, due_at = ?4 WHERE id = ?1",
            params![self.id.0, state, one_line(cause).as_str(), tx.now + pause],
        )?;
        Ok(true)
    }
}

/// A command for the history: without its winner, and without the data of an item.
fn in_brief(command: &str) -> String {
    let (mut words, mut rest) = (Vec::new(), command.trim());
    while !rest.is_empty() {
        let (word, after) = split_item(rest).unwrap_or((rest, ""));
        words.extend(word.split(['[', '{']).next().filter(|word| !["", "%player%"].contains(word)));
        rest = after.trim_start();
    }
    without_addresses(&words.join(" ")).chars().take(NOTE_CHARS_MAX).collect()
}
