//! Joins two accounts' groups and nodes, so that the time left of each adds up.

use std::collections::BTreeSet;

use super::TransferPlan;
use super::merge::Merge;
use crate::Granted;
use crate::error::Result;
use crate::grants::{self, GRANTS_MAX, Grants, NOT_STARTED};
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::support::Obstacle;

impl Merge<'_> {
    pub(super) fn move_grants(&self, plan: &TransferPlan) -> Result<()> {
        let Self { tx, ledger, from, to } = *self;
        for party in [&plan.from, &plan.to].into_iter().filter(|party| !party.has_joined) {
            Grants::of(tx, ledger, &party.account())?.start()?;
        }
        let running =
            "SELECT subject, MAX(ends_at) FROM grants WHERE holder = ?1 AND ends_at > ?2 GROUP BY subject";
        let ends = tx
            .sql
            .all(running, params![to.as_str(), tx.now], |row| Ok((row.parse::<String>(0)?, row.int(1)?)))?;
        for (subject, end) in ends {
            tx.sql.execute(
                "UPDATE grants SET starts_at = CASE WHEN starts_at > ?3 THEN starts_at ELSE ?3 END + ?4,
                                   ends_at = ends_at + ?4
                 WHERE holder = ?1 AND subject = ?2 AND ends_at > ?3",
                params![from.as_str(), subject.as_str(), tx.now, end - tx.now],
            )?;
        }
        tx.sql.execute(
            "UPDATE grants SET holder = ?2 WHERE holder = ?1",
            params![from.as_str(), to.as_str()],
        )?;
        Ok(())
    }
}

pub(super) fn conflict(sql: &dyn Sql, from: &Holder, to: &Holder, now: i64) -> Result<Option<Obstacle>> {
    let mut both = BTreeSet::new();
    for holder in [from, to] {
        let now = if holder.has_joined(sql)? { now } else { NOT_STARTED };
        both.extend(grants::of(sql, holder, now)?.into_iter().map(|grant| grant.what));
    }
    if both.len() > GRANTS_MAX {
        return Ok(Some(Obstacle::TooManyGrants));
    }
    let is_denied = |what: &&Granted| matches!(what, Granted::Node(node) if both.contains(&Granted::Node(format!("-{node}"))));
    Ok(both.iter().find(is_denied).cloned().map(Obstacle::OppositeNodes))
}
