//! Backups on a schedule.

use std::time::{Duration, Instant};

use keyfall_host::backups;
use keyfall_host::events::{Fault, raise};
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
}

pub(crate) fn back_up_on_schedule(world: &mut World) {
    let schedule = world.resource::<Config>().backups;
    let Some(every) = schedule.every else { return };
    if world.get_resource::<Due>().is_none_or(|due| due.schedule != schedule) {
        // Counted from the newest copy, so a server that restarts often still gets them.
        let age = backups::age_of_last_scheduled(world);
        let wait = age.map_or(every.min(RETRY), |age| every.saturating_sub(age));
        world.insert_resource(Due { schedule, at: Some(Instant::now() + wait) });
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
        world.resource_mut::<Due>().at =
            Some(Instant::now() + if result.is_ok() { every } else { every.min(RETRY) });
    });
}
