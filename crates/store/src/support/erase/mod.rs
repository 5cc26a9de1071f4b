//! A player is forgotten.
//!
//! What they held is destroyed through the ledger. Their entries stay, since sales, limits and other players' key items
//! rest on them, but under a random UUID that leads to nobody.

mod holdings;
mod leftovers;
mod mentions;
mod person;
mod refs;
mod scan;
mod words;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use self::leftovers::{IsWipeDue, Trace};
use self::person::Person;
pub(crate) use self::refs::sealed;
use super::{Belongings, Obstacle, relabel, run_all, running_command};
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Actor, PlayerId, Reader, Request, StoreError, time};

/// What stands where a name stood. No player can have it, so a command that is left with it pays nobody.
const ERASED: &str = "[erased]";

/// For an account, `?1`, once its entries are the stand-in's, `?2`.
const FORGET_ACCOUNT: &[&str] = &[
    "UPDATE ledger SET source = ?2 WHERE source = ?1",
    "UPDATE ledger SET source = ?2 WHERE source LIKE 'name:%' AND id IN (SELECT entry FROM inherited WHERE uuid = ?2)",
    "UPDATE ledger SET target = ?2 WHERE target LIKE 'name:%' AND id IN (SELECT entry FROM inherited WHERE uuid = ?2)",
    "UPDATE bans SET actor = (SELECT name FROM accounts WHERE uuid = ?2)
     WHERE (at, actor) IN (SELECT at, actor_name FROM ledger WHERE actor = ?1 AND reason = 'ban')",
    "UPDATE ledger SET actor = ?2, actor_name = (SELECT name FROM accounts WHERE uuid = ?2) WHERE actor = ?1",
    // The audit looks for these.
    "UPDATE starts SET uuid = ?2 WHERE uuid = ?1",
    "UPDATE imports SET uuid = ?2 WHERE uuid = ?1",
    "UPDATE tallies SET holder = ?2 WHERE holder = ?1",
    "DELETE FROM accounts WHERE uuid = ?1",
];

/// For a name. What an account has inherited of it is that account's.
const FORGET_NAME: &[&str] = &[
    "UPDATE ledger SET source = ?2 WHERE source = ?1 AND NOT EXISTS (SELECT 1 FROM inherited WHERE entry = id)",
    "UPDATE ledger SET target = ?2 WHERE target = ?1 AND NOT EXISTS (SELECT 1 FROM inherited WHERE entry = id)",
    "UPDATE batches SET recipient = ?2 WHERE recipient = ?1",
];

/// For the stand-in, `?1`. A node is free text too, while a group is one of the owner's.
const FORGET_NOTES: &str = "
    UPDATE ledger SET detail = NULL, subject = CASE WHEN subject LIKE 'node %' THEN 'node ' || ?2 ELSE subject END
    WHERE source = ?1 OR target = ?1";

/// Removes a player's names, UUID and free text from every table, and destroys what they hold.
///
/// It reads every table that holds text, and has the database to itself meanwhile. Follow it with
/// [`Database::wipe`](crate::Database::wipe).
#[derive(Clone, Debug)]
pub struct Erase {
    /// Who. A name that no account has stands for what is held for it.
    pub player: PlayerId,
    /// Whether their names stay in what is not theirs, because those are ordinary words there.
    pub keep_mentions: bool,
    /// Who asked.
    pub actor: Actor,
}

/// What an [`Erase`] removed, or would remove.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ErasePlan {
    /// Their account, if they have one.
    pub uuid: Option<Uuid>,
    /// Such as `Alex (<uuid>)`.
    pub label: String,
    /// What is destroyed.
    pub held: Belongings,
    /// How many notes, refs, commands, items and records of others name them, and are rewritten.
    pub mentions: u64,
    /// The accounts that were transferred to this one, or this one to. They are not erased with it.
    pub linked: Vec<String>,
    /// What to look for in backups.
    pub trace: Trace,
}

type Outcome = Result<ErasePlan, Obstacle>;

impl Reader {
    /// What an erasure would answer now.
    pub fn preview_erase(&self, erase: &Erase) -> Result<Outcome, StoreError> {
        self.sql.snapshot(|sql| {
            let person = match erase.person(sql)? {
                Ok(person) => person,
                Err(obstacle) => return Ok(Err(obstacle)),
            };
            let mentions = mentions::count(sql, &person)? + refs::count(sql, &person)?;
            Ok(Ok(ErasePlan { mentions, ..plan(sql, &person, time::now())? }))
        })
    }
}

impl Request for Erase {
    type Outcome = Outcome;
}

impl Apply<Outcome> for Erase {
    const KIND: &'static str = "erase-account";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Outcome> {
        tx.lock_everything()?;
        let person = match self.person(tx.sql)? {
            Ok(person) => person,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        let (plan, ledger) = (plan(tx.sql, &person, tx.now)?, Ledger::new(tx, &self.actor));
        let stand_in = Holder::account(person.stand_in);
        tx.create_account(&stand_in, ERASED)?;
        ledger.credit(&stand_in, Asset::Note, Reason::Erase)?;
        for holder in &person.holders {
            holdings::destroy(tx, &ledger, holder)?;
        }
        let mentions = mentions::rewrite(tx.sql, &person)? + refs::rewrite(tx.sql, &person)?;
        for holder in &person.holders {
            if holder.is_account() {
                relabel::account(tx.sql, holder, &stand_in)?;
            }
            run_all(
                tx.sql,
                if holder.is_account() { FORGET_ACCOUNT } else { FORGET_NAME },
                holder,
                &stand_in,
            )?;
        }
        tx.sql.execute(FORGET_NOTES, params![stand_in.as_str(), ERASED])?;
        leftovers::note_wipe_due(tx)?;
        Ok(Ok(ErasePlan { mentions, ..plan }))
    }
}

impl Erase {
    fn person(&self, sql: &dyn Sql) -> Result<Result<Person, Obstacle>> {
        let found = Person::find(sql, &self.player, self.keep_mentions)?;
        for holder in found.iter().flat_map(|person| &person.holders) {
            if let Some(obstacle) = running_command(sql, holder)? {
                return Ok(Err(obstacle));
            }
        }
        Ok(found)
    }
}

/// All but the count of mentions, which takes a reading of every table.
fn plan(sql: &dyn Sql, person: &Person, now: i64) -> Result<ErasePlan> {
    let main = person.main();
    let linked = "SELECT target FROM ledger WHERE source = ?1 AND target <> ?1 AND reason = 'transfer' AND kind = 'note'
                  UNION
                  SELECT source FROM ledger WHERE target = ?1 AND source <> ?1 AND reason = 'transfer' AND kind = 'note'";
    let mut linked = sql.all(linked, params![main.as_str()], |row| row.holder(0)?.label(sql))?;
    linked.retain(|label| !label.starts_with(ERASED));
    Ok(ErasePlan {
        uuid: main.uuid(),
        label: main.label(sql)?,
        held: Belongings::of(sql, &person.holders, now)?,
        mentions: 0,
        linked,
        trace: Trace::of(person),
    })
}
