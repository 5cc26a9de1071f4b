//! Forgets what has run out, a little with each commit. Ledger entries stay.

use crate::error::Result;
use crate::sql::{Sql, params};
use crate::time::{DAY, now};

/// How long a repeated request id is recognised. Whatever ends is kept as long after its end, so that a clock
/// which runs ahead for a while erases no ranks or bans.
const KEPT_MILLIS: i64 = 30 * DAY;

/// More than a group can add, so that pruning keeps up, yet few enough not to hold a commit back.
const ROWS_MAX: i64 = 512;

/// A vote or a ban is tested twice, because another server may renew it between the subquery and the delete.
const STATEMENTS: [&str; 4] = [
    "DELETE FROM requests WHERE id IN (SELECT id FROM requests WHERE at < ?1 ORDER BY at LIMIT ?2)",
    "DELETE FROM votes
     WHERE ends_at < ?1 AND (holder, site) IN (SELECT holder, site FROM votes WHERE ends_at < ?1 LIMIT ?2)",
    "DELETE FROM grants WHERE entry IN (SELECT entry FROM grants WHERE ends_at < ?1 LIMIT ?2)",
    "DELETE FROM bans WHERE ends_at < ?1 AND holder IN (SELECT holder FROM bans WHERE ends_at < ?1 LIMIT ?2)",
];

pub(crate) fn prune(sql: &dyn Sql) -> Result<()> {
    let bounds = params![now() - KEPT_MILLIS, ROWS_MAX];
    STATEMENTS.into_iter().try_for_each(|statement| sql.execute(statement, bounds).map(drop))
}
