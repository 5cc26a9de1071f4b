//! Commands in the queue of deliveries. SQL cannot run them, so each is marked started, run, and then removed.

use keyfall_core::Item;
use uuid::Uuid;

use crate::error::{Result, check_text};
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;
use crate::{Delivery, DeliveryId, DeliveryState, StoreError};

const COMMAND_CHARS_MAX: usize = 4096;
const FAILURE_CHARS_MAX: usize = 512;

/// Splits `@survival say hi` into its target's name, in lower case, and what the target is to run.
/// A command without a leading `@` is the hub's own.
pub fn split_target(command: &str) -> Option<(String, &str)> {
    let addressed = command.trim().trim_start_matches('/').strip_prefix('@')?;
    let (target, rest) = addressed.split_once(' ').unwrap_or((addressed, ""));
    let rest = rest.trim();
    Some((target.to_ascii_lowercase(), rest.strip_prefix('/').unwrap_or(rest)))
}

pub(crate) fn queue(tx: &Tx<'_>, holder: &Holder, command: &str) -> Result<()> {
    let command = command.trim();
    check_text("a command", command, 1..=COMMAND_CHARS_MAX)?;
    let target = split_target(command).map(|(target, _)| target);
    let message_id = target.as_ref().map(|_| Uuid::new_v4().to_string());
    let state = waiting_state(command);
    tx.sql.execute(
        "INSERT INTO deliveries
            (at, holder, kind, state, server_id, payload, digest, amount, target, message_id, attempts, due_at)
         VALUES (?1, ?2, 'command', ?3, ?4, ?5, 0, 1, ?6, ?7, 0, 0)",
        params![tx.now, holder.as_str(), state, tx.server_id, command, target.as_deref(), message_id.as_deref()],
    )?;
    Ok(())
}

fn waiting_state(command: &str) -> &'static str {
    if split_target(command).is_some() { "outgoing" } else { "queued" }
}

/// What is kept of a failure.
pub(crate) fn one_line(failure: &str) -> String {
    failure.chars().map(|c| if c.is_control() { ' ' } else { c }).take(FAILURE_CHARS_MAX).collect()
}

/// Settles what this server's last run had started. Nobody can tell whether it ran, so a command of the hub's is
/// queued again only if it has a ref, and the rest are set aside.
pub(crate) fn recover(sql: &dyn Sql, server_id: &str) -> Result<()> {
    sql.execute(
        "UPDATE deliveries SET state = 'queued'
         WHERE state = 'started' AND server_id = ?1 AND target IS NULL AND LOWER(payload) LIKE '% ref:%'",
        params![server_id],
    )?;
    let interrupt = "UPDATE deliveries SET state = 'interrupted' WHERE state = 'started' AND server_id = ?1";
    let count = sql.execute(interrupt, params![server_id])?;
    if count > 0 {
        tracing::warn!(
            "Commands were interrupted when the server stopped ({count}); see `deliveries list` to retry or cancel them"
        );
    }
    Ok(())
}

/// One command in the queue.
pub(crate) struct Command {
    id: DeliveryId,
    at: i64,
    owner: Holder,
    state: DeliveryState,
    text: String,
    failure: Option<String>,
}

impl Command {
    pub(crate) fn load(sql: &dyn Sql, id: DeliveryId) -> Result<Option<Self>> {
        let query =
            "SELECT at, holder, state, payload, failure FROM deliveries WHERE id = ?1 AND kind = 'command'";
        sql.one(query, params![id.0], |row| {
            let state = match row.text(2)? {
                "queued" | "outgoing" | "unreachable" => DeliveryState::Waiting,
                "started" => DeliveryState::Started,
                "failed" => DeliveryState::Failed,
                _ => DeliveryState::Interrupted,
            };
            let (text, failure) = (row.parse(3)?, row.optional(4, Row::parse)?);
            Ok(Self { id, at: row.int(0)?, owner: row.holder(1)?, state, text, failure })
        })
    }

    /// Finds a command and locks its owner.
    pub(crate) fn find(tx: &mut Tx<'_>, id: DeliveryId) -> Result<Option<Self>> {
        let sql = tx.sql;
        tx.owned(|| Self::load(sql, id), |command| &command.owner)
    }

    /// Queues it again, unless a server is running it.
    pub(crate) fn retry(&self, sql: &dyn Sql) -> Result<()> {
        if self.state == DeliveryState::Started {
            return Err(StoreError::Invalid(format!("delivery {} is a command that is running", self.id)));
        }
        sql.execute(
            "UPDATE deliveries SET state = ?2, failure = NULL, due_at = 0 WHERE id = ?1",
            params![self.id.0, waiting_state(&self.text)],
        )
        .map(drop)
    }

    pub(crate) fn cancel(&self, sql: &dyn Sql, ledger: Ledger<'_>) -> Result<()> {
        sql.execute("DELETE FROM deliveries WHERE id = ?1", params![self.id.0])?;
        ledger.about(&self.text).debit(&self.owner, Asset::Note, Reason::Cancel)
    }

    pub(crate) fn describe(self, sql: &dyn Sql) -> Result<Delivery> {
        Ok(Delivery {
            id: self.id,
            owner: self.owner.display_name(sql)?,
            item: Item::thing("command_block", 1, Vec::new()),
            count: 1,
            on_ground: false,
            at_ms: self.at,
            state: self.state,
            command: Some(self.text),
            failure: self.failure,
        })
    }
}
