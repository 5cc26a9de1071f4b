//! What a player was given while no hub could tell them.
//!
//! Each account has a mark: the last ledger entry that its player has heard of. A login reports the gifts after it
//! and moves it in the same transaction, so only one hub ever reports a gift.

use keyfall_core::Keys;
use uuid::Uuid;

use crate::error::Result;
use crate::holder::Holder;
use crate::request::Apply;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Gift, Granted, Request, history};

/// The gifts to `?1` after the entry `?2` and the time `?3`, less those that a chargeback has taken back.
macro_rules! gifts {
    () => {
        " FROM ledger WHERE target = ?1 AND id > ?2 AND at > ?3 AND reason = 'give'
          AND NOT EXISTS (SELECT 1 FROM refs WHERE refs.id = ledger.reference AND revoked_at IS NOT NULL) "
    };
}

/// An online player has been told of a gift, so their next login is to keep quiet about it.
#[derive(Clone, Copy, Debug)]
pub struct MarkTold {
    /// Who.
    pub player: Uuid,
}

impl Request for MarkTold {
    type Outcome = ();
}

impl Apply<()> for MarkTold {
    const KIND: &'static str = "mark-told";
    const REMEMBERED: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        mark(tx.sql, &tx.lock(Holder::account(self.player))?)
    }
}

fn mark_name(account: &Holder) -> String {
    format!("told:{}", account.as_str())
}

/// Moves a locked account's mark past everything that it has been given.
pub(crate) fn mark(sql: &dyn Sql, account: &Holder) -> Result<()> {
    let newest =
        sql.number("SELECT COALESCE(MAX(id), 0) FROM ledger WHERE target = ?1", params![account.as_str()])?;
    sql.send(
        "INSERT INTO settings (name, value) VALUES (?1, ?2)
         ON CONFLICT (name) DO UPDATE SET value = ?2 WHERE settings.value <> ?2",
        params![mark_name(account).as_str(), newest.to_string().as_str()],
    )
}

/// The keys and groups that an account was given after its mark. Ask before its login is recorded.
pub(super) fn by_account(tx: &Tx<'_>, account: &Holder) -> Result<Vec<Gift>> {
    let (holder, name) = (account.as_str(), mark_name(account));
    let mark = tx
        .sql
        .one("SELECT value FROM settings WHERE name = ?1", params![name.as_str()], |row| row.parse(0))?;
    let (entry, since): (i64, i64) = match mark {
        Some(entry) => (entry, 0),
        // An account from before there were marks has only its last login to go by.
        None => {
            let last_login = "SELECT COALESCE(MAX(last_login_at), 0) FROM accounts WHERE uuid = ?1";
            (0, tx.sql.number(last_login, params![holder])?)
        }
    };
    let keys = concat!(
        "SELECT scope, CAST(SUM(amount) AS BIGINT)",
        gifts!(),
        "AND kind = 'key' GROUP BY scope ORDER BY scope"
    );
    let mut gifts = tx.sql.all(keys, params![holder, entry, since], |row| {
        let amount = u32::try_from(row.int(1)?).ok().and_then(Keys::new).unwrap_or(Keys::MAX);
        Ok(Gift::Keys { crate_id: row.parse(0)?, amount })
    })?;
    gifts.extend(groups(tx, account, entry, since)?);
    Ok(gifts)
}

/// The groups that wait under a name. Ask before they are claimed.
pub(super) fn by_name(tx: &Tx<'_>, name: &Holder) -> Result<Vec<Gift>> {
    groups(tx, name, history::last_inherited(tx.sql, name)?, 0)
}

/// Those that have run out or been taken away again are left out.
fn groups(tx: &Tx<'_>, holder: &Holder, entry: i64, since: i64) -> Result<Vec<Gift>> {
    let query = concat!(
        "SELECT DISTINCT subject",
        gifts!(),
        "AND EXISTS (SELECT 1 FROM grants WHERE grants.entry = ledger.id
                     AND (ends_at IS NULL OR ends_at > ?4 OR starts_at = ?5)) ORDER BY subject"
    );
    let bounds = params![holder.as_str(), entry, since, tx.now, crate::grants::NOT_STARTED];
    let granted = tx.sql.all(query, bounds, |row| Granted::read(row, 0))?;
    let groups = granted.into_iter().filter(|what| matches!(what, Granted::Group(_)));
    Ok(groups.map(|what| Gift::Grant { what, duration: None }).collect())
}
