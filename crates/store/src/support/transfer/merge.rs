//! Joins two accounts, table by table.

use keyfall_core::{Keys, Money};

use super::TransferPlan;
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::requests::missed;
use crate::sql::{Sql, params};
use crate::support::{Obstacle, relabel, run_all};
use crate::tx::Tx;

/// The tables whose rows SQL can join by itself. `?1` is the old account and `?2` the new one.
const TABLES: &[&str] = &[
    "INSERT INTO balances (holder, kind, scope, amount) SELECT ?2, kind, scope, amount FROM balances WHERE holder = ?1
     ON CONFLICT (holder, kind, scope) DO UPDATE SET amount = balances.amount + excluded.amount",
    "DELETE FROM balances WHERE holder = ?1",
    "UPDATE unlocks SET ordinal = ordinal + (SELECT COALESCE(MAX(ordinal), 0) FROM unlocks WHERE holder = ?2)
     WHERE holder = ?1",
    "UPDATE unlocks SET holder = ?2 WHERE holder = ?1",
    "UPDATE operators SET holder = ?2 WHERE holder = ?1",
    "UPDATE deliveries SET holder = ?2 WHERE holder = ?1",
    // Both keep the mark, so that neither is paid again.
    "INSERT INTO starts (uuid, crate_id) SELECT ?2, crate_id FROM starts WHERE uuid = ?1 ON CONFLICT DO NOTHING",
    // Wins add up. Adding up openings could jump over a milestone, so of the other counts the further one stays.
    "INSERT INTO tallies (holder, crate_id, name, amount) SELECT ?2, crate_id, name, amount FROM tallies WHERE holder = ?1
     ON CONFLICT (holder, crate_id, name) DO UPDATE
     SET amount = CASE WHEN tallies.name LIKE 'won:%' THEN tallies.amount + excluded.amount
                       WHEN tallies.amount > excluded.amount THEN tallies.amount ELSE excluded.amount END",
    "DELETE FROM tallies WHERE holder = ?1",
    "INSERT INTO choices (uuid, crate_id, name, value) SELECT ?2, crate_id, name, value FROM choices WHERE uuid = ?1
     ON CONFLICT (uuid, crate_id, name) DO UPDATE SET value = excluded.value",
    "DELETE FROM choices WHERE uuid = ?1",
    "INSERT INTO votes (holder, site, at, ends_at) SELECT ?2, site, at, ends_at FROM votes WHERE holder = ?1
     ON CONFLICT (holder, site) DO UPDATE SET at = excluded.at, ends_at = excluded.ends_at WHERE excluded.at > votes.at",
    "DELETE FROM votes WHERE holder = ?1",
    "INSERT INTO whitelist (holder, at) SELECT ?2, at FROM whitelist WHERE holder = ?1 ON CONFLICT DO NOTHING",
    "DELETE FROM whitelist WHERE holder = ?1",
    // The longer ban counts. The old account keeps its own, or a transfer would let it back in.
    "INSERT INTO bans (holder, at, actor, reason, ends_at) SELECT ?2, at, actor, reason, ends_at FROM bans WHERE holder = ?1
     ON CONFLICT (holder) DO UPDATE
     SET at = excluded.at, actor = excluded.actor, reason = excluded.reason, ends_at = excluded.ends_at
     WHERE excluded.ends_at IS NULL OR excluded.ends_at > bans.ends_at",
    "DELETE FROM bad_keys WHERE uuid = ?1",
    "DELETE FROM settings WHERE name = 'told:' || ?1",
    // The player has joined before, so their ranks run on, and the first login with the new UUID restarts nothing.
    "UPDATE accounts SET last_login_at = (SELECT last_login_at FROM accounts WHERE uuid = ?1)
     WHERE uuid = ?2 AND last_login_at = 0",
];

/// A transfer that nothing stands in the way of.
pub(super) struct Merge<'a> {
    pub(super) tx: &'a Tx<'a>,
    pub(super) ledger: &'a Ledger<'a>,
    pub(super) from: &'a Holder,
    pub(super) to: &'a Holder,
}

impl Merge<'_> {
    pub(super) fn run(&self, plan: &TransferPlan) -> Result<()> {
        let Self { tx, ledger, from, to } = *self;
        ledger.transfer(from, to, Asset::Note, Reason::Transfer)?;
        self.drop_doubles()?;
        self.move_grants(plan)?;
        self.move_inventories(plan)?;
        self.readdress_orders(plan)?;
        self.move_records()?;
        self.order_cooldowns()?;
        run_all(tx.sql, TABLES, from, to)?;
        relabel::account(tx.sql, from, to)?;
        // The gifts in the history that it has inherited are no news.
        missed::mark(tx.sql, to)?;
        // The entry that explained its ban has left with the rest.
        if tx.sql.exists("SELECT 1 FROM bans WHERE holder = ?1", params![from.as_str()])? {
            ledger.credit(from, Asset::Note, Reason::Ban)?;
        }
        Ok(())
    }

    /// Nobody holds an unlock or op twice. The second is booked as a held gift is that its account has already, which
    /// a revoke knows not to take for a loss.
    fn drop_doubles(&self) -> Result<()> {
        let Self { tx, ledger, from, to } = *self;
        for (crate_id, held) in from.crates(tx.sql)? {
            let owned = to.unlocked(tx.sql, &crate_id)?;
            let mut doubles = held.unlocked.iter().filter(|reward| owned.contains(reward)).peekable();
            if doubles.peek().is_some() {
                // The history names each crate's line after its first entry.
                ledger.credit(to, Asset::Keys(&crate_id, Keys::ZERO), Reason::Transfer)?;
            }
            doubles
                .try_for_each(|reward| ledger.debit(from, Asset::Unlock(&crate_id, reward), Reason::Claim))?;
        }
        if from.is_op(tx.sql)? && to.is_op(tx.sql)? {
            ledger.debit(from, Asset::Op, Reason::Claim)?;
        }
        Ok(())
    }

    /// Where both have a cooldown, numbers the starts of the one that ends later after the other's, so that it is
    /// the one in force. The gap that it leaves keeps the audit from measuring one account's starts by the other's.
    fn order_cooldowns(&self) -> Result<()> {
        let Self { tx, from, to, .. } = *self;
        let latest_of_both = "
            WITH latest AS (
                SELECT * FROM cooldowns AS begun WHERE uuid IN (?1, ?2) AND ordinal = (
                    SELECT MAX(ordinal) FROM cooldowns WHERE uuid = begun.uuid AND plugin = begun.plugin AND name = begun.name
                )
            )
            SELECT a.plugin, a.name, a.ordinal + b.ordinal,
                   CASE WHEN a.ended < b.ended OR (a.ended = b.ended AND a.at > b.at) THEN a.uuid ELSE b.uuid END
            FROM latest AS a JOIN latest AS b ON a.plugin = b.plugin AND a.name = b.name
            WHERE a.uuid = ?1 AND b.uuid = ?2";
        let shared = tx.sql.all(latest_of_both, params![from.as_str(), to.as_str()], |row| {
            Ok((row.parse::<String>(0)?, row.parse::<String>(1)?, row.int(2)?, row.holder(3)?))
        })?;
        for (plugin, name, past_both, in_force) in shared {
            tx.sql.execute(
                "UPDATE cooldowns SET ordinal = ordinal + ?4 WHERE uuid = ?1 AND plugin = ?2 AND name = ?3",
                params![in_force.as_str(), plugin.as_str(), name.as_str(), past_both],
            )?;
        }
        Ok(())
    }
}

/// A balance that the two cannot have together.
pub(super) fn overflow(sql: &dyn Sql, from: &Holder, to: &Holder) -> Result<Option<Obstacle>> {
    sql.one(
        "SELECT scope FROM balances WHERE holder IN (?1, ?2) GROUP BY kind, scope
         HAVING SUM(amount) > CASE kind WHEN 'key' THEN ?3 ELSE ?4 END LIMIT 1",
        params![from.as_str(), to.as_str(), Keys::MAX.get(), Money::MAX.hundredths().cast_signed()],
        |row| Ok(Obstacle::TooMuch(row.parse(0)?)),
    )
}
