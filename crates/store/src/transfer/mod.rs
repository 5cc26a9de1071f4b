//! Moves the books from one database to another, whichever back end each has.

mod tables;

use std::path::Path;

pub(crate) use tables::{End, Rows};
use tables::{RETIRED, TABLES};

use crate::database::BackEnd;
use crate::postgres::Postgres;
use crate::sql::Sql;
use crate::sqlite::{self, Sqlite};
use crate::{Audit, Database, OpenError, StoreError, audit};

/// How far a [`transfer`] has got. The steps come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferStep {
    /// The source is being audited.
    AuditingSource,
    /// Rows are being copied. This is told at the start of each table, and after every 1,000 rows.
    Copying {
        /// Which table they are from.
        table: &'static str,
        /// The rows of all tables that have been copied.
        done: u64,
        /// The rows of all tables.
        total: u64,
    },
    /// The copy is being audited.
    AuditingCopy,
}

/// What a [`transfer`] carried.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transferred {
    /// The rows of all tables. Each table has as many at both ends.
    pub rows: u64,
    /// The audit of the source. Problems do not stop a transfer: they are carried over as they are.
    pub source: Audit,
    /// The audit of the copy, which has as many accounts, entries and problems.
    pub copy: Audit,
}

/// Why a [`transfer`] did not happen. The source is never changed, and the destination has none of its rows.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TransferError {
    /// One end could not be opened, or is [in use](OpenError::InUse).
    #[error(transparent)]
    Open(#[from] OpenError),
    /// Both ends are one database.
    #[error("the books are in {0} already")]
    Same(Database),
    /// The destination has books of its own.
    #[error("{0} is not empty, and books are never merged; name a new database")]
    NotEmpty(Database),
    /// The copy failed, or differs from the source.
    #[error("the books were not moved: {0}")]
    Storage(#[from] StoreError),
}

/// Copies everything into a database that is new or has no books yet, in one transaction and bounded memory.
///
/// No server may be running on either, and none can start until this returns.
pub fn transfer(
    from: &Database,
    to: &Database,
    mut progress: impl FnMut(TransferStep),
) -> Result<Transferred, TransferError> {
    if from == to {
        return Err(TransferError::Same(to.clone()));
    }
    let source: Box<dyn End> = match &from.0 {
        BackEnd::Sqlite(path) => Box::new(Sqlite::open_source(path)?),
        BackEnd::Postgres(address) => Box::new(Postgres::open_source(address)?),
    };
    // An error drops the destination's connection, which rolls its transaction back.
    let destination: Box<dyn End> = match &to.0 {
        BackEnd::Sqlite(path) => Box::new(Sqlite::open_destination(path, sqlite::VERSION)?),
        BackEnd::Postgres(address) => Box::new(Postgres::open_destination(address)?),
    };
    if !tables::make_room(&*destination)? {
        return Err(TransferError::NotEmpty(to.clone()));
    }
    Ok(carry(&*source, &*destination, &mut progress)?)
}

/// Fills an empty destination, and commits it if it adds up as the source does.
fn carry(
    source: &dyn End,
    destination: &dyn End,
    progress: &mut dyn FnMut(TransferStep),
) -> Result<Transferred, StoreError> {
    progress(TransferStep::AuditingSource);
    let before = audit::run(source)?;
    let rows = tables::copy(source, destination, TABLES, progress)?;
    progress(TransferStep::AuditingCopy);
    let after = audit::run(destination)?;
    let totals = |audit: &Audit| (audit.accounts, audit.entries, audit.problems.len(), audit.unlisted);
    if totals(&before) != totals(&after) {
        return Err(StoreError::Failed("the audit of the copy differs from that of the source".into()));
    }
    destination.commit()?;
    Ok(Transferred { rows, source: before, copy: after })
}

/// Replaces all that a destination holds, in its one transaction.
pub(crate) fn overwrite(source: &dyn End, destination: &Postgres) -> Result<(), StoreError> {
    destination.clear(TABLES.iter().map(|table| table.name))?;
    carry(source, destination, &mut |_| ()).map(drop)
}

/// Copies one snapshot of a database that may be in use into an empty SQLite file, keeping its version of the schema.
pub(crate) fn copy_to_file(source: &dyn End, version: i64, file: &Path) -> Result<(), StoreError> {
    let copy =
        Sqlite::open_destination(file, version).map_err(|error| StoreError::Failed(error.to_string()))?;
    let present = copy.tables()?;
    let tables: Vec<_> = TABLES
        .iter()
        .chain(RETIRED)
        .copied()
        .filter(|table| present.iter().any(|name| name == table.name))
        .collect();
    <dyn Sql>::snapshot(source, |_| tables::copy(source, &copy, &tables, &mut |_| ()))?;
    Ok(copy.commit()?)
}
