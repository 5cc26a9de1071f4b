//! The commands that are fetched from a store.
//!
//! Each is committed under its own id before the store is told that it has arrived. From then on it is a delivery: a
//! server starts it, runs it with that store's rights, and finishes it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::commands::{self, COMMAND_CHARS_MAX, Command, one_line};
use crate::error::Result;
use crate::holder::Holder;
use crate::request::Apply;
use crate::sql::{Row, Sql, params};
use crate::time::{self, DAY};
use crate::tx::Tx;
use crate::{DeliveryId, PlayerId, Ref, Request, deliveries};

const STARTED_AT_ONCE_MAX: u32 = 64;
/// After this long, another server runs a command that its own has left lying.
const LEASE_MILLIS: i64 = 30_000;
const DELAY_MILLIS_MAX: i64 = 3650 * DAY;

/// One command of a store's queue.
#[derive(Clone, Debug)]
pub struct StoreCommand {
    /// What tells it from every other command of every store.
    pub id: Ref,
    /// The same for all commands of one purchase.
    pub payment: Option<Ref>,
    /// The buyer, if the store has named a player.
    pub player: Option<PlayerId>,
    /// What to run.
    pub line: String,
    /// The ref that the line carries, if it has one of its own.
    pub reference: Option<Ref>,
    /// How long after its first sight it is to run.
    pub delay: Duration,
    /// Whether the store wants its buyer to be online.
    pub needs_player: bool,
    /// Why it must never run, if so. It is then stored as failed.
    pub refusal: Option<String>,
}

/// Stores the commands that are new. It answers the ids that are known with another text, which pay nothing.
#[derive(Clone, Debug)]
pub struct TakeOrders {
    /// The store's name.
    pub store: String,
    /// When the poll that found them [began](crate::BeginPoll).
    pub seen_at_ms: i64,
    /// What it listed.
    pub commands: Vec<StoreCommand>,
}

impl Request for TakeOrders {
    type Outcome = Vec<Ref>;
}

impl Apply<Vec<Ref>> for TakeOrders {
    const KIND: &'static str = "take-orders";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<Ref>> {
        super::check_list("commands", &self.commands)?;
        tx.sql.lock(&format!("store:{}", self.store))?;
        let mut changed = Vec::new();
        for command in &self.commands {
            let known = "SELECT digest FROM orders WHERE id = ?1";
            match tx.sql.one(known, params![command.id.as_str()], |row| row.int(0))? {
                None => self.insert(tx, command)?,
                Some(digest) if digest != deliveries::digest(&command.line) => {
                    changed.push(command.id.clone())
                }
                Some(_) => {}
            }
        }
        Ok(changed)
    }
}

impl TakeOrders {
    fn insert(&self, tx: &mut Tx<'_>, command: &StoreCommand) -> Result<()> {
        let (id, payment) = (command.id.as_str(), command.payment.as_ref().map(Ref::as_str));
        let reference = command.reference.as_ref().map_or(id, Ref::as_str);
        let (digest, needs_player) = (deliveries::digest(&command.line), u32::from(command.needs_player));
        tx.sql.send(
            "INSERT INTO orders (id, at, store, payment, reference, digest, needs_player)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            params![id, self.seen_at_ms, self.store.as_str(), payment, reference, digest, needs_player],
        )?;

        let holder = match command.player.as_ref().map(|player| tx.player(player)).transpose()? {
            Some(holder) if holder.is_name() || holder.has_account(tx.sql)? => holder,
            // No player can have this name.
            _ => Holder::name("(unknown)"),
        };
        // One bad command must not keep the rest of its store's queue from being taken.
        let is_line = (1..=COMMAND_CHARS_MAX).contains(&command.line.trim().chars().count())
            && !command.line.contains(char::is_control);
        let refusal = command.refusal.as_deref().map(one_line).or_else(|| {
            (!is_line).then(|| format!("a command is one line of 1 to {COMMAND_CHARS_MAX} characters"))
        });
        let (kind, state, line) = match refusal {
            Some(_) => ("unusable", "failed", one_line(&command.line)),
            None => ("order", "ordered", command.line.clone()),
        };
        // Without a delay it is due whatever the clock does.
        let delay = time::millis(command.delay).min(DELAY_MILLIS_MAX);
        let due_at = if delay == 0 { 0 } else { tx.now + delay };
        tx.sql.send(
            "INSERT INTO deliveries
                (at, holder, kind, state, server_id, payload, digest, amount, failure, attempts, due_at, origin)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0, 1, ?7, 0, ?8, ?9)",
            params![tx.now, holder.as_str(), kind, state, tx.server_id, line.as_str(), refusal.as_deref(), due_at, id],
        )
    }
}

/// The commands that this server may start. One that another server has taken or started is left to it for a while.
fn due(sql: &dyn Sql, server_id: &str, now: i64, limit: u32) -> Result<Vec<DeliveryId>> {
    sql.all(
        "SELECT id FROM deliveries WHERE kind = 'order' AND state IN ('ordered', 'started') AND due_at <= ?2
           AND (server_id = ?1 OR (due_at <= ?3 AND at <= ?3))
         ORDER BY due_at, id LIMIT ?4",
        params![server_id, now, now - LEASE_MILLIS, limit],
        |row| row.int(0).map(DeliveryId),
    )
}

/// Answers whether a [`StartOrders`] has something to do.
#[derive(Clone, Copy, Debug)]
pub struct AnyOrderDue;

impl Request for AnyOrderDue {
    type Outcome = bool;
}

impl Apply<bool> for AnyOrderDue {
    const KIND: &'static str = "any-order-due";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        Ok(!due(tx.sql, tx.server_id, tx.now, 1)?.is_empty())
    }
}

/// Marks up to 64 commands as started, and answers them in order. Follow each with a [`FinishOrder`] before the next
/// of these requests.
#[derive(Clone, Copy, Debug)]
pub struct StartOrders;

/// A store's command that this server is to run now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StartedOrder {
    /// Which delivery it is.
    pub delivery: DeliveryId,
    /// The command's id.
    pub id: Ref,
    /// The store's name.
    pub store: String,
    /// The purchase that it is part of.
    pub payment: Option<Ref>,
    /// What to run.
    pub line: String,
    /// Whether the store wants its buyer to be online.
    pub needs_player: bool,
    /// Whether a server has started it before, and never said how that ended.
    pub may_have_run: bool,
}

impl Request for StartOrders {
    type Outcome = Vec<StartedOrder>;
}

impl Apply<Vec<StartedOrder>> for StartOrders {
    const KIND: &'static str = "start-orders";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<StartedOrder>> {
        tx.sql.lock("orders")?;
        let mut started = Vec::new();
        for delivery in due(tx.sql, tx.server_id, tx.now, STARTED_AT_ONCE_MAX)? {
            let Some(command) = Command::find(tx, delivery)? else { continue };
            let start = "UPDATE deliveries SET state = 'started', server_id = ?2, due_at = ?3, attempts = attempts + 1
                         WHERE id = ?1 AND state IN ('ordered', 'started') RETURNING origin, attempts";
            let read = |row: &Row<'_>| Ok((row.parse::<Ref>(0)?, row.int(1)?));
            let Some((id, attempts)) = tx.sql.one(start, params![delivery.0, tx.server_id, tx.now], read)?
            else {
                continue;
            };
            let about = "SELECT store, payment, needs_player FROM orders WHERE id = ?1";
            started.extend(tx.sql.one(about, params![id.as_str()], |row| {
                Ok(StartedOrder {
                    delivery,
                    id: id.clone(),
                    store: row.parse(0)?,
                    payment: row.optional(1, Row::parse)?,
                    line: command.text.clone(),
                    needs_player: row.int(2)? != 0,
                    may_have_run: attempts > 1,
                })
            })?);
        }
        Ok(started)
    }
}

/// How a store's command ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OrderFate {
    /// It has run.
    Done,
    /// Storage failed it and wrote nothing, so it is due again.
    Again,
    /// It did nothing, for this reason, and waits for an admin.
    Refused(String),
    /// It may have run, and cannot safely run twice, so it waits for an admin.
    Unknown,
    /// It becomes this ordinary command, with every right, and waits for its target or its player.
    Queued(String),
}

/// Records how a started command ended. It changes nothing if an admin or another server has stepped in since.
#[derive(Clone, Debug)]
pub struct FinishOrder {
    /// The command.
    pub order: StartedOrder,
    /// What became of it.
    pub fate: OrderFate,
}

impl Request for FinishOrder {
    type Outcome = ();
}

impl Apply<()> for FinishOrder {
    const KIND: &'static str = "finish-order";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let id = self.order.delivery;
        let Some(command) = Command::find(tx, id)? else { return Ok(()) };
        let is_ours = "SELECT 1 FROM deliveries WHERE id = ?1 AND state = 'started' AND server_id = ?2";
        if !tx.sql.exists(is_ours, params![id.0, tx.server_id])? {
            return Ok(());
        }
        let (state, failure) = match &self.fate {
            OrderFate::Done => return command.remove(tx.sql),
            OrderFate::Queued(line) => {
                command.remove(tx.sql)?;
                return commands::queue_from(tx, &command.owner, line, Some(self.order.id.as_str()));
            }
            OrderFate::Again => ("ordered", None),
            OrderFate::Refused(cause) => ("failed", Some(one_line(cause))),
            OrderFate::Unknown => ("interrupted", None),
        };
        let finish = "UPDATE deliveries SET state = ?2, failure = ?3, attempts = attempts - 1, due_at = 0 WHERE id = ?1";
        tx.sql.execute(finish, params![id.0, state, failure.as_deref()]).map(drop)
    }
}
