//! Makes one account's past another's.
//!
//! The entries keep their amounts, and change only their holder. So the audit, the history, a revoke and a player's
//! luck all follow, and none of them has to know that an account can move.

use super::run_all;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::Sql;

const ENTRIES: &[&str] = &[
    // The line that says where an account went stays with that account.
    "UPDATE ledger SET source = ?2 WHERE source = ?1 AND NOT (reason = 'transfer' AND kind = 'note')",
    "UPDATE ledger SET target = ?2 WHERE target = ?1",
];

/// What explains those entries, or is explained by them.
const BESIDE_THE_ENTRIES: &[&str] = &[
    "UPDATE inherited SET uuid = ?2 WHERE uuid = ?1",
    "UPDATE transactions SET uuid = ?2 WHERE uuid = ?1",
    "UPDATE cooldowns SET uuid = ?2 WHERE uuid = ?1",
    "UPDATE offers SET uuid = ?2 WHERE uuid = ?1",
    "UPDATE batches SET recipient = ?2 WHERE recipient = ?1",
];

/// No cooldown of the two may have the same ordinal.
pub(super) fn account(sql: &dyn Sql, from: &Holder, to: &Holder) -> Result<()> {
    let limits = |account: &Holder| Holder::stored(&format!("limit:{}", account.as_str()));
    for place in [Holder::clone, Holder::ground, Holder::stowed, limits] {
        run_all(sql, ENTRIES, &place(from), &place(to))?;
    }
    run_all(sql, BESIDE_THE_ENTRIES, from, to)
}
