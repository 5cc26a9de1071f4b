//! Characters as they are stored. What a sheet means, and what may be worn together, is their plugin's business.

use std::collections::BTreeMap;

use keyfall_core::{CrateId, Item};

use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Row, Sql, params, to_json};

/// A player's character. It belongs to the account, so all the servers of a network share it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Character {
    /// How often it has changed, which is 0 before it is first saved.
    pub version: i64,
    /// The plugin's own text.
    pub sheet: String,
    /// The items that it wears, in the order in which they were put on.
    pub worn: Vec<Item>,
}

impl Character {
    fn read(row: &Row<'_>) -> Result<Self> {
        Ok(Self { version: row.int(0)?, sheet: row.parse(1)?, worn: row.json(2)? })
    }

    pub(crate) fn all_of(sql: &dyn Sql, account: &Holder) -> Result<BTreeMap<CrateId, Self>> {
        let query = "SELECT version, sheet, worn, crate_id FROM characters WHERE uuid = ?1";
        sql.all(query, params![account.as_str()], |row| Ok((row.parse(3)?, Self::read(row)?)))
            .map(BTreeMap::from_iter)
    }

    /// The character of an account that is locked, unless it has changed since `version`.
    pub(crate) fn at_version(
        sql: &dyn Sql,
        account: &Holder,
        crate_id: &CrateId,
        version: i64,
    ) -> Result<Option<Self>> {
        let query = "SELECT version, sheet, worn FROM characters WHERE uuid = ?1 AND crate_id = ?2";
        let stored = sql.one(query, params![account.as_str(), crate_id.as_str()], Self::read)?;
        Ok(Some(stored.unwrap_or_default()).filter(|stored| stored.version == version))
    }

    /// Stores it as the next version.
    pub(crate) fn save(&self, sql: &dyn Sql, account: &Holder, crate_id: &CrateId) -> Result<()> {
        let (version, worn) = (self.version.saturating_add(1), to_json(&self.worn)?);
        sql.execute(
            "INSERT INTO characters (uuid, crate_id, version, sheet, worn) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (uuid, crate_id) DO UPDATE SET version = ?3, sheet = ?4, worn = ?5",
            params![account.as_str(), crate_id.as_str(), version, self.sheet.as_str(), worn.as_str()],
        )?;
        Ok(())
    }
}
