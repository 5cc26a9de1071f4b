//! Accounts, and the names that lead to them.

use std::collections::BTreeMap;

use keyfall_core::{CrateAccount, CrateId};
use uuid::Uuid;

use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};

/// Everything one player has, as it stood at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Who the player is.
    pub uuid: Uuid,
    /// The name at the latest login. Another account may have taken it since.
    pub name: String,
    /// Whether the player is an operator.
    pub op: bool,
    /// Keys and unlocks by crate. A crate in which the player has neither is left out.
    pub crates: BTreeMap<CrateId, CrateAccount>,
}

impl Account {
    pub(crate) fn load(sql: &dyn Sql, uuid: Uuid) -> Result<Option<Self>> {
        let holder = Holder::account(uuid);
        let query = "SELECT name FROM accounts WHERE uuid = ?1";
        let name = sql.one(query, params![holder.as_str()], |row| row.text(0).map(str::to_owned))?;
        name.map(|name| Ok(Self { uuid, name, op: holder.is_op(sql)?, crates: holder.crates(sql)? }))
            .transpose()
    }
}

/// The account that last logged in with this name, in any case, and has not been renamed since.
pub(crate) fn owner_of(sql: &dyn Sql, name: &str) -> Result<Option<Uuid>> {
    let name = name.to_ascii_lowercase();
    sql.one("SELECT uuid FROM accounts WHERE owned_name = ?1", params![name.as_str()], |row| row.parse(0))
}
