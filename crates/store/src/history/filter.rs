//! A page of those events in a history that a filter lets through.
//!
//! No index knows a player's entries by crate or reason, since one would slow every opening. So the database skips
//! what cannot match, a stretch at a time, and a page that runs out of time says where to go on.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use keyfall_core::CrateId;

use super::{Bookmark, Direction, Event, place_of, walk};
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::{HistoryPage, Ref};

/// After this many events in a row that do not match, skipping is cheaper than reading on.
const MISSES_MAX: usize = 32;
/// How many entries of each index one query looks through.
const STRETCH: u32 = 2048;
/// An event's reason, and that of an entry which may stand behind it.
const DERIVED: [(&str, &str); 4] =
    [("open", "cost"), ("op", "give"), ("deop", "take"), ("picked-up-by-other", "pick-up")];

/// The greatest id that any of the indexes of a history answers with. It is 0 if none does.
macro_rules! newest {
    (@branch $id:literal, $rows:literal, $condition:literal, $limit:literal) => {
        concat!(
            "SELECT * FROM (SELECT ", $id, " AS id FROM ", $rows, " AND ", $id, " <= ?3 AND ", $id, " >= ?4 ",
            $condition, " ORDER BY 1 DESC ", $limit, ") AS ids"
        )
    };
    ($condition:literal, $limit:literal) => {
        concat!(
            "SELECT COALESCE(MAX(id), 0) FROM (",
            newest!(@branch "id", "ledger WHERE source = ?1", $condition, $limit),
            " UNION ALL ", newest!(@branch "id", "ledger WHERE target = ?1", $condition, $limit),
            " UNION ALL ", newest!(@branch "id", "ledger WHERE source = ?2", $condition, $limit),
            " UNION ALL ",
            newest!(@branch "entry", "inherited CROSS JOIN ledger WHERE id = entry AND uuid = ?1", $condition, $limit),
            ") AS found"
        )
    };
}

/// Which events to show. The default lets all through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Only those in this crate.
    pub crate_id: Option<CrateId>,
    /// Only those with one of these reasons, unless there is none.
    pub reasons: Vec<String>,
    /// Only those from this time on, in milliseconds since 1970.
    pub since_ms: Option<i64>,
    /// Only those before this time.
    pub before_ms: Option<i64>,
    /// Only those with this ref, or with one that begins with it and a `/`.
    pub reference: Option<Ref>,
}

impl Filter {
    /// Whether it lets an event through.
    pub fn matches(&self, event: &Event) -> bool {
        let cites = |wanted: &Ref| {
            let rest = event.reference.as_ref().and_then(|it| it.strip_prefix(wanted.as_str()));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        (self.crate_id.is_none() || self.crate_id == event.crate_id)
            && (self.reasons.is_empty() || self.reasons.contains(&event.reason))
            && self.since_ms.is_none_or(|since| event.at_ms >= since)
            && self.before_ms.is_none_or(|before| event.at_ms < before)
            && self.reference.as_ref().is_none_or(cites)
    }

    /// Up to `count` events, newest first. Each call gets further, however little `patience` it has.
    pub(crate) fn page(
        &self,
        sql: &dyn Sql,
        holder: &Holder,
        from: Option<Bookmark>,
        count: usize,
        patience: Duration,
    ) -> Result<HistoryPage> {
        let (began, mut page) = (Instant::now(), HistoryPage { items: Vec::new(), next: from });
        let is_late = || began.elapsed() >= patience;
        loop {
            let (mut misses, mut is_full, mut is_first) = (0, false, true);
            walk(sql, holder, Direction::NewestFirst(page.next.take()), |event, place| {
                let is_match = self.matches(&event);
                is_full = is_match && page.items.len() == count;
                if is_full || (!is_first && is_late()) || (!is_match && misses == MISSES_MAX) {
                    page.next = Some(place);
                    return ControlFlow::Break(());
                }
                (misses, is_first) = (if is_match { 0 } else { misses + 1 }, false);
                page.items.extend(is_match.then_some(event));
                ControlFlow::Continue(())
            })?;
            if let Some(place) = page.next.filter(|_| !is_full) {
                page.next = self.skip(sql, holder, place, is_late)?;
            }
            if is_full || page.next.is_none() || is_late() {
                return Ok(page);
            }
        }
    }

    /// Moves on to where an event may match, or as far as there is time for. `None` if no more can.
    fn skip(
        &self,
        sql: &dyn Sql,
        holder: &Holder,
        from: Bookmark,
        is_late: impl Fn() -> bool,
    ) -> Result<Option<Bookmark>> {
        let (player, ground, mut top) = (holder.as_str(), holder.ground(), from.entry);
        let entry = loop {
            let bottom = sql.number(
                newest!("", "LIMIT 1 OFFSET ?5"),
                params![player, ground.as_str(), top, 0_i64, STRETCH],
            )?;
            match self.newest_candidate(sql, holder, top, bottom)? {
                0 if bottom == 0 => return Ok(None),
                0 if is_late() => break bottom,
                0 => top = bottom,
                candidate => break candidate,
            }
        };
        let place = place_of(sql, holder, entry)?;
        Ok(Some(if place.entry < from.entry { place } else { from }))
    }

    /// Every event that matches has an entry that this finds, but not the other way round.
    fn newest_candidate(&self, sql: &dyn Sql, holder: &Holder, top: i64, bottom: i64) -> Result<i64> {
        let query = newest!(
            "AND (?5 IS NULL OR scope = ?5) AND at >= ?6 AND at < ?7
             AND (?8 IS NULL OR SUBSTR(reference, 1, LENGTH(?8)) = ?8)
             AND (?9 IS NULL OR ?9 LIKE '% ' || reason || ' %')",
            "LIMIT 1"
        );
        let asked = self.reasons.iter().map(String::as_str);
        let behind = DERIVED.iter().filter(|(shown, _)| asked.clone().any(|it| it == *shown));
        let reasons: Vec<&str> = asked.clone().chain(behind.map(|(_, written)| *written)).collect();
        let reasons = (!reasons.is_empty()).then(|| format!(" {} ", reasons.join(" ")));
        sql.number(
            query,
            params![
                holder.as_str(),
                holder.ground().as_str(),
                top,
                bottom,
                self.crate_id.as_ref().map(CrateId::as_str),
                self.since_ms.unwrap_or(i64::MIN),
                self.before_ms.unwrap_or(i64::MAX),
                self.reference.as_ref().map(Ref::as_str),
                reasons.as_deref(),
            ],
        )
    }
}
