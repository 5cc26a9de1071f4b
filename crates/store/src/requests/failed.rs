//! An admin deals with the commands that have failed.

use serde::{Deserialize, Serialize};

use crate::commands::Command;
use crate::error::Result;
use crate::ledger::Ledger;
use crate::request::Apply;
use crate::sql::{Row, params};
use crate::tx::Tx;
use crate::{Actor, Delivery, DeliveryId, Page, PlayerId, Request, page};

/// The most that one request retries or cancels, since every other request waits for it.
const AT_ONCE_MAX: i64 = 10_000;

/// The commands that wait for an admin: those that were refused, and those that may or may not have run.
fn stuck(tx: &mut Tx<'_>, player: Option<&PlayerId>, limit: i64, offset: i64) -> Result<Vec<DeliveryId>> {
    let read = |row: &Row<'_>| row.int(0).map(DeliveryId);
    let Some(player) = player else {
        let query = "SELECT id FROM deliveries WHERE state IN ('failed', 'interrupted') ORDER BY id LIMIT ?1 OFFSET ?2";
        return tx.sql.all(query, params![limit, offset], read);
    };
    let holders = tx.holders(player)?;
    let [first, last] = [holders.first(), holders.last()].map(|holder| holder.map(|it| it.as_str()));
    let query = "SELECT id FROM deliveries WHERE holder IN (?3, ?4) AND state IN ('failed', 'interrupted')
                 ORDER BY id LIMIT ?1 OFFSET ?2";
    tx.sql.all(query, params![limit, offset, first, last], read)
}

/// Lists the commands that wait for an admin, oldest first.
#[derive(Clone, Debug)]
pub struct ListFailed {
    /// Whose; `None` for everyone's.
    pub player: Option<PlayerId>,
    /// Which page, from 0.
    pub page: u32,
}

impl Request for ListFailed {
    type Outcome = Page<Delivery>;
}

impl Apply<Page<Delivery>> for ListFailed {
    const KIND: &'static str = "list-failed";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Page<Delivery>> {
        let ids = stuck(tx, self.player.as_ref(), page::FETCH.into(), page::offset(self.page))?;
        let commands = ids.into_iter().filter_map(|id| Command::load(tx.sql, id).transpose());
        commands.map(|command| command?.describe(tx.sql)).collect::<Result<_>>().map(Page::of)
    }
}

/// Counts the players' commands that wait for an admin. A plugin's own messages are left out.
#[derive(Clone, Copy, Debug)]
pub struct CountFailed;

/// What a [`CountFailed`] found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failed {
    /// How many there are.
    pub count: i64,
    /// The number of the latest, or 0.
    pub newest: i64,
}

impl Request for CountFailed {
    type Outcome = Failed;
}

impl Apply<Failed> for CountFailed {
    const KIND: &'static str = "count-failed";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Failed> {
        let query = "SELECT COUNT(*), COALESCE(MAX(id), 0) FROM deliveries
                     WHERE state IN ('failed', 'interrupted') AND holder NOT LIKE 'plugin:%'";
        let found = tx.sql.one(query, &[], |row| Ok(Failed { count: row.int(0)?, newest: row.int(1)? }))?;
        Ok(found.unwrap_or_default())
    }
}

/// Retries or cancels up to 10,000 commands that were refused. One that may have run is left alone, since only a
/// look at its target can tell what to do with it.
#[derive(Clone, Debug)]
pub struct SettleFailed {
    /// Whose; `None` for everyone's.
    pub player: Option<PlayerId>,
    /// What to do with each.
    pub verdict: Verdict,
}

/// What becomes of a command that was refused.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It waits again.
    Retry,
    /// It is destroyed, in this actor's name.
    Cancel(Actor),
}

/// What a [`SettleFailed`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settled {
    /// How many it retried or cancelled.
    pub done: u32,
    /// How many it left for the admin to look at.
    pub left: u32,
}

impl Request for SettleFailed {
    type Outcome = Settled;
}

impl Apply<Settled> for SettleFailed {
    const KIND: &'static str = "settle-failed";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Settled> {
        let mut settled = Settled::default();
        for id in stuck(tx, self.player.as_ref(), AT_ONCE_MAX, 0)? {
            match (Command::find(tx, id)?.filter(Command::has_failed), &self.verdict) {
                (Some(command), Verdict::Retry) if command.is_usable() => command.retry(tx.sql)?,
                (Some(command), Verdict::Cancel(actor)) => command.cancel(tx.sql, Ledger::new(tx, actor))?,
                _ => {
                    settled.left += 1;
                    continue;
                }
            }
            settled.done += 1;
        }
        Ok(settled)
    }
}
