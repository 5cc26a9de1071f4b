//! Sums of the ledger by day, kept in memory, for a page that has no time to read the whole of it.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use keyfall_core::{CrateId, RewardId, Wins};

use super::Sales;
use super::sales::{Flows, QUARTER_HOUR, day_of, read_flows};
use crate::error::Result;
use crate::sql::params;
use crate::{Reader, StoreError};

/// Few enough that no snapshot is held for long, which would keep SQLite from emptying its log.
const STRETCH_MAX: i64 = 25_000;

/// Entries come in order of time, but for clocks that differ a little. So only this many days need their players
/// remembered.
const OPEN_DAYS: usize = 3;

const DRAWS: &str = "
    SELECT at / ?1 AS quarter, scope, reward, COUNT(*) FROM ledger
    WHERE id > ?2 AND id <= ?3 AND reason IN ('win', 'duplicate') GROUP BY quarter, scope, reward";

const OPENINGS: &str = "
    SELECT at / ?1, scope, COALESCE(source, target), amount FROM ledger
    WHERE id > ?2 AND id <= ?3 AND reason IN ('open', 'open-legacy') ORDER BY id";

/// What the ledger adds up to on each day of a time zone, as far as it has been read.
pub struct DailySums {
    zone: TimeZone,
    read_to: i64,
    flows: Flows,
    draws: BTreeMap<CrateId, BTreeMap<Date, Wins>>,
    activity: BTreeMap<Date, Activity>,
    /// Who has been counted on the days that were added to last, the very last one first.
    counted: VecDeque<(Date, HashSet<u64>)>,
}

/// The openings of one day.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    /// One for each prize or offer, whatever it cost.
    pub openings: BTreeMap<CrateId, u64>,
    /// How many players opened any crate.
    pub players: u64,
}

/// Some entries that have been read, and not yet [added](DailySums::add).
pub struct Stretch {
    read_to: i64,
    flows: Flows,
    draws: Vec<(Date, CrateId, RewardId, u64)>,
    openings: Vec<Opened>,
}

struct Opened {
    day: Date,
    crate_id: CrateId,
    /// A hash of the holder.
    player: u64,
    count: u64,
}

impl Reader {
    /// The number of the ledger's last entry, once no entry before it can still be committed.
    ///
    /// Unlike [`LedgerEnd`](crate::LedgerEnd), it waits for the writers instead of making them wait.
    #[doc(hidden)]
    pub fn settled_end(&self) -> Result<i64, StoreError> {
        let end = self.sql.snapshot(|sql| sql.number("SELECT COALESCE(MAX(id), 0) FROM ledger", &[]))?;
        self.sql.outwait_writers().map(|()| end)
    }

    /// Reads the next entries `after` one, but none beyond a [settled end](Self::settled_end).
    #[doc(hidden)]
    pub fn stretch(&self, zone: &TimeZone, after: i64, end: i64) -> Result<Stretch, StoreError> {
        let read_to = end.min(after.saturating_add(STRETCH_MAX));
        let range = params![QUARTER_HOUR, after, read_to];
        self.sql.snapshot(|sql| {
            let draws = sql.all(DRAWS, range, |row| {
                Ok((day_of(zone, row.int(0)?), row.parse(1)?, row.parse(2)?, row.int(3)?.unsigned_abs()))
            })?;
            let openings = sql.all(OPENINGS, range, |row| {
                Ok(Opened {
                    day: day_of(zone, row.int(0)?),
                    crate_id: row.parse(1)?,
                    player: BuildHasherDefault::<DefaultHasher>::new().hash_one(row.text(2)?),
                    count: row.int(3)?.unsigned_abs(),
                })
            })?;
            Ok(Stretch { read_to, flows: read_flows(sql, zone, after, read_to)?, draws, openings })
        })
    }
}

impl DailySums {
    /// The sums of no entries.
    pub fn new(zone: TimeZone) -> Self {
        let (read_to, flows, draws, activity, counted) = Default::default();
        Self { zone, read_to, flows, draws, activity, counted }
    }

    /// Whose days they are.
    pub fn zone(&self) -> &TimeZone {
        &self.zone
    }

    /// The last entry that is in them.
    pub fn read_to(&self) -> i64 {
        self.read_to
    }

    /// Adds the entries that follow [`read_to`](Self::read_to).
    pub fn add(&mut self, stretch: Stretch) {
        self.read_to = stretch.read_to;
        for (key, flow) in stretch.flows {
            *self.flows.entry(key).or_default() += flow;
        }
        for (day, crate_id, reward, count) in stretch.draws {
            *self.draws.entry(crate_id).or_default().entry(day).or_default().entry(reward).or_default() +=
                count;
        }
        for Opened { day, crate_id, player, count } in stretch.openings {
            let is_new = self.counted_on(day).insert(player);
            let activity = self.activity.entry(day).or_default();
            activity.players += u64::from(is_new);
            *activity.openings.entry(crate_id).or_default() += count;
        }
    }

    fn counted_on(&mut self, day: Date) -> &mut HashSet<u64> {
        let place = self.counted.iter().position(|(known, _)| *known == day);
        let counted = place.and_then(|place| self.counted.remove(place));
        self.counted.push_front(counted.unwrap_or_else(|| (day, HashSet::new())));
        self.counted.truncate(OPEN_DAYS);
        &mut self.counted[0].1
    }

    /// What [`Reader::sales`] answers.
    pub fn sales(&self, since: Option<Date>) -> Sales {
        Sales::of(&self.flows, since)
    }

    /// What [`Reader::draws`] answers.
    pub fn draws(&self, crate_id: &CrateId, since: Option<Date>) -> Wins {
        let mut wins = Wins::new();
        let Some(days) = self.draws.get(crate_id) else { return wins };
        for (reward, count) in days.range(since.unwrap_or(Date::MIN)..).flat_map(|(_, wins)| wins) {
            *wins.entry(reward.clone()).or_default() += count;
        }
        wins
    }

    /// The days on which a crate was opened, oldest first.
    pub fn activity(&self, since: Option<Date>) -> impl Iterator<Item = (Date, &Activity)> {
        self.activity.range(since.unwrap_or(Date::MIN)..).map(|(day, activity)| (*day, activity))
    }
}
