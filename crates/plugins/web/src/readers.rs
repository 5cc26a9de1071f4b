//! Connections that pages read through.

use std::sync::{Mutex, MutexGuard};
use std::{mem, thread};

use keyfall_store::{Database, Reader, StoreError};

use crate::mutex::lock;

const IDLE_MAX: usize = 4;

/// Keeps connections to PostgreSQL, where making one costs more than most of what is read through it.
///
/// A SQLite file is opened each time. That is cheap, and an idle reader would keep a server that stops from folding
/// the log into the file.
pub(crate) struct Readers {
    database: Database,
    idle: Mutex<Vec<Reader>>,
}

impl Readers {
    pub(crate) fn new(database: Database) -> Self {
        Self { database, idle: Mutex::default() }
    }

    /// Blocks. A reader that has failed is not used again, and one that was cut off while idle connects anew.
    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&Reader) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let kept = self.idle().pop();
        let reader = match kept {
            Some(reader) => reader,
            None => Reader::open(&self.database).map_err(|error| StoreError::Failed(error.to_string()))?,
        };
        let answer = work(&reader)?;
        let mut idle = self.idle();
        if self.database.file().is_none() && idle.len() < IDLE_MAX {
            idle.push(reader);
        }
        Ok(answer)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Reader>> {
        lock(&self.idle)
    }
}

impl Drop for Readers {
    /// Closing a connection blocks, which the threads that serve sockets must not.
    fn drop(&mut self) {
        let idle = mem::take(&mut *self.idle());
        if !idle.is_empty() {
            thread::spawn(move || drop(idle));
        }
    }
}
