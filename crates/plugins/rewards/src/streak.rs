//! Days in a row, counted so that a wrong clock or a new time zone neither pays a date twice nor ends a streak.
//!
//! A clock that jumps ahead cannot be told from a player who stayed away. So the latest days are all remembered, and
//! a streak goes on from any of them that has as many counted days after it as the calendar has.

use serde::{Deserialize, Serialize};

use crate::calendar::{DAY, Moment};

/// How many counted days are remembered.
const MARKS_MAX: usize = 14;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Streak {
    /// In the order in which they were counted.
    marks: Vec<Mark>,
}

/// A day that was counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Mark {
    at: i64,
    /// That of the time zone which the server had then.
    offset: i64,
    length: u32,
}

impl Mark {
    /// Its date as it was then, and as the zone of `now` has it.
    fn days(self, now: Moment<'_>) -> [i64; 2] {
        [self.day_of(self.at), now.with_time(self.at).day()]
    }

    fn day_of(self, at: i64) -> i64 {
        (at + self.offset).div_euclid(DAY)
    }

    /// How many days ago it was, by whichever zone is kinder. `None` if it lies ahead.
    fn age(self, now: Moment<'_>) -> Option<i64> {
        let [then, here] = self.days(now);
        let age = now.day() - then.max(here);
        (age >= 0).then(|| age.min(self.day_of(now.at) - then))
    }
}

impl Streak {
    /// Whether no day was ever counted.
    pub(crate) fn is_new(&self) -> bool {
        self.marks.is_empty()
    }

    pub(crate) fn has_counted(&self, now: Moment<'_>) -> bool {
        self.marks.iter().any(|mark| mark.days(now).contains(&now.day()))
    }

    /// How many days in a row have been counted; 0 once one has been missed.
    pub(crate) fn length(&self, now: Moment<'_>) -> u32 {
        // Today is not missed until it is over.
        let spare = i64::from(!self.has_counted(now));
        // Neither is a date that a clock which ran ahead had paid before this mark.
        let prepaid = |since: u32, age: i64| {
            let earlier = self.marks.iter().rev().skip(since as usize + 1);
            earlier.filter(|mark| mark.age(now).is_some_and(|its| its < age)).count() as i64
        };
        let through = |(since, mark): (u32, &Mark)| match mark.age(now) {
            Some(age) if age <= i64::from(since) + spare + prepaid(since, age) => {
                mark.length.saturating_add(since)
            }
            // The clock has gone back, which is no fault of the player's.
            None if since == 0 => mark.length,
            _ => 0,
        };
        (0..).zip(self.marks.iter().rev()).map(through).max().unwrap_or(0)
    }

    /// Counts today, and returns the new length. `None` if it has been counted.
    pub(crate) fn count(&mut self, now: Moment<'_>) -> Option<u32> {
        if self.has_counted(now) {
            return None;
        }
        let length = self.length(now).saturating_add(1);
        self.marks.push(Mark { at: now.at, offset: now.offset(), length });
        self.marks.drain(..self.marks.len().saturating_sub(MARKS_MAX));
        Some(length)
    }

    /// The seconds until a day can be counted.
    pub(crate) fn wait(&self, now: Moment<'_>) -> i64 {
        let mut free = now;
        while self.has_counted(free) {
            free = free.next_day();
        }
        (free.at - now.at + 999) / 1000
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::{Offset, TimeZone};
    use keyfall_core::seeded;
    use rand::RngExt;

    use super::*;

    const START: i64 = 21_000;
    static UTC: TimeZone = TimeZone::UTC;

    fn noon(day: i64) -> Moment<'static> {
        Moment { at: (START + day) * DAY + DAY / 2, zone: &UTC }
    }

    #[test]
    fn with_a_right_clock_each_date_counts_once_and_a_missed_day_starts_again() {
        for seed in 0..100 {
            let (mut rng, mut streak, mut expected) = (seeded(seed), Streak::default(), 0);
            for day in 0..100 {
                assert_eq!(streak.length(noon(day)), expected);
                if rng.random_bool(0.15) {
                    expected = 0;
                    continue;
                }
                expected += 1;
                let mut any_time = || noon(day).with_time((START + day) * DAY + rng.random_range(0..DAY));
                assert_eq!(streak.count(any_time()), Some(expected), "seed {seed}");
                assert_eq!(streak.count(any_time()), None);
                assert_eq!(streak.length(any_time()), expected);
            }
        }
    }

    #[test]
    fn a_clock_that_is_far_wrong_for_days_costs_a_faithful_player_nothing() {
        for seed in 0..2000 {
            let (mut rng, mut streak, mut paid) = (seeded(seed), Streak::default(), Vec::new());
            let reach = if seed % 2 == 0 { 6 } else { 500 };
            let (error, from) = (rng.random_range(-reach..=reach), rng.random_range(1..8));
            let wrong = from..from + rng.random_range(1..5);
            for day in 0..40 {
                let shown = if wrong.contains(&day) { day + error } else { day };
                paid.extend(streak.count(noon(shown)).map(|_| shown));
            }
            let (count, length) = (paid.len(), streak.length(noon(39)));
            assert!(count >= 36, "seed {seed}: only {count} days were paid");
            if reach > 6 && error.abs() > 40 {
                assert_eq!((count, length), (40, 40), "seed {seed}");
                paid.sort_unstable();
                paid.dedup();
                assert_eq!(paid.len(), count);
            }
            // A clock that shows only dates which were paid leaves nothing to tell its days from missed ones.
            let showed_paid_dates = error != 0 && (-12..=wrong.end - wrong.start).contains(&error);
            assert!(
                showed_paid_dates || length as usize >= count,
                "seed {seed}: {count} days make a streak of {length}"
            );
        }
    }

    #[test]
    fn a_clock_that_flaps_pays_each_of_its_dates_once() {
        let mut streak = Streak::default();
        let paid = [0, 400, 0, -90, 400, 0, -90].map(|day| streak.count(noon(day)).is_some());
        assert_eq!(paid, [true, true, false, true, false, false, false]);
        assert_eq!(streak.count(noon(1)), Some(4));
    }

    #[test]
    fn a_new_time_zone_pays_nothing_at_once_and_keeps_the_streak() {
        for seed in 0..2000 {
            let (mut rng, mut streak) = (seeded(seed), Streak::default());
            let [old, new] = [(); 2].map(|()| TimeZone::fixed(Offset::constant(rng.random_range(-12..=14))));
            let before = Moment { at: START * DAY + rng.random_range(0..DAY), zone: &old };
            streak.count(before);
            let after = Moment { zone: &new, ..before };
            assert_eq!(streak.count(after), None);
            let wait = streak.wait(after) * 1000;
            assert!(wait <= 2 * DAY);
            assert_eq!(streak.count(after.with_time(after.at + wait)), Some(2), "seed {seed}");
        }
    }
}
