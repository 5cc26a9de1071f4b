//! Wall-clock time as people read it. Everything is in UTC, so that logs, history and backups agree.

use jiff::Timestamp;

/// Like `2026-03-14 09:26:53`.
pub(crate) fn readable(milliseconds: i64) -> String {
    Timestamp::from_millisecond(milliseconds).unwrap_or_default().strftime("%F %T").to_string()
}

/// The present, in a form that sorts by age and suits any file system.
pub(crate) fn file_stamp() -> String {
    Timestamp::now().strftime("%Y%m%d-%H%M%S-%3f").to_string()
}
