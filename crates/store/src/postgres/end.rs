//! PostgreSQL as one end of a transfer.

use std::mem;
use std::pin::pin;

use bytes::Bytes;
use futures_util::SinkExt;

use super::seat::{self, LIVE};
use super::values::escape;
use super::{Address, Postgres};
use crate::error::Result;
use crate::sql::{Row, Sql, Value, params};
use crate::transfer::{End, Rows};
use crate::{OpenError, StoreError};

const BYTES_PER_COPY: usize = 1 << 20;

impl Postgres {
    /// Keeps every store out, and starts to read. Older tables are migrated in a transaction that is never committed.
    pub(crate) fn open_source(address: &Address) -> Result<Self, OpenError> {
        let (db, version) = Self::inspect(address)?;
        db.keep_stores_out()?;
        let begun = if version == super::schema::VERSION {
            db.begin_read()
        } else {
            db.migrate(db.begin_migrating()?)
        };
        begun.map_err(OpenError::at(address))?;
        Ok(db)
    }

    /// Keeps every store out, and starts the transaction that creates the tables if there are none.
    pub(crate) fn open_destination(address: &Address) -> Result<Self, OpenError> {
        let db = Self::open_alone(address)?;
        db.begin_filling().map(|()| db)
    }

    /// Keeps every store out for as long as the connection lives.
    pub(crate) fn open_alone(address: &Address) -> Result<Self, OpenError> {
        let db = Self::reader(address).map_err(OpenError::at(address))?;
        db.keep_stores_out().map(|()| db)
    }

    /// Starts a transaction in which the tables are up to date, and can be filled in any order.
    pub(crate) fn begin_filling(&self) -> Result<(), OpenError> {
        let failed = OpenError::at(&self.address);
        seat::make_durable(&self.link()).map_err(failed)?;
        self.migrate(self.begin_migrating()?).map_err(failed)?;
        self.link().batch("SET CONSTRAINTS ALL DEFERRED").map_err(failed)
    }

    /// Restarting the counters also makes later changes to them part of the transaction.
    pub(crate) fn clear<'a>(&self, tables: impl Iterator<Item = &'a str>) -> Result<()> {
        self.link().batch(&format!("TRUNCATE {} RESTART IDENTITY", tables.collect::<Vec<_>>().join(", ")))
    }

    /// It waits a moment, since the connection of a store that has just closed may still be there.
    fn keep_stores_out(&self) -> Result<(), OpenError> {
        let locked =
            self.link().batch(&format!("SET LOCAL lock_timeout = '1s'; SELECT pg_advisory_lock({LIVE})"));
        locked.map_err(|error| OpenError::busy_or(error, &self.address))
    }

    fn copy_in(&self, table: &str, lines: String) -> Result<()> {
        let link = self.link();
        link.wait(async {
            let mut sink = pin!(link.client.copy_in(&format!("COPY {table} FROM STDIN")).await?);
            sink.send(Bytes::from(lines)).await?;
            sink.finish().await.map(drop)
        })
    }
}

impl End for Postgres {
    fn fill(&self, table: &'static str, rows: &mut Rows<'_>) -> Result<()> {
        let mut lines = String::new();
        rows(&mut |row| {
            write_line(&mut lines, row);
            if lines.len() < BYTES_PER_COPY { Ok(()) } else { self.copy_in(table, mem::take(&mut lines)) }
        })?;
        self.copy_in(table, lines)?;
        // The audit comes next, and is planned badly without figures.
        self.link().batch(&format!("ANALYZE {table}"))
    }

    fn counters(&self) -> Result<Vec<(String, i64)>> {
        let query = "SELECT left(sequencename, -length('_id_seq')), last_value FROM pg_sequences
                     WHERE schemaname = current_schema() AND last_value IS NOT NULL";
        <dyn Sql>::all(self, query, &[], |row| Ok((row.parse(0)?, row.int(1)?)))
    }

    fn set_counter(&self, table: &str, last: i64) -> Result<()> {
        let set = "SELECT setval(pg_get_serial_sequence(?1, 'id'), GREATEST(?2, 1)) IS NOT NULL";
        let is_set = self.link().holds(set, params![table, last])?;
        is_set.then_some(()).ok_or_else(|| StoreError::Damaged(format!("{table} does not count its ids")))
    }
}

/// One row in the text format of `COPY`.
fn write_line(lines: &mut String, row: &Row<'_>) {
    for (column, value) in row.0.iter().enumerate() {
        lines.push_str(if column == 0 { "" } else { "\t" });
        match value {
            Value::Null | Value::NoNumber => lines.push_str("\\N"),
            Value::Int(number) => lines.push_str(&number.to_string()),
            Value::Text(text) => escape(text).chars().for_each(|letter| match letter {
                '\\' => lines.push_str("\\\\"),
                '\t' => lines.push_str("\\t"),
                '\n' => lines.push_str("\\n"),
                '\r' => lines.push_str("\\r"),
                _ => lines.push(letter),
            }),
        }
    }
    lines.push('\n');
}
