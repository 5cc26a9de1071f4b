//! Accounts, and the names that lead to them.

use std::collections::BTreeMap;

use keyfall_core::{CrateAccount, CrateId};
use uuid::Uuid;

use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};

/// Every answer counts them, so a hoard must not be able to slow it down.
const PENDING_MAX: u32 = 100_000;

/// Everything one player has, as it stood at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Who the player is.
    pub uuid: Uuid,
    /// The name at the latest login, or the UUID before the first. Another account may have taken it since.
    pub name: String,
    /// Whether the player is an operator.
    pub op: bool,
    /// Keys and unlocks by crate. A crate in which the player has neither is left out.
    pub crates: BTreeMap<CrateId, CrateAccount>,
    /// How many deliveries wait to be claimed, counted up to 100,000. Those on the ground do not wait.
    pub pending: u32,
}

impl Account {
    pub(crate) fn load(sql: &dyn Sql, uuid: Uuid) -> Result<Option<Self>> {
        let holder = Holder::account(uuid);
        let query = "SELECT name FROM accounts WHERE uuid = ?1";
        let name = sql.one(query, params![holder.as_str()], |row| row.text(0).map(str::to_owned))?;
        let Some(name) = name else { return Ok(None) };
        let pending = sql.one(
            "SELECT COUNT(*) FROM (SELECT 1 FROM deliveries WHERE holder = ?1 AND state = 'waiting' LIMIT ?2) AS waiting",
            params![holder.as_str(), PENDING_MAX],
            |row| row.count(0),
        )?;
        let (op, crates) = (holder.is_op(sql)?, holder.crates(sql)?);
        Ok(Some(Self { uuid, name, op, crates, pending: pending.unwrap_or(0) }))
    }
}

/// The account that last logged in with this name, in any case, and has not been renamed since.
pub(crate) fn owner_of(sql: &dyn Sql, name: &str) -> Result<Option<Uuid>> {
    let name = name.to_ascii_lowercase();
    sql.one("SELECT uuid FROM accounts WHERE owned_name = ?1", params![name.as_str()], |row| row.parse(0))
}
