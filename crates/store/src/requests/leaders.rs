//! Who has opened, collected or voted the most.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Request;
use crate::error::Result;
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;

/// What players are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// Openings of any crate, without those whose duplicate gave keys back.
    Openings,
    /// Unlocks that were gained in that time, and are still held.
    Unlocks,
    /// Votes that were no repeats.
    Votes,
}

/// Ranks the players who have joined. It reads the whole ledger, beside the writer, so keep its answer for a while.
#[derive(Clone, Debug)]
pub struct ListLeaders {
    /// By what.
    pub measure: Measure,
    /// Over which time, in milliseconds since 1970.
    pub during: Range<i64>,
    /// How many to list at most.
    pub limit: u32,
}

/// One row of a ranking. Of two with the same score, the one who reached it first leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leader {
    /// Who.
    pub uuid: Uuid,
    /// Their latest name.
    pub name: String,
    /// How many.
    pub score: i64,
}

/// Ranks what a query of `holder`, `score` and `latest` finds. An erased account owns no name.
macro_rules! ranked {
    ($scores:literal) => {
        concat!(
            "SELECT uuid, name, score FROM (",
            $scores,
            ") AS scores JOIN accounts ON uuid = holder WHERE owned_name IS NOT NULL ORDER BY score DESC, latest LIMIT ?3"
        )
    };
}

// The `||` keeps the database from reading the whole ledger in the order of an index.
const OPENINGS: &str = ranked!(
    "SELECT target || '' AS holder, MAX(id) AS latest,
            CAST(SUM(CASE reason WHEN 'extra-prizes' THEN -amount ELSE 1 END) AS BIGINT) AS score
     FROM ledger
     WHERE (reason IN ('win', 'extra-prizes') OR reason = 'duplicate' AND (kind <> 'key' OR amount = 0))
       AND at >= ?1 AND at < ?2 GROUP BY 1"
);
const UNLOCKS: &str = ranked!(
    "SELECT target || '' AS holder, COUNT(DISTINCT scope || ' ' || reward) AS score, MAX(id) AS latest FROM ledger
     WHERE kind = 'unlock' AND at >= ?1 AND at < ?2 AND EXISTS
         (SELECT 1 FROM unlocks WHERE unlocks.holder = target AND crate_id = scope AND unlocks.reward = ledger.reward)
     GROUP BY 1"
);
const VOTES: &str = ranked!(
    "SELECT COALESCE(uuid, target) AS holder, COUNT(DISTINCT request_id) AS score, MAX(id) AS latest
     FROM ledger LEFT JOIN inherited ON entry = id WHERE reason = 'vote' AND at >= ?1 AND at < ?2 GROUP BY 1"
);

impl Request for ListLeaders {
    type Outcome = Vec<Leader>;
}

impl Apply<Vec<Leader>> for ListLeaders {
    const KIND: &'static str = "list-leaders";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<Leader>> {
        let query = match self.measure {
            Measure::Openings => OPENINGS,
            Measure::Unlocks => UNLOCKS,
            Measure::Votes => VOTES,
        };
        tx.sql.all(query, params![self.during.start, self.during.end, self.limit], |row| {
            Ok(Leader { uuid: row.parse(0)?, name: row.parse(1)?, score: row.int(2)? })
        })
    }
}
