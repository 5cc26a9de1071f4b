//! Copies of the database, made off the tick.

use std::path::PathBuf;
use std::time::Duration;

use keyfall_store::BackupError;
use valence::prelude::*;

use crate::storage;

/// Copies the database to `<label>-<time>.db` among its backups, with all that was submitted before.
/// `then` gets the file, or what went wrong.
pub fn back_up(
    world: &World,
    label: &'static str,
    then: impl FnOnce(&mut World, Result<PathBuf, String>) + Send + 'static,
) {
    storage::after_commits(world, move |world| {
        let folder = storage::data_folder(world);
        let file = folder.new_backup(label);
        let work = unless_away(world, move || folder.database().back_up(&file).map(|()| file));
        storage::off_tick(world, work, then);
    });
}

/// As [`back_up`], for the next of the scheduled backups, of which the newest `keep` stay.
pub fn back_up_on_schedule(
    world: &World,
    keep: usize,
    then: impl FnOnce(&mut World, Result<PathBuf, String>) + Send + 'static,
) {
    let folder = storage::data_folder(world);
    storage::off_tick(world, unless_away(world, move || folder.back_up_on_schedule(keep)), then);
}

/// How old the newest scheduled backup is, if there is one.
pub fn age_of_last_scheduled(world: &World) -> Option<Duration> {
    storage::data_folder(world).age_of_last_scheduled()
}

/// A file that has been replaced under the server is not its database, and must not push good backups out.
fn unless_away<F: FnOnce() -> Result<PathBuf, BackupError>>(
    world: &World,
    copy: F,
) -> impl FnOnce() -> Result<PathBuf, String> + use<F> {
    let outage = storage::store(world).outage();
    move || match outage {
        Some(error) => Err(error.to_string()),
        None => copy().map_err(|error| error.to_string()),
    }
}
