//! Crates that are open only for a time.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use keyfall_config::Node;
use keyfall_host::files::Loader;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, clock, menus, settings};
use valence::prelude::*;

use super::leftover::{self, Leftover};
use crate::settings::setting;
use crate::{Crate, Crates, bound};

const LOOK_TICKS: i64 = 20;

pub(super) struct SeasonsPlugin;

impl Plugin for SeasonsPlugin {
    fn build(&self, app: &mut App) {
        app.add_hook(leftover::remind).add_config_check(leftover::check).add_systems(Update, show_time_left);
    }
}

/// `starts`, `ends` and `leftover`.
pub(crate) struct Season {
    starts: Option<Moment>,
    ends: Option<Moment>,
    pub(super) leftover: Option<Leftover>,
}

/// Where a season stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// It starts in this long.
    Before(Duration),
    /// It ends in this long, if ever.
    Open(Option<Duration>),
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Moment {
    Exact(Timestamp),
    /// In the server's `time-zone`.
    Local(DateTime),
}

impl Season {
    pub(crate) fn read(layers: &[Node<'_>; 3], loader: &Loader<'_>) -> Self {
        let moment = |key, is_end| {
            let node = setting(layers, key);
            let written = node.string().filter(|written| !written.trim().is_empty())?;
            Moment::parse(&written, is_end).map_err(|why| node.error(why)).ok()
        };
        let (starts, ends) = (moment("starts", false), moment("ends", true));
        let in_order =
            |(starts, ends): (Moment, Moment)| starts.in_zone(&TimeZone::UTC) < ends.in_zone(&TimeZone::UTC);
        if !starts.zip(ends).is_none_or(in_order) {
            setting(layers, "ends").error("the season would end before it starts");
        }
        let leftover = setting(layers, "leftover");
        if !setting(layers, "ends").exists() {
            leftover.skip("needs \"ends\" beside it");
        }
        Self { starts, ends, leftover: ends.and_then(|_| Leftover::read(&leftover, loader)) }
    }

    pub(crate) fn phase(&self, world: &World) -> Phase {
        let zone = world.resource::<settings::Settings>().time_zone();
        let until =
            |moment: Moment| Duration::try_from(moment.in_zone(zone).duration_since(Timestamp::now())).ok();
        match (self.starts.and_then(until), self.ends.map(until)) {
            (Some(wait), _) => Phase::Before(wait),
            (None, Some(None)) => Phase::Over,
            (None, left) => Phase::Open(left.flatten()),
        }
    }
}

impl Crate {
    /// Whether it has started and not yet ended, as one without dates always has.
    pub(crate) fn is_in_season(&self, world: &World) -> bool {
        matches!(self.settings.season.phase(world), Phase::Open(_))
    }

    /// Whether strangers may know of it: it is enabled, and its season has begun or is over.
    pub fn is_public(&self, world: &World) -> bool {
        self.settings.enabled && !matches!(self.settings.season.phase(world), Phase::Before(_))
    }

    /// Whether it is enabled, in season, and opened with keys.
    pub fn takes_keys_now(&self, world: &World) -> bool {
        self.settings.enabled && self.is_in_season(world) && self.rules.cost.keys.get() > 0
    }
}

impl Moment {
    /// A day alone is its first moment, or for an end its last, so that the day belongs to the season.
    fn parse(written: &str, is_end: bool) -> Result<Self, String> {
        let advice = || {
            format!("{written:?} is no date; write the year first, like 2027-01-06 or 2027-01-06T18:00:00Z")
        };
        let upper = written.trim().to_uppercase().replace(" UTC", "Z");
        let (day, time) = upper.split_once(['T', ' ']).unwrap_or((&upper, ""));
        let numbers: Vec<&str> = day.split(['-', '/', '.']).collect();
        let [year, month, day] = numbers[..] else { return Err(advice()) };
        let date = || {
            Date::new(year.parse().ok().filter(|_| year.len() == 4)?, month.parse().ok()?, day.parse().ok()?)
                .ok()
        };
        let date = date().ok_or_else(advice)?;
        if time.is_empty() {
            let first = if is_end { date.tomorrow().map_err(|_| advice())? } else { date };
            return Ok(Self::Local(first.at(0, 0, 0, 0)));
        }
        let time = time.replace(' ', "");
        let text = format!("{date}T{}{time}", if time.find(':') == Some(1) { "0" } else { "" });
        text.parse().map(Self::Exact).or_else(|_| text.parse().map(Self::Local)).map_err(|_| advice())
    }

    fn in_zone(self, zone: &TimeZone) -> Timestamp {
        match self {
            Self::Exact(time) => time,
            Self::Local(time) => zone.to_timestamp(time).unwrap_or(Timestamp::MAX),
        }
    }
}

/// Seconds, rounded up to whole minutes, or to hours while days are left, so that a hologram seldom changes.
pub(crate) fn rounded(time: Duration) -> usize {
    let step = if time.as_secs() >= 86_400 { 3600 } else { 60 };
    (time.as_secs() + 1).next_multiple_of(step) as usize
}

/// Redraws holograms and menus when a season starts or ends, and when the time that they show has changed.
fn show_time_left(world: &mut World, mut shown: Local<Vec<Option<(bool, Option<usize>)>>>) {
    if clock::now(world) % LOOK_TICKS != 0 {
        return;
    }
    let face = |phase| match phase {
        Phase::Before(wait) => Some((false, Some(rounded(wait)))),
        Phase::Open(left) => Some((true, left.map(rounded))),
        Phase::Over => None,
    };
    let now: Vec<_> =
        world.resource::<Crates>().iter().map(|of| face(of.settings.season.phase(world))).collect();
    let before = std::mem::replace(&mut *shown, now);
    if !before.is_empty() && before != *shown {
        for player in Player::all(world).map(Player::entity).collect::<Vec<_>>() {
            bound::show_labels(world, player);
            menus::refresh(world, player);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_however_it_is_spelt() {
        let local = Moment::parse("2027-01-06T08:30:00", false).unwrap();
        for written in ["2027-01-06 08:30", " 2027/1/6 8:30 ", "2027.01.06t08:30"] {
            assert_eq!(Moment::parse(written, true), Ok(local), "{written}");
        }
        let exact = Moment::Exact("2027-01-06T18:00:00Z".parse().unwrap());
        for written in ["2027-01-06 18:00 utc", "2027-01-06T19:00+01:00", "2027-01-06 18:00:00 Z"] {
            assert_eq!(Moment::parse(written, false), Ok(exact), "{written}");
        }
        for ambiguous in ["06/01/2027", "27-01-06", "2027-02-30", "January", "2027-01-06 6pm"] {
            assert!(Moment::parse(ambiguous, false).is_err(), "{ambiguous}");
        }
    }

    #[test]
    fn the_last_day_belongs_to_the_season() {
        assert_eq!(Moment::parse("2027-01-06", true), Moment::parse("2027-01-07", false));
    }
}
