//! A real database that fails on cue, and into which a bug can be planted.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use crate::StoreError;
use crate::error::Result;
use crate::sql::{CommitError, Row, Sql, Value};
use crate::sqlite::Sqlite;

/// What goes wrong, once.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Locked,
    FullAfter { writes: u8 },
    CommitRefused,
    InDoubt { lands: bool },
}

/// A mistake that the store could have been written with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bug {
    /// The charge is committed on its own, before the prizes.
    SpendsOutsideTheOpening,
    /// An opening does not write the inventory that its key left.
    SkipsTheSnapshot,
    /// Wearing an item does not write the inventory that it left.
    KeepsTheWornItem,
}

pub(super) struct Disk {
    sqlite: Sqlite,
    fault: Arc<Mutex<Option<Fault>>>,
    bug: Option<Bug>,
    requests_in_group: Cell<u32>,
    has_charged: Cell<bool>,
    has_dressed: Cell<bool>,
}

impl Disk {
    pub(super) fn new(sqlite: Sqlite, fault: Arc<Mutex<Option<Fault>>>, bug: Option<Bug>) -> Self {
        let (requests_in_group, has_charged, has_dressed) = Default::default();
        Self { sqlite, fault, bug, requests_in_group, has_charged, has_dressed }
    }

    fn use_space(&self) -> Result<()> {
        let mut fault = self.fault.lock().unwrap();
        if let Some(Fault::FullAfter { writes }) = *fault {
            *fault = writes.checked_sub(1).map(|writes| Fault::FullAfter { writes });
            if fault.is_none() {
                return Err(StoreError::DiskFull);
            }
        }
        Ok(())
    }
}

impl Sql for Disk {
    fn execute(&self, statement: &'static str, params: &[Value<'_>]) -> Result<usize> {
        if statement == "SAVEPOINT request" {
            self.requests_in_group.update(|count| count + 1);
            self.has_charged.set(false);
            self.has_dressed.set(false);
        } else if !statement.contains("SAVEPOINT") {
            self.use_space()?;
        }
        let is_snapshot = statement.starts_with("INSERT INTO inventories");
        let skips = match self.bug {
            Some(Bug::SkipsTheSnapshot) => self.has_charged.get(),
            Some(Bug::KeepsTheWornItem) => self.has_dressed.get(),
            _ => false,
        };
        if skips && is_snapshot {
            return Ok(1);
        }
        self.has_dressed.update(|before| before || statement.starts_with("INSERT INTO characters"));
        let rows = self.sqlite.execute(statement, params)?;

        if statement.starts_with("INSERT INTO ledger")
            && params.iter().any(|it| matches!(it, Value::Text("open")))
        {
            self.has_charged.set(true);
            // Only at the head of a group, so that the charge is all that this commits.
            if self.bug == Some(Bug::SpendsOutsideTheOpening) && self.requests_in_group.get() == 1 {
                self.sqlite.commit()?;
                self.sqlite.begin_write()?;
                self.sqlite.execute("SAVEPOINT request", &[])?;
            }
        }
        Ok(rows)
    }

    fn for_each(
        &self,
        query: &'static str,
        params: &[Value<'_>],
        visit: &mut dyn FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        if query.starts_with("INSERT") {
            self.use_space()?;
        }
        self.sqlite.for_each(query, params, visit)
    }

    fn begin_read(&self) -> Result<()> {
        self.sqlite.begin_read()
    }

    fn begin_write(&self) -> Result<()> {
        self.requests_in_group.set(0);
        let lock = self.fault.lock().unwrap().take_if(|fault| matches!(fault, Fault::Locked));
        lock.map_or_else(|| self.sqlite.begin_write(), |_| Err(StoreError::Locked))
    }

    fn lock(&self, holder: &str) -> Result<()> {
        self.sqlite.lock(holder)
    }

    fn commit(&self) -> Result<(), CommitError> {
        let in_doubt = Err(CommitError::InDoubt(StoreError::DiskFull));
        match self.fault.lock().unwrap().take() {
            Some(Fault::CommitRefused) => Err(CommitError::Refused(StoreError::DiskFull)),
            Some(Fault::InDoubt { lands: true }) => self.sqlite.commit().and(in_doubt),
            Some(Fault::InDoubt { lands: false }) => in_doubt,
            _ => self.sqlite.commit(),
        }
    }

    fn rollback(&self) {
        self.sqlite.rollback();
    }
}
