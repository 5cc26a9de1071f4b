//! The odds that each server has offered, as a dated list of changes.

mod changes;

use keyfall_core::CrateId;
use serde::{Deserialize, Serialize};

pub use self::changes::{Chance, Odds, OddsChanges, Shift};
use crate::Request;
use crate::error::Result;
use crate::request::Apply;
use crate::sql::{params, to_json};
use crate::tx::Tx;

/// Adds a [`Revision`] to this server's history of a crate, unless the odds are those of the newest. It answers
/// whether it did.
#[derive(Clone, Debug)]
pub struct RecordOdds {
    /// Which crate.
    pub crate_id: CrateId,
    /// As they are now.
    pub odds: Odds,
}

impl Request for RecordOdds {
    type Outcome = bool;
}

impl Apply<bool> for RecordOdds {
    const KIND: &'static str = "record-odds";
    const REMEMBERED: bool = false;

    // No other server writes these rows, so they need no lock.
    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        let (server_id, crate_id) = (tx.server_id, self.crate_id.as_str());
        let newest = tx.sql.one(
            "SELECT number, odds FROM odds_revisions WHERE server_id = ?1 AND crate_id = ?2
             ORDER BY number DESC LIMIT 1",
            params![server_id, crate_id],
            |row| Ok((row.int(0)?, row.json::<Odds>(1)?)),
        )?;
        let (last, changes) = match newest {
            Some((number, before)) => (number, OddsChanges::between(&before, &self.odds)),
            None => (0, OddsChanges::default()),
        };
        if last > 0 && changes.is_empty() {
            return Ok(false);
        }
        tx.sql.execute(
            "UPDATE odds_revisions SET odds = NULL WHERE server_id = ?1 AND crate_id = ?2 AND number = ?3",
            params![server_id, crate_id, last],
        )?;
        let (changes, odds) = (to_json(&changes)?, to_json(&self.odds)?);
        tx.sql.execute(
            "INSERT INTO odds_revisions (server_id, crate_id, number, at, changes, odds)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            params![server_id, crate_id, last + 1, tx.now, changes.as_str(), odds.as_str()],
        )?;
        Ok(true)
    }
}

/// One state of a crate's odds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    /// From 1.
    pub number: u32,
    /// When it was recorded, in milliseconds since 1970.
    pub at_ms: i64,
    /// How it differs from the one before. The first has no changes.
    pub changes: OddsChanges,
}

/// Lists this server's revisions of a crate, newest first.
#[derive(Clone, Debug)]
pub struct ListRevisions {
    /// Which crate.
    pub crate_id: CrateId,
    /// Only those with a lower number.
    pub before: Option<u32>,
    /// How many at most.
    pub limit: u32,
}

impl Request for ListRevisions {
    type Outcome = Vec<Revision>;
}

impl Apply<Vec<Revision>> for ListRevisions {
    const KIND: &'static str = "list-revisions";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<Revision>> {
        tx.sql.all(
            "SELECT number, at, changes FROM odds_revisions WHERE server_id = ?1 AND crate_id = ?2 AND number < ?3
             ORDER BY number DESC LIMIT ?4",
            params![tx.server_id, self.crate_id.as_str(), self.before.unwrap_or(u32::MAX), self.limit],
            |row| Ok(Revision { number: row.count(0)?, at_ms: row.int(1)?, changes: row.json(2)? }),
        )
    }
}
