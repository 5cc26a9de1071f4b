//! The checks in their order, and how far an audit has got.

use super::{
    Audit, BATCHES, Check, HOLDINGS, LEGACY_KEYS, OPENINGS, OWNERS, PURCHASES, access, key_items, once,
    prizes, transactions,
};
use crate::StoreError;
use crate::error::Result;
use crate::sql::{Sql, params};

const CHECKS: [(&str, Check); 16] = [
    ("balances and unlocks", HOLDINGS),
    ("openings", OPENINGS),
    ("purchases", PURCHASES),
    ("ranks", access::GRANTS),
    ("owners", OWNERS),
    ("batches of key items", BATCHES),
    ("plugins' transactions", transactions::ENTRIES),
    ("plugins' starting gifts", transactions::STARTS),
    ("cooldowns", transactions::COOLDOWNS),
    ("prizes", prizes::BUNDLES),
    ("offers", prizes::OFFERS),
    ("limits", prizes::LIMITS),
    ("limits", prizes::LOST_LIMITS),
    ("refs", once::REFS),
    ("start keys", once::STARTS),
    ("imports", once::IMPORTS),
];

/// These are given the time from which the ledger has kept what they look for.
const DATED_CHECKS: [(&str, Check); 2] =
    [("ranks", access::LOST_GRANTS), ("bans and the whitelist", access::LISTS)];

/// The step that an audit is about to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AuditStep {
    /// How many are behind it.
    pub done: usize,
    /// What it checks, like `openings`.
    pub subject: &'static str,
}

impl AuditStep {
    /// How many there are: the file, the counts, each check, and the items.
    pub const COUNT: usize = CHECKS.len() + DATED_CHECKS.len() + 3;
}

pub(crate) fn run(sql: &dyn Sql) -> Result<Audit> {
    add_up(sql, &mut |_| {})
}

/// As [`run`], after a check of the database's file, if it has one.
pub(crate) fn run_with_file(sql: &dyn Sql, mut progress: impl FnMut(AuditStep)) -> Result<Audit> {
    let mut done = 0;
    let mut begin = |subject| {
        progress(AuditStep { done, subject });
        done += 1;
    };
    begin("the database's pages and indexes");
    match sql.damage()?.as_slice() {
        [] => add_up(sql, &mut begin),
        damage => Err(StoreError::Damaged(format!(
            "{}. Run `keyfall restore FILE` with a backup",
            damage.join("; ")
        ))),
    }
}

fn add_up(sql: &dyn Sql, begin: &mut dyn FnMut(&'static str)) -> Result<Audit> {
    begin("the size of the ledger");
    let mut audit = Audit {
        accounts: sql.number("SELECT COUNT(*) FROM accounts", &[])?.unsigned_abs(),
        entries: sql.number("SELECT COUNT(*) FROM ledger", &[])?.unsigned_abs(),
        problems: Vec::new(),
        unlisted: 0,
        legacy_keys: sql
            .all(LEGACY_KEYS, &[], |row| Ok((row.parse(0)?, row.int(1)?.unsigned_abs())))?
            .into_iter()
            .collect(),
    };
    for (subject, check) in CHECKS {
        begin(subject);
        check.run(sql, &[], &mut audit)?;
    }
    for (subject, check) in DATED_CHECKS {
        begin(subject);
        check.run(sql, params![access::kept_since(sql)?], &mut audit)?;
    }
    begin("key items and counted items");
    key_items::check(sql, &mut audit)?;
    Ok(audit)
}
