//! How long a cooldown has yet to run, by a clock that may have been wrong.

use std::time::Duration;

/// How far after the present a cooldown may seem to have begun, and still count: its own length, within these bounds.
const LEEWAY_MIN: Duration = Duration::from_secs(60);
const LEEWAY_MAX: Duration = Duration::from_hours(24);

/// What is left of a cooldown that began at `since_ms`.
///
/// A clock that was set back a little makes it no longer. One that began far in the future was started by a clock
/// that ran ahead, and is over, since it would otherwise last until the real time had caught up.
pub fn cooldown_left(cooldown: Duration, since_ms: i64, now_ms: i64) -> Duration {
    let apart = Duration::from_millis(now_ms.abs_diff(since_ms));
    if since_ms <= now_ms {
        cooldown.saturating_sub(apart)
    } else if apart <= cooldown.clamp(LEEWAY_MIN, LEEWAY_MAX) {
        cooldown
    } else {
        Duration::ZERO
    }
}
