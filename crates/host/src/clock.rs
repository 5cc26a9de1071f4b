//! The tick, and wall-clock time as people read it. That is in UTC, so that logs, history and backups agree.

use std::time::Duration;

use jiff::Timestamp;
use valence::prelude::*;

pub(crate) const TICK: Duration = Duration::from_millis(50);

/// The number of the tick that is running.
pub fn now(world: &World) -> i64 {
    world.resource::<Server>().current_tick()
}

/// Like `2026-03-14 09:26:53`.
pub fn readable(milliseconds: i64) -> String {
    Timestamp::from_millisecond(milliseconds).unwrap_or_default().strftime("%F %T").to_string()
}
