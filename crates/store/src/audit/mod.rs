//! Proves that the ledger explains everything anyone holds.
//!
//! The database does the adding up and returns only what differs, so memory does not grow with the ledger.
//!
//! Checks read the ledger from end to end. They test `LENGTH(target) IS NOT NULL`, because the plain test makes
//! SQLite follow the column's index, and so read a page for nearly every entry.

mod access;
mod key_items;
mod once;
mod prizes;
mod steps;
mod transactions;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use self::access::note_kept_since;
pub use self::steps::AuditStep;
pub(crate) use self::steps::{run, run_with_file};
use crate::balance::hundredths_text;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Row, Sql, Value};

const PROBLEMS_MAX: usize = 1000;

/// The result of checking the books.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// How many accounts there are.
    pub accounts: u64,
    /// How many ledger entries were added up.
    pub entries: u64,
    /// The first 1,000 things that do not add up. The books are right when this is empty.
    pub problems: Vec<Problem>,
    /// How many more problems there are.
    pub unlisted: u64,
    /// How many legacy keys have been used, by crate. The ledger cannot say where those came from.
    pub legacy_keys: BTreeMap<String, u64>,
}

impl Audit {
    fn report(&mut self, sql: &dyn Sql, holder: &Holder, fault: String) -> Result<()> {
        if self.problems.len() < PROBLEMS_MAX {
            self.problems.push(Problem { holder: holder.label(sql)?, fault });
        } else {
            self.unlisted += 1;
        }
        Ok(())
    }
}

/// One thing that does not add up. It displays as a line that starts with the account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    holder: String,
    fault: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.holder, self.fault)
    }
}

/// A query with one row for each problem, whose first column is the holder.
struct Check {
    query: &'static str,
    describe: fn(&Row<'_>) -> Result<String>,
}

impl Check {
    fn run(&self, sql: &dyn Sql, params: &[Value<'_>], audit: &mut Audit) -> Result<()> {
        sql.for_each(self.query, params, &mut |row| audit.report(sql, &row.holder(0)?, (self.describe)(row)?))
    }
}

/// Every balance, unlock and op equals what the ledger moved in, less what it moved out.
const HOLDINGS: Check = Check {
    query: "
        WITH entries AS NOT MATERIALIZED (
            SELECT source, target, kind, scope, amount,
                   CASE kind WHEN 'unlock' THEN COALESCE(reward, '') ELSE '' END AS item
            FROM ledger WHERE kind NOT IN ('key-item', 'allowance', 'item', 'counted', 'grant', 'note')
        ), amounts (holder, kind, scope, item, held, booked) AS (
            SELECT holder, kind, scope, '', amount, 0 FROM balances
            UNION ALL SELECT holder, 'unlock', crate_id, reward, 1, 0 FROM unlocks
            UNION ALL SELECT holder, 'op', '', '', 1, 0 FROM operators
            UNION ALL SELECT target, kind, scope, item, 0, amount FROM entries WHERE LENGTH(target) IS NOT NULL
            UNION ALL SELECT source, kind, scope, item, 0, -amount FROM entries WHERE LENGTH(source) IS NOT NULL
        )
        SELECT holder, kind, scope, item, CAST(SUM(held) AS BIGINT), CAST(SUM(booked) AS BIGINT)
        FROM amounts
        GROUP BY holder, kind, scope, item
        HAVING SUM(held) <> SUM(booked)",
    describe: |row| {
        let (kind, scope, item) = (row.text(1)?, row.text(2)?, row.text(3)?);
        let (held, booked) = (row.int(4)?, row.int(5)?);
        let what = match kind {
            "key" => {
                return Ok(format!(
                    "the balance of {scope} keys is {held}, but the ledger adds up to {booked}"
                ));
            }
            "money" => {
                let (held, booked) = (hundredths_text(held), hundredths_text(booked));
                return Ok(format!("the balance of {scope} is {held}, but the ledger adds up to {booked}"));
            }
            "unlock" => format!("the {scope} unlock {item}"),
            "op" => "op".to_owned(),
            _ => format!("{kind} {scope}"),
        };
        Ok(match (held, booked) {
            (1, 0) => format!("has {what}, which the ledger does not explain"),
            (0, 1) => format!("lacks {what}, which the ledger granted"),
            _ => format!("the count of {what} is {held}, but the ledger adds up to {booked}"),
        })
    },
};

/// Every opening has one prize or offer for each that it charged, besides the extra prizes of that charge,
/// and every choice has one prize.
const OPENINGS: Check = Check {
    query: "
        SELECT holder, request_id, scope, CAST(SUM(charged) AS BIGINT), CAST(SUM(prizes) AS BIGINT)
        FROM (
            SELECT COALESCE(source, target) AS holder, request_id, scope,
                   CASE WHEN reason IN ('open', 'open-legacy', 'choose', 'extra-prizes') THEN amount ELSE 0 END AS charged,
                   CASE WHEN reason IN ('open', 'open-legacy', 'choose', 'extra-prizes') THEN 0 ELSE 1 END AS prizes
            FROM ledger WHERE reason IN ('open', 'open-legacy', 'choose', 'extra-prizes', 'win', 'duplicate', 'offer')
        ) AS entries
        GROUP BY holder, request_id, scope
        HAVING SUM(charged) <> SUM(prizes)",
    describe: |row| {
        let (request, scope, charged, prizes) = (row.text(1)?, row.text(2)?, row.int(3)?, row.int(4)?);
        Ok(format!(
            "the {scope} opening {request} does not match its charge (paid for: {charged}, prizes: {prizes})"
        ))
    },
};

/// Every purchase has one charge for each reward it unlocked.
const PURCHASES: Check = Check {
    query: "
        SELECT COALESCE(source, target), request_id, COUNT(source), COUNT(target)
        FROM ledger WHERE reason = 'purchase'
        GROUP BY COALESCE(source, target), request_id
        HAVING COUNT(source) <> COUNT(target)",
    describe: |row| {
        let (request, charges, unlocks) = (row.text(1)?, row.int(2)?, row.int(3)?);
        Ok(format!(
            "the purchase {request} does not match its charge (charges: {charges}, unlocks: {unlocks})"
        ))
    },
};

/// Whatever is held belongs to an account or waits for a name.
const OWNERS: Check = Check {
    query: "
        SELECT holder
        FROM (
            SELECT holder FROM balances UNION SELECT holder FROM unlocks UNION SELECT holder FROM operators
            UNION SELECT holder FROM deliveries WHERE target IS NULL OR holder NOT LIKE 'plugin:%'
            UNION SELECT uuid FROM inventories UNION SELECT holder FROM grants
            UNION SELECT holder FROM records WHERE holder <> 'plugin:' || plugin
        ) AS holders
        WHERE holder NOT LIKE 'name:%' AND NOT EXISTS (SELECT 1 FROM accounts WHERE uuid = holder)",
    describe: |_| Ok("holds keys, unlocks, items or op, but has no account".to_owned()),
};

/// Every batch's counters equal what the ledger issued, revoked, redeemed and voided.
const BATCHES: Check = Check {
    query: "
        WITH counters (batch, scope, holder, issued, redeemed, void, booked_issued, booked_redeemed, booked_void) AS (
            SELECT id, crate_id, recipient, issued, redeemed, void, 0, 0, 0 FROM batches
            UNION ALL
            SELECT batch, scope, COALESCE(source, target), 0, 0, 0,
                   CASE WHEN reason IN ('give', 'vote', 'prize', 'import', 'reissue') OR plugin IS NOT NULL THEN amount
                        WHEN reason = 'revoke' THEN -amount ELSE 0 END,
                   CASE WHEN reason IN ('open', 'cost', 'deposit') THEN amount ELSE 0 END,
                   CASE reason WHEN 'void' THEN 1 ELSE 0 END
            FROM ledger
            WHERE kind = 'allowance'
               OR (kind = 'key-item' AND reason IN ('give', 'vote', 'prize', 'import', 'reissue', 'open', 'cost', 'deposit'))
               OR (kind = 'key-item' AND plugin IS NOT NULL)
        )
        SELECT COALESCE((SELECT recipient FROM batches WHERE id = batch), MIN(holder)), scope, COALESCE(batch, ''),
               CAST(SUM(issued) AS BIGINT), CAST(SUM(redeemed) AS BIGINT), CAST(SUM(void) AS BIGINT),
               CAST(SUM(booked_issued) AS BIGINT), CAST(SUM(booked_redeemed) AS BIGINT),
               CAST(SUM(booked_void) AS BIGINT)
        FROM counters
        GROUP BY batch, scope
        HAVING SUM(issued) <> SUM(booked_issued) OR SUM(redeemed) <> SUM(booked_redeemed)
            OR SUM(void) <> SUM(booked_void)",
    describe: |row| {
        let counters = |first: usize| -> Result<String> {
            let state = if row.int(first + 2)? == 0 { "live" } else { "void" };
            Ok(format!("{state} with {} issued and {} redeemed", row.int(first)?, row.int(first + 1)?))
        };
        let (scope, batch, stored, booked) = (row.text(1)?, row.text(2)?, counters(3)?, counters(6)?);
        Ok(format!("the {scope} batch {batch} is {stored}, but by the ledger it is {booked}"))
    },
};

const LEGACY_KEYS: &str =
    "SELECT scope, CAST(SUM(amount) AS BIGINT) FROM ledger WHERE reason = 'open-legacy' GROUP BY scope";
