//! Proves that the ledger explains everything anyone holds.
//!
//! The database does the adding up and returns only what differs, so memory does not grow with the ledger.

use std::fmt;

use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Row, Sql};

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

/// A query with one row for each problem, whose first two columns are the holder and the account's name.
struct Check {
    query: &'static str,
    describe: fn(&Row<'_>) -> Result<String>,
}

/// Every balance, unlock and op equals what the ledger moved in, less what it moved out.
const HOLDINGS: Check = Check {
    query: "
        WITH entries AS NOT MATERIALIZED (
            SELECT source, target, kind, scope, amount,
                   CASE kind WHEN 'unlock' THEN COALESCE(reward, '') ELSE '' END AS item
            FROM ledger
        ), amounts (holder, kind, scope, item, held, booked) AS (
            SELECT holder, kind, scope, '', amount, 0 FROM balances
            UNION ALL SELECT holder, 'unlock', crate_id, reward, 1, 0 FROM unlocks
            UNION ALL SELECT holder, 'op', '', '', 1, 0 FROM operators
            UNION ALL SELECT target, kind, scope, item, 0, amount FROM entries WHERE target IS NOT NULL
            UNION ALL SELECT source, kind, scope, item, 0, -amount FROM entries WHERE source IS NOT NULL
        )
        SELECT holder, COALESCE((SELECT name FROM accounts WHERE uuid = holder), ''),
               kind, scope, item, CAST(SUM(held) AS BIGINT), CAST(SUM(booked) AS BIGINT)
        FROM amounts
        GROUP BY holder, kind, scope, item
        HAVING SUM(held) <> SUM(booked)",
    describe: |row| {
        let (kind, scope, item) = (row.text(2)?, row.text(3)?, row.text(4)?);
        let (held, booked) = (row.int(5)?, row.int(6)?);
        let what = match kind {
            "key" => {
                return Ok(format!(
                    "the balance of {scope} keys is {held}, but the ledger adds up to {booked}"
                ));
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

/// Every opening has one prize for each key it charged.
const OPENINGS: Check = Check {
    query: "
        SELECT holder, COALESCE((SELECT name FROM accounts WHERE uuid = holder), ''),
               request_id, scope, CAST(SUM(charged) AS BIGINT), CAST(SUM(prizes) AS BIGINT)
        FROM (
            SELECT COALESCE(source, target) AS holder, request_id, scope,
                   CASE reason WHEN 'open' THEN amount ELSE 0 END AS charged,
                   CASE reason WHEN 'open' THEN 0 ELSE 1 END AS prizes
            FROM ledger WHERE reason IN ('open', 'win', 'duplicate')
        ) AS entries
        GROUP BY holder, request_id, scope
        HAVING SUM(charged) <> SUM(prizes)",
    describe: |row| {
        let (request, scope, charged, prizes) = (row.text(2)?, row.text(3)?, row.int(4)?, row.int(5)?);
        Ok(format!(
            "the {scope} opening {request} does not match its charge (keys: {charged}, prizes: {prizes})"
        ))
    },
};

/// Whatever is held belongs to an account or waits for a name.
const OWNERS: Check = Check {
    query: "
        SELECT holder, ''
        FROM (SELECT holder FROM balances UNION SELECT holder FROM unlocks UNION SELECT holder FROM operators) AS holders
        WHERE holder NOT LIKE 'name:%' AND NOT EXISTS (SELECT 1 FROM accounts WHERE uuid = holder)",
    describe: |_| Ok("holds keys, unlocks or op, but has no account".to_owned()),
};

pub(crate) fn run(sql: &dyn Sql) -> Result<Audit> {
    let mut audit = Audit {
        accounts: sql.number("SELECT COUNT(*) FROM accounts")?.unsigned_abs(),
        entries: sql.number("SELECT COUNT(*) FROM ledger")?.unsigned_abs(),
        problems: Vec::new(),
        unlisted: 0,
    };
    for check in [HOLDINGS, OPENINGS, OWNERS] {
        sql.for_each(check.query, &[], &mut |row| {
            if audit.problems.len() < PROBLEMS_MAX {
                audit.problems.push(Problem { holder: name_holder(row)?, fault: (check.describe)(row)? });
            } else {
                audit.unlisted += 1;
            }
            Ok(())
        })?;
    }
    Ok(audit)
}

fn name_holder(row: &Row<'_>) -> Result<String> {
    let holder = row.text(0)?;
    Ok(match (Holder::name_in(holder), row.text(1)?) {
        (Some(name), _) => format!("{name} (held for the name)"),
        (None, "") => holder.to_owned(),
        (None, name) => format!("{name} ({holder})"),
    })
}
