//! Wall-clock time as people read it. Everything is in UTC, so that logs, history and backups agree.

use jiff::Timestamp;

/// Like `2026-03-14 09:26:53`.
pub(crate) fn readable(milliseconds: i64) -> String {
    Timestamp::from_millisecond(milliseconds).unwrap_or_default().strftime("%F %T").to_string()
}
