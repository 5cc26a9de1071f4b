//! Backups on a schedule.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use keyfall_host::backups;
use keyfall_host::events::{Fault, raise};
use keyfall_host::health::{Condition, Health};
use keyfall_host::settings::Section;
use valence::prelude::*;

use crate::config::Config;

const RETRY: Duration = Duration::from_secs(600);

/// `backups` in `config/server.yml`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Schedule {
    every: Option<Duration>,
    keep: usize,
}

impl Schedule {
    pub(crate) fn read(backups: &Section<'_>) -> Self {
        /// A year. Longer is as good as never, and would overflow a clock.
        const SECONDS_MAX: f64 = 366.0 * 86_400.0;
        let every = backups.get("every").seconds().filter(|seconds| *seconds > 0.0);
        Self {
            every: every.map(|seconds| Duration::from_secs_f64(seconds.clamp(1.0, SECONDS_MAX))),
            keep: backups.get("keep").integer_in(1..=10_000).unwrap_or(1) as usize,
        }
    }
}

/// When the next scheduled backup is due. `None` while one is being made.
#[derive(Resource)]
struct Due {
    schedule: Schedule,
    at: Option<Instant>,
    last_made_ms: Option<i64>,
    /// Why the last try failed, if it did.
    failure: Option<String>,
}

pub(crate) fn back_up_on_schedule(world: &mut World) {
    let schedule = world.resource::<Config>().backups;
    let Some(every) = schedule.every else { return };
    if world.get_resource::<Due>().is_none_or(|due| due.schedule != schedule) {
        // Counted from the newest copy, so a server that restarts often still gets them.
        let age = backups::age_of_last_scheduled(world);
        let wait = age.map_or(every.min(RETRY), |age| every.saturating_sub(age));
        let last_made_ms = age.map(|age| Timestamp::now().as_millisecond() - age.as_millis() as i64);
        world.insert_resource(Due { schedule, at: Some(Instant::now() + wait), last_made_ms, failure: None });
    }
    if world.resource_mut::<Due>().at.take_if(|at| *at <= Instant::now()).is_none() {
        return;
    }
    backups::back_up_on_schedule(world, schedule.keep, move |world, result| {
        match &result {
            Ok(file) => tracing::info!("Backed the database up to {}", file.display()),
            Err(cause) => {
                tracing::error!("The scheduled backup failed: {cause}");
                raise(world, &Fault { subject: "backup".to_owned(), cause: cause.to_string() });
            }
        }
        let mut due = world.resource_mut::<Due>();
        due.at = Some(Instant::now() + if result.is_ok() { every } else { every.min(RETRY) });
        if result.is_ok() {
            due.last_made_ms = Some(Timestamp::now().as_millisecond());
        }
        due.failure = result.err();
    });
}

pub(crate) fn health(world: &World) -> Vec<Health> {
    let (schedule, due) = (world.resource::<Config>().backups, world.get_resource::<Due>());
    let last_made_ms = due.and_then(|due| due.last_made_ms);
    let (condition, detail) = match due.and_then(|due| due.failure.as_ref()) {
        _ if schedule.every.is_none() => {
            (Condition::Warning, "None are scheduled. Set backups.every in config/server.yml.".to_owned())
        }
        Some(cause) => (Condition::Failing, format!("The last scheduled backup failed: {cause}")),
        None if last_made_ms.is_none() => {
            (Condition::Idle, "The first scheduled backup is still to come.".to_owned())
        }
        None => (Condition::Good, format!("Made on schedule, keeping the newest {}.", schedule.keep)),
    };
    let health = Health::new("Backups", condition, detail).event("Last made", last_made_ms);
    vec![health.permission("keyfall.command.backup")]
}
