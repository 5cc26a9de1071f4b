//! Copies of the database, made off the tick: on a schedule, on request, and before a reset.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use keyfall_config::Node;
use keyfall_store::{Database, Reader};
use valence::prelude::*;

use crate::files::Folder;
use crate::settings::Settings;
use crate::{clock, storage};

const SCHEDULED: &str = "scheduled";
const RETRY: Duration = Duration::from_secs(600);

pub(crate) struct BackupsPlugin;

impl Plugin for BackupsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, back_up_on_schedule);
    }
}

/// `backups` in `config/server.yml`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Schedule {
    every: Option<Duration>,
    keep: usize,
}

impl Schedule {
    pub(crate) fn read(every: &Node<'_>, keep: &Node<'_>) -> Self {
        /// A year. Longer is as good as never, and would overflow a clock.
        const SECONDS_MAX: f64 = 366.0 * 86_400.0;
        let every = every.seconds().filter(|seconds| *seconds > 0.0);
        Self {
            every: every.map(|seconds| Duration::from_secs_f64(seconds.clamp(1.0, SECONDS_MAX))),
            keep: keep.integer_in(1..=10_000).unwrap_or(1) as usize,
        }
    }
}

/// When the next scheduled backup is due. `None` while one is being made.
#[derive(Resource)]
struct Due {
    schedule: Schedule,
    at: Option<Instant>,
}

/// Copies the database to `<label>-<time>.db` among its backups, with all that was submitted before.
/// `then` gets the file, or what went wrong.
pub fn back_up(
    world: &World,
    label: &'static str,
    then: impl FnOnce(&mut World, Result<PathBuf, String>) + Send + 'static,
) {
    let (database, folder) = (storage::database(world), folder(world));
    storage::after_commits(world, move |world| {
        storage::off_tick(world, move || copy(&database, &folder, label), then)
    });
}

fn copy(database: &Database, folder: &Path, label: &str) -> Result<PathBuf, String> {
    let file = folder.join(format!("{label}-{}.db", clock::file_stamp()));
    fs::create_dir_all(folder).map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    Reader::open(database)
        .map_err(|error| error.to_string())?
        .backup(&file)
        .map_err(|error| error.to_string())?;
    Ok(file)
}

/// Beside a SQLite file, or else where the shipped one would have them.
fn folder(world: &World) -> PathBuf {
    match storage::database(world).file() {
        Some(file) => file.with_file_name("backups"),
        None => world.resource::<Folder>().path().join("data/backups"),
    }
}

fn back_up_on_schedule(world: &mut World) {
    let schedule = world.resource::<Settings>().backups;
    let Some(every) = schedule.every else { return };
    if world.get_resource::<Due>().is_none_or(|due| due.schedule != schedule) {
        // Counted from the newest copy, so a server that restarts often still gets them.
        let newest = scheduled(&folder(world)).pop();
        let age = newest.and_then(|file| file.metadata().ok()?.modified().ok()?.elapsed().ok());
        let wait = age.map_or(every.min(RETRY), |age| every.saturating_sub(age));
        world.insert_resource(Due { schedule, at: Some(Instant::now() + wait) });
    }
    if world.resource_mut::<Due>().at.take_if(|at| *at <= Instant::now()).is_none() {
        return;
    }
    let (database, folder) = (storage::database(world), folder(world));
    let work = move || copy(&database, &folder, SCHEDULED).inspect(|_| prune(&folder, schedule.keep));
    storage::off_tick(world, work, move |world, result| {
        match &result {
            Ok(file) => tracing::info!("Backed the database up to {}", file.display()),
            Err(cause) => tracing::error!("The scheduled backup failed: {cause}"),
        }
        world.resource_mut::<Due>().at =
            Some(Instant::now() + if result.is_ok() { every } else { every.min(RETRY) });
    });
}

/// Oldest first. Copies made by hand, or before a reset or a migration, are not among them.
fn scheduled(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let ours = |name: &str| name.starts_with(&format!("{SCHEDULED}-")) && name.ends_with(".db");
    let mut files: Vec<_> = entries
        .filter(|entry| entry.file_name().to_str().is_some_and(ours))
        .map(|entry| entry.path())
        .collect();
    files.sort();
    files
}

fn prune(folder: &Path, keep: usize) {
    for file in scheduled(folder).iter().rev().skip(keep) {
        if let Err(error) = fs::remove_file(file) {
            tracing::warn!("Cannot delete the old backup {}: {error}", file.display());
        }
    }
}
