//! The tables that a transfer carries, and the copying of their rows.

use super::TransferStep;
use crate::StoreError;
use crate::error::Result;
use crate::sql::{Row, Sql};

const ROWS_PER_REPORT: u64 = 1000;

/// What a back end needs to be either end of a transfer. Both have the same columns, in the same order.
pub(crate) trait End: Sql {
    /// Adds every row that `rows` passes to its argument.
    fn fill(&self, table: &'static str, rows: &mut Rows<'_>) -> Result<()>;

    /// The last id that each table has handed out, which may be that of a row that is gone.
    fn counters(&self) -> Result<Vec<(String, i64)>>;

    fn set_counter(&self, table: &str, last: i64) -> Result<()>;
}

pub(crate) type Rows<'a> = dyn FnMut(&mut dyn FnMut(&Row<'_>) -> Result<()>) -> Result<()> + 'a;

#[derive(Clone, Copy)]
pub(super) struct Table {
    pub(super) name: &'static str,
    select: &'static str,
    count: &'static str,
    clear: &'static str,
}

macro_rules! tables {
    ($($name:literal),* $(,)?) => {
        &[$(Table {
            name: $name,
            select: concat!("SELECT * FROM ", $name),
            count: concat!("SELECT COUNT(*) FROM ", $name),
            clear: concat!("DELETE FROM ", $name),
        }),*]
    };
}

/// Every table but `migrations`, each after those that it refers to.
pub(super) const TABLES: &[Table] = tables![
    "settings",
    "servers",
    "crates",
    "accounts",
    "starts",
    "balances",
    "unlocks",
    "operators",
    "ledger",
    "requests",
    "inventories",
    "batches",
    "deliveries",
    "refs",
    "imports",
    "bad_keys",
    "inherited",
    "votes",
    "grants",
    "bans",
    "whitelist",
    "choices",
    "tallies",
    "transactions",
    "cooldowns",
    "records",
    "offers",
    "orders",
    "chargebacks",
    "polls",
    "tokens",
    "odds_revisions",
];

/// What only older schemas have, and their backups need.
pub(super) const RETIRED: &[Table] = tables!["lootings", "characters"];

/// What a server writes just by starting.
const HOUSEKEEPING: [&str; 5] = ["settings", "servers", "crates", "polls", "odds_revisions"];

/// Clears a database in which a server has only been started. Says whether it is now empty.
pub(super) fn make_room(sql: &dyn Sql) -> Result<bool> {
    for table in TABLES {
        if HOUSEKEEPING.contains(&table.name) {
            sql.execute(table.clear, &[])?;
        } else if table.rows(sql)? > 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Copies every row and counter, and counts the rows.
pub(super) fn copy(
    from: &dyn End,
    to: &dyn End,
    tables: &[Table],
    progress: &mut dyn FnMut(TransferStep),
) -> Result<u64> {
    let counts = tables.iter().map(|table| table.rows(from)).collect::<Result<Vec<_>>>()?;
    let (mut done, total) = (0, counts.iter().sum());
    for (table, count) in tables.iter().zip(counts) {
        let mut report = |done| progress(TransferStep::Copying { table: table.name, done, total });
        report(done);
        to.fill(table.name, &mut |add| {
            from.for_each(table.select, &[], &mut |row| {
                done += 1;
                if done % ROWS_PER_REPORT == 0 || done == total {
                    report(done);
                }
                add(row)
            })
        })?;
        let copied = table.rows(to)?;
        if copied != count {
            return Err(StoreError::Failed(format!(
                "{} has {count} rows, but its copy has {copied}",
                table.name
            )));
        }
    }
    for (name, last) in from.counters()? {
        if tables.iter().any(|table| table.name == name) {
            to.set_counter(&name, last)?;
        }
    }
    Ok(total)
}

impl Table {
    fn rows(&self, sql: &dyn Sql) -> Result<u64> {
        sql.number(self.count, &[]).map(i64::unsigned_abs)
    }
}
