//! Copies of the database, made off the tick: on a schedule, on request, and before a reset.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use keyfall_config::Node;
use keyfall_store::BackupError;
use valence::prelude::*;

use crate::settings::Settings;
use crate::storage;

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
    storage::after_commits(world, move |world| {
        let folder = storage::data_folder(world);
        let file = folder.new_backup(label);
        let work = unless_away(world, move || folder.database().back_up(&file).map(|()| file));
        storage::off_tick(world, work, then);
    });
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

fn back_up_on_schedule(world: &mut World) {
    let schedule = world.resource::<Settings>().backups;
    let Some(every) = schedule.every else { return };
    if world.get_resource::<Due>().is_none_or(|due| due.schedule != schedule) {
        // Counted from the newest copy, so a server that restarts often still gets them.
        let age = storage::data_folder(world).age_of_last_scheduled();
        let wait = age.map_or(every.min(RETRY), |age| every.saturating_sub(age));
        world.insert_resource(Due { schedule, at: Some(Instant::now() + wait) });
    }
    if world.resource_mut::<Due>().at.take_if(|at| *at <= Instant::now()).is_none() {
        return;
    }
    let folder = storage::data_folder(world);
    let work = unless_away(world, move || folder.back_up_on_schedule(schedule.keep));
    storage::off_tick(world, work, move |world, result| {
        match &result {
            Ok(file) => tracing::info!("Backed the database up to {}", file.display()),
            Err(cause) => tracing::error!("The scheduled backup failed: {cause}"),
        }
        world.resource_mut::<Due>().at =
            Some(Instant::now() + if result.is_ok() { every } else { every.min(RETRY) });
    });
}
