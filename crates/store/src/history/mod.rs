//! A player's history: the ledger entries that concern them, folded into one event for each request and crate.

mod cited;
mod event;
mod filter;

use std::fmt;
use std::ops::ControlFlow;

pub(crate) use cited::cited;
pub use event::Event;
use event::{Draft, Entry, select_entries};
pub use filter::Filter;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};

const ENTRIES_PER_QUERY: u32 = 128;
/// A run of repeats ends after about this many entries, so that a page costs a bounded time to read.
const RUN_ENTRIES_MAX: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    OldestFirst,
    /// From this event, or else from the newest. A run of a plugin's repeats, such as digging, is one event.
    NewestFirst(Option<Bookmark>),
}

/// The place of one event in a history that is read newest first. New events do not move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The last ledger entry of its request.
    entry: i64,
    /// How many events of that request come before it.
    event: usize,
}

impl Bookmark {
    /// Reads what it displays as.
    pub fn parse(text: &str) -> Option<Self> {
        let (entry, event) = text.split_once('.')?;
        let entry = entry.parse().ok().filter(|entry| (0..i64::MAX).contains(entry))?;
        Some(Self { entry, event: event.parse().ok()? })
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.entry, self.event)
    }
}

/// The next entries with ids between `?3` and `?4`. Each branch reads one index in order and has its own limit, so
/// the cost does not depend on how long the history is.
macro_rules! next_entries {
    (@branch $id:literal, $rows:literal, $order:literal) => {
        concat!(
            "SELECT * FROM (SELECT ", $id, " FROM ", $rows, " AND ", $id, " > ?3 AND ", $id, " < ?4
                            ORDER BY 1 ", $order, " LIMIT ?5) AS ids"
        )
    };
    ($order:literal) => {
        concat!(
            select_entries!(), "WHERE id IN (",
            next_entries!(@branch "id", "ledger WHERE source = ?1", $order),
            " UNION ", next_entries!(@branch "id", "ledger WHERE target = ?1", $order),
            " UNION ", next_entries!(@branch "id", "ledger WHERE source = ?2", $order),
            " UNION ", next_entries!(@branch "entry", "inherited WHERE uuid = ?1", $order),
            " ORDER BY 1 ", $order, " LIMIT ?5) ORDER BY id ", $order
        )
    };
}

/// Passes a holder's events to `each` until it breaks, and says whether anything is known of the holder.
pub(crate) fn walk(
    sql: &dyn Sql,
    holder: &Holder,
    direction: Direction,
    mut each: impl FnMut(Event, Bookmark) -> ControlFlow<()>,
) -> Result<bool> {
    let (query, start) = match direction {
        Direction::OldestFirst => (next_entries!("ASC"), None),
        Direction::NewestFirst(start) => (next_entries!("DESC"), start),
    };
    let ground = holder.ground();
    let (mut above, mut below) =
        (last_inherited(sql, holder)?, start.map_or(i64::MAX, |start| start.entry + 1));
    let mut is_known = holder.has_account(sql)?;
    let mut request: Vec<Entry> = Vec::new();
    let mut finish = |request: &mut Vec<Entry>| -> Result<ControlFlow<()>> {
        let entry = request.iter().map(|entry| entry.id).max().unwrap_or(0);
        let passed = start.filter(|start| start.entry == entry).map_or(0, |start| start.event);
        // Money comes last, so that it can join the event that it paid for or came with.
        request.sort_by_key(|entry| (entry.currency.is_some(), entry.id));
        let mut events = fold(sql, holder, request.drain(..))?;
        if direction != Direction::OldestFirst {
            events.reverse();
        }
        let mut events = events.into_iter().enumerate().skip(passed);
        Ok(events.try_for_each(|(index, event)| each(event, Bookmark { entry, event: index })))
    };

    loop {
        let bounds = params![holder.as_str(), ground.as_str(), above, below, ENTRIES_PER_QUERY];
        let entries = sql.all(query, bounds, Entry::read)?;
        match (entries.last(), direction) {
            (None, _) => return finish(&mut request).map(|_| is_known),
            (Some(last), Direction::OldestFirst) => above = last.id,
            (Some(last), Direction::NewestFirst(_)) => below = last.id,
        }
        is_known = true;
        for entry in entries {
            let is_next_request = request.last().is_some_and(|last| {
                let may_run_on = direction != Direction::OldestFirst && request.len() < RUN_ENTRIES_MAX;
                last.request_id != entry.request_id && !(may_run_on && entry.repeats(last))
            });
            if is_next_request && finish(&mut request)?.is_break() {
                return Ok(true);
            }
            request.push(entry);
        }
    }
}

/// The place of the newest event of the request that wrote one of a holder's entries.
fn place_of(sql: &dyn Sql, holder: &Holder, entry: i64) -> Result<Bookmark> {
    let (ground, mut last, mut request) = (holder.ground(), entry - 1, None);
    loop {
        let bounds = params![holder.as_str(), ground.as_str(), last, i64::MAX, ENTRIES_PER_QUERY];
        let entries = sql.all(next_entries!("ASC"), bounds, Entry::read)?;
        let same =
            entries.iter().take_while(|it| it.request_id == *request.get_or_insert(it.request_id.clone()));
        let same: Vec<i64> = same.map(|it| it.id).collect();
        last = same.last().copied().unwrap_or(last);
        if same.len() < ENTRIES_PER_QUERY as usize {
            return Ok(Bookmark { entry: last, event: 0 });
        }
    }
}

/// Makes the entries under a name part of the history of the account that has just logged in with it.
pub(crate) fn inherit(sql: &dyn Sql, name: &Holder, account: &Holder) -> Result<()> {
    sql.execute(
        "INSERT INTO inherited (entry, uuid)
         SELECT id, ?2 FROM ledger WHERE source = ?1 AND id > ?3 UNION SELECT id, ?2 FROM ledger WHERE target = ?1 AND id > ?3
         ON CONFLICT DO NOTHING",
        params![name.as_str(), account.as_str(), last_inherited(sql, name)?],
    )?;
    Ok(())
}

/// Where a name's own history begins: what came before belongs to the accounts that have had the name.
///
/// It reads backwards and stops there, since every login asks.
pub(crate) fn last_inherited(sql: &dyn Sql, holder: &Holder) -> Result<i64> {
    if holder.is_account() {
        return Ok(0);
    }
    sql.number(
        "SELECT COALESCE(MAX(id), 0) FROM (
             SELECT * FROM (SELECT id FROM ledger WHERE source = ?1 AND EXISTS (SELECT 1 FROM inherited WHERE entry = id)
                            ORDER BY id DESC LIMIT 1) AS taken
             UNION ALL
             SELECT * FROM (SELECT id FROM ledger WHERE target = ?1 AND EXISTS (SELECT 1 FROM inherited WHERE entry = id)
                            ORDER BY id DESC LIMIT 1) AS given
         ) AS newest",
        params![holder.as_str()],
    )
}

/// The events of one request's entries.
fn fold(sql: &dyn Sql, holder: &Holder, entries: impl Iterator<Item = Entry>) -> Result<Vec<Event>> {
    let mut drafts: Vec<Draft> = Vec::new();
    for entry in entries {
        let index = drafts.iter().position(|draft| draft.is_about(&entry)).unwrap_or_else(|| {
            drafts.push(Draft::new(holder, &entry));
            drafts.len() - 1
        });
        drafts[index].add(sql, holder, entry)?;
    }
    Ok(drafts.into_iter().map(Draft::finish).collect())
}
