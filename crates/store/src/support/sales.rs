//! Where keys came from and where they went, by crate and day.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use keyfall_core::CrateId;

use crate::sql::{Sql, params};
use crate::{Reader, StoreError, time};

/// Every time zone's days begin on a quarter of an hour, so the database can add up by those without knowing the zone.
pub(super) const QUARTER_HOUR: i64 = time::HOUR / 4;

/// Every entry that makes or ends a key, whether that is on an account or an item. Key items count as their batch
/// counts them, so a copy is none, and one that is lost is still unspent, since it can be reissued.
const FLOWS: &str = "
    SELECT scope, quarter, flow, CAST(SUM(change) AS BIGINT)
    FROM (
        SELECT scope, at / ?1 AS quarter, CASE WHEN target IS NULL THEN -amount ELSE amount END AS change,
               CASE WHEN reason IN ('open', 'cost') THEN 'opened'
                    WHEN reason = 'revoke' THEN 'revoked'
                    WHEN target IS NULL OR reason = 'reissue' THEN 'removed'
                    WHEN reason = 'vote' THEN 'voted'
                    WHEN reason IN ('duplicate', 'milestone', 'refund') THEN 'refunded'
                    WHEN reason = 'give' AND (actor = 'store' OR (actor IN ('rcon', 'token', 'console') AND reference IS NOT NULL))
                         AND NOT EXISTS (SELECT 1 FROM refs WHERE refs.id = reference AND arguments LIKE 'give-all %')
                        THEN 'bought'
                    WHEN reason = 'prize' OR plugin IS NOT NULL THEN 'won'
                    ELSE 'given' END AS flow
        FROM ledger
        WHERE id > ?2 AND id <= ?3 AND amount > 0 AND reason <> 'deposit' AND (
            kind = 'allowance'
            OR (kind = 'key' AND (LENGTH(source) IS NULL OR LENGTH(target) IS NULL))
            OR (kind = 'key-item' AND (reason IN ('give', 'vote', 'prize', 'import', 'reissue', 'open', 'cost') OR plugin IS NOT NULL))
        )
    ) AS entries
    GROUP BY scope, quarter, flow";

/// One crate's keys over some time. `unspent` is what there was before, plus the first five, less the next three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyFlow {
    /// Given by a store, or with a ref over RCON, the API or the console. A give to everyone is no purchase.
    pub bought: i64,
    /// Paid for votes.
    pub voted: i64,
    /// Paid by a crate's reward, or by a plugin, as from a loot chest.
    pub won: i64,
    /// Paid back for duplicates.
    pub refunded: i64,
    /// Start keys, imports and every other give.
    pub given: i64,
    /// Taken back by revokes, less what those gave back.
    pub revoked: i64,
    /// Taken, reset, erased, voided or paid to a plugin, less what was reissued.
    pub removed: i64,
    /// Spent on openings.
    pub opened: i64,
    /// What all players together could still open at the end.
    pub unspent: i64,
}

impl KeyFlow {
    /// Each figure under its name, in the order of a report's columns.
    pub fn columns(&self) -> [(&'static str, i64); 9] {
        [
            ("bought", self.bought),
            ("voted", self.voted),
            ("won", self.won),
            ("refunded", self.refunded),
            ("given", self.given),
            ("revoked", self.revoked),
            ("removed", self.removed),
            ("opened", self.opened),
            ("unspent", self.unspent),
        ]
    }

    /// `change` is what it does to the keys that are unspent.
    fn add(&mut self, flow: &str, change: i64) {
        self.unspent += change;
        match flow {
            "bought" => self.bought += change,
            "voted" => self.voted += change,
            "won" => self.won += change,
            "refunded" => self.refunded += change,
            "revoked" => self.revoked -= change,
            "removed" => self.removed -= change,
            "opened" => self.opened -= change,
            _ => self.given += change,
        }
    }
}

impl AddAssign for KeyFlow {
    fn add_assign(&mut self, other: Self) {
        self.bought += other.bought;
        self.voted += other.voted;
        self.won += other.won;
        self.refunded += other.refunded;
        self.given += other.given;
        self.revoked += other.revoked;
        self.removed += other.removed;
        self.opened += other.opened;
        self.unspent += other.unspent;
    }
}

/// One crate on one day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SalesDay {
    /// Which day.
    pub day: Date,
    /// Which crate.
    pub crate_id: CrateId,
    /// What happened to its keys.
    pub keys: KeyFlow,
}

/// The sales report.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sales {
    /// The days on which a crate's keys changed, oldest first, and then by crate.
    pub days: Vec<SalesDay>,
    /// The same days together, for every crate that ever had a key.
    pub totals: BTreeMap<CrateId, KeyFlow>,
}

/// What happened to each crate's keys on each day. `unspent` is only that day's change.
pub(super) type Flows = BTreeMap<(Date, CrateId), KeyFlow>;

impl Sales {
    pub(super) fn of(flows: &Flows, since: Option<Date>) -> Self {
        let mut sales = Self::default();
        for (&(day, ref crate_id), &flow) in flows {
            let total = sales.totals.entry(crate_id.clone()).or_default();
            if since.is_some_and(|since| day < since) {
                total.unspent += flow.unspent;
                continue;
            }
            *total += flow;
            let keys = KeyFlow { unspent: total.unspent, ..flow };
            sales.days.push(SalesDay { day, crate_id: crate_id.clone(), keys });
        }
        sales
    }
}

pub(super) fn day_of(zone: &TimeZone, quarter_hour: i64) -> Date {
    zone.to_datetime(time::timestamp(quarter_hour * QUARTER_HOUR)).date()
}

/// Adds up the entries that follow `after`, as far as `up_to`.
pub(super) fn read_flows(
    sql: &dyn Sql,
    zone: &TimeZone,
    after: i64,
    up_to: i64,
) -> Result<Flows, StoreError> {
    let mut flows = Flows::new();
    sql.for_each(FLOWS, params![QUARTER_HOUR, after, up_to], &mut |row| {
        flows.entry((day_of(zone, row.int(1)?), row.parse(0)?)).or_default().add(row.text(2)?, row.int(3)?);
        Ok(())
    })?;
    Ok(flows)
}

impl Reader {
    /// Adds up the ledger, in one reading, for the days of `zone` from `since` on.
    #[doc(hidden)]
    pub fn sales(&self, zone: &TimeZone, since: Option<Date>) -> Result<Sales, StoreError> {
        let flows = self.sql.snapshot(|sql| read_flows(sql, zone, 0, i64::MAX))?;
        Ok(Sales::of(&flows, since))
    }
}
