//! The database of one episode, on either back end.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use keyfall_testdb::{Cluster, TestDatabase};
use tempfile::TempDir;

use super::disk::{Bug, Disk, Fault};
use crate::database::BackEnd;
use crate::postgres::Postgres;
use crate::sql::Sql;
use crate::sqlite::Sqlite;
use crate::writer::Limits;
use crate::{Clock, Database, Identity, Options, Store};

/// A short queue, so that it overflows, and no limit that depends on the clock.
const LIMITS: Limits = Limits {
    queue: 6,
    lock_wait: Duration::ZERO,
    stall: Duration::MAX,
    retry: Duration::ZERO,
    ..Limits::DEFAULT
};

pub(super) struct Site {
    pub(super) database: Database,
    /// What goes wrong next.
    pub(super) fault: Arc<Mutex<Option<Fault>>>,
    pub(super) clock: Clock,
    pub(super) spool: PathBuf,
    _postgres: Option<TestDatabase>,
    _folder: TempDir,
}

impl Site {
    /// An empty database in this cluster, or else a SQLite file.
    pub(super) fn new(cluster: Option<&Cluster>) -> Self {
        let (folder, postgres) = (TempDir::new().unwrap(), cluster.map(Cluster::database));
        let file = || folder.path().join("keyfall.db").into();
        let database = postgres.as_ref().map_or_else(file, |it| it.url().parse().unwrap());
        let (clock, spool) = (Clock::default(), folder.path().join("spool.jsonl"));
        Self { database, fault: Arc::default(), clock, spool, _postgres: postgres, _folder: folder }
    }

    pub(super) fn start(&self, bug: Option<Bug>) -> Store {
        // In online mode, a clock that runs ahead would have gifts held for names, which the model does not follow.
        let options =
            Options::new(&self.database, Identity::Offline, "hub".into()).with_clock(self.clock.clone());
        let sql: Box<dyn Sql> = match &self.database.0 {
            BackEnd::Sqlite(path) => Box::new(Sqlite::open(path, &options).unwrap()),
            BackEnd::Postgres(address) => Box::new(Postgres::open(address, &options).unwrap()),
        };
        Store::start(Box::new(Disk::new(sql, Arc::clone(&self.fault), bug)), &options, LIMITS).unwrap()
    }
}
