//! An admin changes, lists or enforces the whitelist. All servers share the list, and each has its own switch.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Actor, Page, PlayerId, Request, page};

/// Puts a player, who need not be known, on the whitelist or takes them off. It answers whether that changed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChangeWhitelist {
    /// Who.
    pub player: PlayerId,
    /// Whether they are to be on it.
    pub listed: bool,
    /// Who asked.
    pub actor: Actor,
}

impl Request for ChangeWhitelist {
    type Outcome = bool;
}

impl Apply<bool> for ChangeWhitelist {
    const KIND: &'static str = "whitelist";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        let ledger = Ledger::new(tx, &self.actor);
        if self.listed {
            let holder = tx.enrol(&self.player)?;
            if add(tx, &holder)? {
                return ledger.credit(&holder, Asset::Note, Reason::Whitelist).map(|()| true);
            }
        } else {
            for holder in tx.namesakes(&self.player)? {
                if remove(tx.sql, &holder)? {
                    return ledger.credit(&holder, Asset::Note, Reason::Unwhitelist).map(|()| true);
                }
            }
        }
        Ok(false)
    }
}

/// Lists the names on the whitelist, in the order that they were added.
#[derive(Clone, Debug)]
pub struct ListWhitelist {
    /// Which page, from 0.
    pub page: u32,
}

impl Request for ListWhitelist {
    type Outcome = Page<String>;
}

impl Apply<Page<String>> for ListWhitelist {
    const KIND: &'static str = "list-whitelist";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Page<String>> {
        let query = "SELECT holder FROM whitelist ORDER BY at, holder LIMIT ?1 OFFSET ?2";
        let bounds = params![u32::from(page::FETCH), page::offset(self.page)];
        tx.sql.all(query, bounds, |row| row.holder(0)?.display_name(tx.sql)).map(Page::of)
    }
}

/// Turns the whitelist on or off for this server. It answers whether that changed anything.
#[derive(Clone, Debug)]
pub struct SetWhitelist {
    /// Whether only listed players and operators may join.
    pub enforced: bool,
}

impl Request for SetWhitelist {
    type Outcome = bool;
}

impl Apply<bool> for SetWhitelist {
    const KIND: &'static str = "set-whitelist";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        let statement = if self.enforced {
            "INSERT INTO settings (name, value) VALUES ('whitelist:' || ?1, 'on') ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM settings WHERE name = 'whitelist:' || ?1"
        };
        Ok(tx.sql.execute(statement, params![tx.server_id])? == 1)
    }
}

pub(super) fn is_enforced(tx: &Tx<'_>) -> Result<bool> {
    tx.sql.exists("SELECT 1 FROM settings WHERE name = 'whitelist:' || ?1", params![tx.server_id])
}

/// Gives a name's place on the list to the account.
pub(super) fn claim(tx: &Tx<'_>, name: &Holder, account: &Holder) -> Result<()> {
    if remove(tx.sql, name)? {
        add(tx, account)?;
    }
    Ok(())
}

fn add(tx: &Tx<'_>, holder: &Holder) -> Result<bool> {
    let statement = "INSERT INTO whitelist (holder, at) VALUES (?1, ?2) ON CONFLICT DO NOTHING";
    Ok(tx.sql.execute(statement, params![holder.as_str(), tx.now])? == 1)
}

fn remove(sql: &dyn Sql, holder: &Holder) -> Result<bool> {
    Ok(sql.execute("DELETE FROM whitelist WHERE holder = ?1", params![holder.as_str()])? == 1)
}
