//! Times, which are stored as milliseconds since 1970.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use jiff::Timestamp;

use crate::StoreError;
use crate::error::Result;

pub(crate) const HOUR: i64 = 60 * 60 * 1000;
pub(crate) const DAY: i64 = 24 * HOUR;

/// The longest ban, and the most that one grant adds.
const TERM_MAX: i64 = 36_525 * DAY;

/// A store's wall clock: the system's, unless a test has moved it. Clones move together.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    ahead_ms: Arc<AtomicI64>,
}

impl Clock {
    /// Milliseconds since 1970.
    pub fn now(&self) -> i64 {
        now().saturating_add(self.ahead_ms.load(Ordering::Relaxed)).max(0)
    }

    /// From now on it runs this many milliseconds ahead of the system's clock, or behind it if they are negative.
    pub fn set_ahead(&self, millis: i64) {
        self.ahead_ms.store(millis, Ordering::Relaxed);
    }
}

/// The system's time, for names and notes. Whatever decides something asks the store's [`Clock`].
pub(crate) fn now() -> i64 {
    millis(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
}

pub(crate) fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

/// Checks how long a ban or a grant lasts.
pub(crate) fn term(duration: Duration) -> Result<i64> {
    Some(millis(duration))
        .filter(|term| (1..=TERM_MAX).contains(term))
        .ok_or_else(|| StoreError::Invalid("a duration must be more than 0 and at most 100 years".into()))
}

/// The calendar ends with the year 9999, and so does anything that would outlast it.
pub(crate) fn timestamp(millis: i64) -> Timestamp {
    Timestamp::from_millisecond(millis).unwrap_or(Timestamp::MAX)
}

/// For `#[serde(with)]`: when something ends, if it does.
pub(crate) mod until {
    use jiff::Timestamp;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(until: &Option<Timestamp>, to: S) -> Result<S::Ok, S::Error> {
        until.map(Timestamp::as_millisecond).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Timestamp>, D::Error> {
        Ok(Option::deserialize(from)?.map(super::timestamp))
    }
}
