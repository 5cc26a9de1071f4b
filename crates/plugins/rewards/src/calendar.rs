//! Days, weeks and months in the server's time zone. Times are milliseconds since 1970.

use std::ops::Range;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use keyfall_host::settings::Settings;
use keyfall_store::Clock;
use valence::prelude::World;

pub(crate) const DAY: i64 = 86_400_000;

/// A time, as one zone sees it.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) at: i64,
    pub(crate) zone: &'a TimeZone,
}

/// What a leaderboard counts over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Period {
    /// From Monday.
    Week,
    Month,
    AllTime,
}

impl<'a> Moment<'a> {
    pub(crate) fn now(world: &'a World) -> Self {
        Self { at: Clock::default().now(), zone: world.resource::<Settings>().time_zone() }
    }

    pub(crate) fn with_time(self, at: i64) -> Self {
        Self { at, ..self }
    }

    /// How far the zone is ahead of UTC.
    pub(crate) fn offset(self) -> i64 {
        i64::from(self.zone.to_offset(self.timestamp()).seconds()) * 1000
    }

    /// Its date, counted in days from 1970.
    pub(crate) fn day(self) -> i64 {
        (self.at + self.offset()).div_euclid(DAY)
    }

    /// When the next day begins.
    pub(crate) fn next_day(self) -> Self {
        self.with_time(self.start_of(self.date().saturating_add(1.day())).max(self.at + 1))
    }

    pub(crate) fn period(self, period: Period) -> Range<i64> {
        let date = self.date();
        let (first, length) = match period {
            Period::Week => (date.saturating_sub(date.weekday().to_monday_zero_offset().days()), 1.week()),
            Period::Month => (date.first_of_month(), 1.month()),
            Period::AllTime => return 0..i64::MAX,
        };
        self.start_of(first)..self.start_of(first.saturating_add(length))
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.at).unwrap_or_default()
    }

    fn date(self) -> Date {
        self.zone.to_datetime(self.timestamp()).date()
    }

    fn start_of(self, date: Date) -> i64 {
        self.zone.to_timestamp(date.into()).map_or(self.at, Timestamp::as_millisecond)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(time: &str) -> i64 {
        time.parse::<Timestamp>().unwrap().as_millisecond()
    }

    #[test]
    fn days_weeks_and_months_begin_at_the_zones_midnight_also_when_its_clocks_change() {
        let zone = TimeZone::get("Europe/Madrid").unwrap();
        let sunday = Moment { at: millis("2027-03-27T23:30Z"), zone: &zone };
        assert_eq!(sunday.next_day().at, millis("2027-03-28T22:00Z"));
        assert_eq!(sunday.period(Period::Week), millis("2027-03-21T23:00Z")..millis("2027-03-28T22:00Z"));
        assert_eq!(sunday.period(Period::Month), millis("2027-02-28T23:00Z")..millis("2027-03-31T22:00Z"));
    }
}
