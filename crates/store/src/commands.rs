//! Commands in the queue of deliveries. SQL cannot run them, so each is marked started, run, and then removed.

use std::collections::BTreeSet;

use keyfall_core::Item;
use keyfall_core::command_line::without_addresses;
use uuid::Uuid;

use crate::error::{Result, check_text};
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;
use crate::{Delivery, DeliveryId, DeliveryState, StoreError};

pub(crate) const COMMAND_CHARS_MAX: usize = 4096;
/// How many of a plugin's own messages wait at most.
const MESSAGES_MAX: i64 = 1000;
const FAILURE_CHARS_MAX: usize = 512;

/// Splits `@survival say hi` into its target's name, in lower case, and what the target is to run.
/// A command without a leading `@` is the hub's own.
pub fn split_target(command: &str) -> Option<(String, &str)> {
    let addressed = command.trim().trim_start_matches('/').strip_prefix('@')?;
    let (target, rest) = addressed.split_once(' ').unwrap_or((addressed, ""));
    let rest = rest.trim();
    Some((target.to_ascii_lowercase(), rest.strip_prefix('/').unwrap_or(rest)))
}

/// The names of the targets that some commands go to.
pub fn targets_of(commands: &[String]) -> BTreeSet<String> {
    commands.iter().filter_map(|command| Some(split_target(command)?.0)).collect()
}

pub(crate) fn queue(tx: &Tx<'_>, holder: &Holder, command: &str) -> Result<()> {
    queue_from(tx, holder, command, None)
}

/// Queues a plugin's own message for a target. It is worth nothing, so it is dropped when too many wait.
pub(crate) fn queue_message(tx: &Tx<'_>, plugin: &str, message: &str) -> Result<()> {
    if split_target(message).is_none() {
        return Err(StoreError::Invalid("a transaction without a player can only send to a target".into()));
    }
    let holder = tx.lock(Holder::plugin(plugin))?;
    let waiting =
        tx.sql.number("SELECT COUNT(*) FROM deliveries WHERE holder = ?1", params![holder.as_str()])?;
    if waiting < MESSAGES_MAX { queue(tx, &holder, message) } else { Ok(()) }
}

/// As [`queue`], for a command that is cancelled when its `origin` is revoked.
pub(crate) fn queue_from(tx: &Tx<'_>, holder: &Holder, command: &str, origin: Option<&str>) -> Result<()> {
    let command = command.trim();
    check_text("a command", command, 1..=COMMAND_CHARS_MAX)?;
    let target = split_target(command).map(|(target, _)| target);
    let message_id = target.as_ref().map(|_| Uuid::new_v4().to_string());
    let (holder, state) = (holder.as_str(), waiting_state(command));
    tx.sql.execute(
        "INSERT INTO deliveries
            (at, holder, kind, state, server_id, payload, digest, amount, target, message_id, attempts, due_at, origin)
         VALUES (?1, ?2, 'command', ?3, ?4, ?5, 0, 1, ?6, ?7, 0, 0, ?8)",
        params![tx.now, holder, state, tx.server_id, command, target.as_deref(), message_id.as_deref(), origin],
    )?;
    Ok(())
}

fn waiting_state(command: &str) -> &'static str {
    if split_target(command).is_some() { "outgoing" } else { "queued" }
}

/// What is kept of a failure, which may quote a store's command.
pub(crate) fn one_line(failure: &str) -> String {
    without_addresses(failure).replace(char::is_control, " ").chars().take(FAILURE_CHARS_MAX).collect()
}

/// Settles what this server's last run had started. Nobody can tell whether it ran, so a command of the hub's is
/// queued again only if it has a ref, and the rest are set aside. A store's is left to whoever starts it next.
pub(crate) fn recover(sql: &dyn Sql, server_id: &str) -> Result<()> {
    sql.execute(
        "UPDATE deliveries SET state = 'ordered', due_at = 0 WHERE state = 'started' AND server_id = ?1 AND kind = 'order'",
        params![server_id],
    )?;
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
    pub(crate) owner: Holder,
    kind: Kind,
    state: DeliveryState,
    pub(crate) text: String,
    failure: Option<String>,
}

#[derive(PartialEq)]
enum Kind {
    /// It runs with every right.
    Command,
    /// A store's, which runs with that store's rights.
    Order,
    /// A store's that must never run, such as one with a name that is no player's.
    Unusable,
}

impl Command {
    pub(crate) fn load(sql: &dyn Sql, id: DeliveryId) -> Result<Option<Self>> {
        let query = "SELECT at, holder, state, payload, failure, kind FROM deliveries WHERE id = ?1 AND kind <> 'item'";
        sql.one(query, params![id.0], |row| {
            let state = match row.text(2)? {
                "queued" | "ordered" | "outgoing" | "unreachable" | "deferred" => DeliveryState::Waiting,
                "started" => DeliveryState::Started,
                "failed" => DeliveryState::Failed,
                _ => DeliveryState::Interrupted,
            };
            let kind = match row.text(5)? {
                "command" => Kind::Command,
                "order" => Kind::Order,
                _ => Kind::Unusable,
            };
            let (text, failure) = (row.parse(3)?, row.optional(4, Row::parse)?);
            Ok(Self { id, at: row.int(0)?, owner: row.holder(1)?, kind, state, text, failure })
        })
    }

    /// Finds a command and locks its owner.
    pub(crate) fn find(tx: &mut Tx<'_>, id: DeliveryId) -> Result<Option<Self>> {
        let sql = tx.sql;
        tx.owned(|| Self::load(sql, id), |command| &command.owner)
    }

    pub(crate) fn may_have_run(&self) -> bool {
        // Starting a store's command for a target only puts it in that target's line.
        let is_unsent = self.kind == Kind::Order && split_target(&self.text).is_some();
        !is_unsent && matches!(self.state, DeliveryState::Started | DeliveryState::Interrupted)
    }

    /// Whether it was refused, and so did nothing.
    pub(crate) fn has_failed(&self) -> bool {
        self.state == DeliveryState::Failed
    }

    pub(crate) fn is_usable(&self) -> bool {
        self.kind != Kind::Unusable
    }

    /// Queues it again, unless a server is running it.
    pub(crate) fn retry(&self, sql: &dyn Sql) -> Result<()> {
        let refuse = |why| Err(StoreError::Invalid(format!("delivery {} {why}", self.id)));
        let again = "UPDATE deliveries SET state = ?2, failure = NULL, due_at = 0 WHERE id = ?1";
        let anew =
            "UPDATE deliveries SET state = 'ordered', failure = NULL, due_at = 0, attempts = 0 WHERE id = ?1";
        match self.kind {
            _ if self.state == DeliveryState::Started => refuse("is a command that is running"),
            Kind::Unusable => refuse("cannot run as it is; give it by hand, and then cancel it"),
            Kind::Order => sql.execute(anew, params![self.id.0]).map(drop),
            Kind::Command => sql.execute(again, params![self.id.0, waiting_state(&self.text)]).map(drop),
        }
    }

    pub(crate) fn remove(&self, sql: &dyn Sql) -> Result<()> {
        sql.execute("DELETE FROM deliveries WHERE id = ?1", params![self.id.0]).map(drop)
    }

    pub(crate) fn cancel(&self, sql: &dyn Sql, ledger: Ledger<'_>) -> Result<()> {
        self.remove(sql)?;
        if self.owner.is_plugin() {
            return Ok(());
        }
        ledger.about(&without_addresses(&self.text)).debit(&self.owner, Asset::Note, Reason::Cancel)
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
            command: Some(without_addresses(&self.text)),
            failure: self.failure,
        })
    }
}
