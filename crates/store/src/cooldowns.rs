//! When a player last did what a plugin allows only once, or only now and then.

use std::collections::BTreeMap;
use std::time::Duration;

use keyfall_core::CrateId;
use uuid::Uuid;

use crate::error::{Result, check_text};
use crate::holder::Holder;
use crate::records::NAME_CHARS_MAX;
use crate::request::Apply;
use crate::requests::check_list;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Request, time};

/// One player's cooldown, as its latest start left it. Every start keeps its row, for the audit.
pub(crate) struct Cooldown<'a> {
    account: &'a Holder,
    plugin: &'a str,
    name: &'a str,
    starts: i64,
    /// `None` if it never began, or has been ended.
    pub(crate) since: Option<i64>,
}

impl<'a> Cooldown<'a> {
    pub(crate) fn load(sql: &dyn Sql, account: &'a Holder, plugin: &'a str, name: &'a str) -> Result<Self> {
        check_text("the name of a cooldown", name, 1..=NAME_CHARS_MAX)?;
        let latest = sql.one(
            "SELECT ordinal, at, ended FROM cooldowns WHERE uuid = ?1 AND plugin = ?2 AND name = ?3
             ORDER BY ordinal DESC LIMIT 1",
            params![account.as_str(), plugin, name],
            |row| Ok((row.int(0)?, (row.int(2)? == 0).then_some(row.int(1)?))),
        )?;
        let (starts, since) = latest.unwrap_or_default();
        Ok(Self { account, plugin, name, starts, since })
    }

    /// `length` is what had to have passed since the last start; `None` if there could be none.
    pub(crate) fn start(
        &self,
        tx: &Tx<'_>,
        length: Option<Duration>,
        resets_with: Option<&CrateId>,
    ) -> Result<()> {
        let Self { account, plugin, name, starts, .. } = *self;
        let (length, crate_id) = (length.map(time::millis), resets_with.map(CrateId::as_str));
        tx.sql.execute(
            "INSERT INTO cooldowns (request_id, uuid, plugin, name, ordinal, at, length, ended, crate_id)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 0, ?8)",
            params![tx.request_id, account.as_str(), plugin, name, starts + 1, tx.now, length, crate_id],
        )?;
        Ok(())
    }

    pub(crate) fn end(&self, sql: &dyn Sql) -> Result<()> {
        sql.execute(
            "UPDATE cooldowns SET ended = 1 WHERE uuid = ?1 AND plugin = ?2 AND name = ?3 AND ordinal = ?4",
            params![self.account.as_str(), self.plugin, self.name, self.starts],
        )?;
        Ok(())
    }
}

/// Reads when each of some cooldowns last began for a player, in milliseconds since 1970. One is left out if it
/// never has, or if it has been ended.
#[derive(Clone, Debug)]
pub struct ListCooldowns {
    /// The plugin that started them.
    pub plugin: String,
    /// Whose.
    pub player: Uuid,
    /// The names that were given to [`cooldown`](crate::Transaction::cooldown) or [`once`](crate::Transaction::once).
    pub names: Vec<String>,
}

impl Request for ListCooldowns {
    type Outcome = BTreeMap<String, i64>;
}

impl Apply<BTreeMap<String, i64>> for ListCooldowns {
    const KIND: &'static str = "list-cooldowns";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<BTreeMap<String, i64>> {
        check_list("cooldowns", &self.names)?;
        let (account, mut begun) = (Holder::account(self.player), BTreeMap::new());
        for name in &self.names {
            if let Some(since) = Cooldown::load(tx.sql, &account, &self.plugin, name)?.since {
                begun.insert(name.clone(), since);
            }
        }
        Ok(begun)
    }
}
