//! One player, or a whole season, starts again.

use keyfall_core::CrateId;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::holder::Holder;
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Actor, PlayerId, Request};

/// Removes unlocks, choices, what rules have counted, and account keys, held ones included.
/// It also resets what plugins have [tied to a crate](crate::Transaction::resets_with), and answers `None` for an
/// unknown player.
///
/// Money belongs to no crate, so it goes only with the keys of all crates. Key items and grants are untouched.
/// A reset of everyone returns no accounts: follow it with a [`Refresh`](crate::Refresh).
#[derive(Clone, Debug)]
pub struct Reset {
    /// Who; `None` for everyone.
    pub player: Option<PlayerId>,
    /// In which crate; `None` for all of them.
    pub crate_id: Option<CrateId>,
    /// Whether keys and money stay. If they go, start keys are paid again at the next login.
    pub keep_keys: bool,
    /// Whether only to count.
    pub preview: bool,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`Reset`] removed, or would remove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResetTotals {
    /// The accounts and held names that lose something.
    pub accounts: u64,
    /// The keys removed.
    pub keys: u64,
    /// The unlocks removed.
    pub unlocks: u64,
    /// The balances of money emptied, one for each holder and currency.
    pub wallets: u64,
}

/// The statements of a reset, in which `?1` is the holder and `?2` the crate, or NULL for all.
struct Statements {
    totals: &'static str,
    book_unlocks: &'static str,
    delete_unlocks: &'static str,
    delete_choices: &'static str,
    book_limits: &'static str,
    delete_tallies: &'static str,
    /// The version goes on, so that nothing decided before the reset can pass for current after it.
    empty_records: &'static str,
    end_cooldowns: &'static str,
    /// For the start keys of those who have no keys left, and so get no other entry. The audit needs one.
    book_starts: &'static str,
    book_balances: &'static str,
    delete_balances: &'static str,
    delete_starts: &'static str,
}

/// There are two sets, because one condition that served both cases could not use an index for one player.
macro_rules! statements {
    (@unlocks $who:literal) => {
        concat!(" FROM unlocks WHERE ", $who, " AND crate_id = COALESCE(?2, crate_id)")
    };
    (@balances $who:literal) => {
        concat!(" FROM balances WHERE ", $who, " AND (?2 IS NULL OR (kind = 'key' AND scope = ?2))")
    };
    (@book) => {
        "INSERT INTO ledger (at, server_id, request_id, actor, actor_name, reason, kind, scope, reward, source, amount)
         SELECT ?3, ?4, ?5, ?6, ?7, 'reset', "
    };
    ($who:literal, $account:literal) => {
        Statements {
            totals: concat!(
                "SELECT COUNT(DISTINCT holder), CAST(COALESCE(SUM(keys), 0) AS BIGINT), COUNT(reward),
                        CAST(COALESCE(SUM(wallets), 0) AS BIGINT)
                 FROM (SELECT holder, 0 AS keys, reward, 0 AS wallets", statements!(@unlocks $who),
                " UNION ALL SELECT holder, CASE kind WHEN 'key' THEN amount ELSE 0 END, NULL,
                                   CASE kind WHEN 'money' THEN 1 ELSE 0 END",
                statements!(@balances $who), " AND ?3 = 0) AS lost"
            ),
            book_unlocks: concat!(
                statements!(@book), "'unlock', crate_id, reward, holder, 1", statements!(@unlocks $who)
            ),
            delete_unlocks: concat!("DELETE", statements!(@unlocks $who)),
            delete_choices: concat!("DELETE FROM choices WHERE ", $account, " AND crate_id = COALESCE(?2, crate_id)"),
            book_limits: concat!(
                statements!(@book), "'note', crate_id, SUBSTR(name, 5), 'limit:' || holder, 0 FROM tallies WHERE ", $who,
                " AND crate_id = COALESCE(?2, crate_id) AND name LIKE 'won:%'"
            ),
            delete_tallies: concat!("DELETE FROM tallies WHERE ", $who, " AND crate_id = COALESCE(?2, crate_id)"),
            empty_records: concat!(
                "UPDATE records SET value = '', version = version + 1 WHERE ", $who, " AND crate_id = COALESCE(?2, crate_id)"
            ),
            end_cooldowns: concat!(
                "UPDATE cooldowns SET ended = 1 WHERE ", $account, " AND crate_id = COALESCE(?2, crate_id) AND ended = 0"
            ),
            book_starts: concat!(
                statements!(@book), "'note', crate_id, NULL, uuid, 0 FROM starts WHERE ", $account,
                " AND crate_id = COALESCE(?2, crate_id)
                  AND NOT EXISTS (SELECT 1 FROM balances WHERE holder = uuid AND kind = 'key' AND scope = crate_id)
                  AND EXISTS (SELECT 1 FROM ledger WHERE target = uuid AND reason = 'start' AND scope = crate_id)"
            ),
            book_balances: concat!(statements!(@book), "kind, scope, NULL, holder, amount", statements!(@balances $who)),
            delete_balances: concat!("DELETE", statements!(@balances $who)),
            delete_starts: concat!("DELETE FROM starts WHERE ", $account, " AND crate_id = COALESCE(?2, crate_id)"),
        }
    };
}

const ONE_PLAYER: Statements = statements!("holder = ?1", "uuid = ?1");
const EVERYONE: Statements = statements!("?1 IS NULL", "?1 IS NULL");

impl Request for Reset {
    type Outcome = Option<ResetTotals>;
}

impl Apply<Option<ResetTotals>> for Reset {
    const KIND: &'static str = "reset";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<ResetTotals>> {
        let holder = self.player.as_ref().map(|player| tx.player(player)).transpose()?;
        let statements = match &holder {
            Some(holder) if holder.is_unknown(tx.sql)? => return Ok(None),
            Some(_) => ONE_PLAYER,
            None if self.preview => EVERYONE,
            None => tx.lock_everything().map(|()| EVERYONE)?,
        };
        let (holder, crate_id) =
            (holder.as_ref().map(Holder::as_str), self.crate_id.as_ref().map(CrateId::as_str));
        let totals =
            tx.sql.one(statements.totals, params![holder, crate_id, u32::from(self.keep_keys)], |row| {
                let total = |column| row.int(column).map(i64::unsigned_abs);
                Ok(ResetTotals {
                    accounts: total(0)?,
                    keys: total(1)?,
                    unlocks: total(2)?,
                    wallets: total(3)?,
                })
            })?;
        if self.preview {
            return Ok(totals);
        }

        let (actor, actor_name) = self.actor.columns();
        let scope = params![holder, crate_id];
        let entry =
            params![holder, crate_id, tx.now, tx.server_id, tx.request_id, &*actor, actor_name.as_deref()];
        tx.sql.execute(statements.book_unlocks, entry)?;
        tx.sql.execute(statements.delete_unlocks, scope)?;
        tx.sql.execute(statements.delete_choices, scope)?;
        tx.sql.execute(statements.book_limits, entry)?;
        tx.sql.execute(statements.delete_tallies, scope)?;
        tx.sql.execute(statements.empty_records, scope)?;
        tx.sql.execute(statements.end_cooldowns, scope)?;
        if !self.keep_keys {
            tx.sql.execute(statements.book_starts, entry)?;
            tx.sql.execute(statements.book_balances, entry)?;
            tx.sql.execute(statements.delete_balances, scope)?;
            tx.sql.execute(statements.delete_starts, scope)?;
        }
        Ok(totals)
    }
}
