//! Accounts, and the names that lead to them.

use std::collections::BTreeMap;

use keyfall_core::{CrateAccount, CrateId, Currency, Money, Progress};
use uuid::Uuid;

use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::{Character, Grant, grants, tallies, time};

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
    /// What the rules of each crate have counted.
    pub progress: BTreeMap<CrateId, Progress>,
    /// How many lots of items wait to be claimed, counted up to 100,000. Those on the ground do not wait.
    pub pending: u32,
    /// How many commands wait to be started, counted up to 100,000.
    pub commands: u32,
    /// The groups and nodes that had not expired at that moment, up to 256.
    pub grants: Vec<Grant>,
    /// Money by currency. A currency in which the player has none is left out.
    pub balances: BTreeMap<Currency, Money>,
    /// What the player has chosen in each crate, such as the trims to wear.
    pub choices: BTreeMap<CrateId, BTreeMap<String, String>>,
    /// The player's characters, by the crate of their plugin.
    pub characters: BTreeMap<CrateId, Character>,
}

impl Account {
    pub(crate) fn load(sql: &dyn Sql, uuid: Uuid) -> Result<Option<Self>> {
        let holder = Holder::account(uuid);
        let query = "SELECT name FROM accounts WHERE uuid = ?1";
        let name = sql.one(query, params![holder.as_str()], |row| row.text(0).map(str::to_owned))?;
        let Some(name) = name else { return Ok(None) };
        Ok(Some(Self {
            uuid,
            name,
            op: holder.is_op(sql)?,
            crates: holder.crates(sql)?,
            progress: tallies::of(sql, &holder)?,
            pending: count_deliveries(sql, &holder, "waiting")?,
            commands: count_deliveries(sql, &holder, "queued")?,
            grants: grants::of(sql, &holder, time::now())?,
            balances: holder.balances(sql)?,
            choices: choices(sql, &holder)?,
            characters: Character::all_of(sql, &holder)?,
        }))
    }
}

fn count_deliveries(sql: &dyn Sql, holder: &Holder, state: &str) -> Result<u32> {
    let query =
        "SELECT COUNT(*) FROM (SELECT 1 FROM deliveries WHERE holder = ?1 AND state = ?2 LIMIT ?3) AS found";
    Ok(sql.one(query, params![holder.as_str(), state, PENDING_MAX], |row| row.count(0))?.unwrap_or(0))
}

fn choices(sql: &dyn Sql, holder: &Holder) -> Result<BTreeMap<CrateId, BTreeMap<String, String>>> {
    let mut choices = BTreeMap::<CrateId, BTreeMap<String, String>>::new();
    let query = "SELECT crate_id, name, value FROM choices WHERE uuid = ?1";
    sql.for_each(query, params![holder.as_str()], &mut |row| {
        choices.entry(row.parse(0)?).or_default().insert(row.parse(1)?, row.parse(2)?);
        Ok(())
    })?;
    Ok(choices)
}

/// The account that last logged in with this name, in any case, and has not been renamed since.
pub(crate) fn owner_of(sql: &dyn Sql, name: &str) -> Result<Option<Uuid>> {
    let name = name.to_ascii_lowercase();
    sql.one("SELECT uuid FROM accounts WHERE owned_name = ?1", params![name.as_str()], |row| row.parse(0))
}
