//! The events that cite one ref, whoever they happened to.

use super::event::{Entry, select_entries};
use super::{Event, fold};
use crate::Ref;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};

/// The events of the first `entries_max` entries under a ref, each with its account or name, and whether that is all.
pub(crate) fn cited(
    sql: &dyn Sql,
    reference: &Ref,
    entries_max: u32,
) -> Result<(Vec<(Holder, Event)>, bool)> {
    let query = concat!(select_entries!(), "WHERE reference = ?1 ORDER BY id LIMIT ?2");
    let entries = sql.all(query, params![reference.as_str(), entries_max], Entry::read)?;
    let is_whole = entries.len() < entries_max as usize;

    let mut requests: Vec<(Holder, Vec<Entry>)> = Vec::new();
    for entry in entries {
        let Some(side) = entry.target.as_ref().or(entry.source.as_ref()) else { continue };
        let player = side.bare().parse().map_or_else(|_| side.clone(), Holder::account);
        match requests.iter_mut().find(|(of, all)| *of == player && all[0].request_id == entry.request_id) {
            Some((_, all)) => all.push(entry),
            None => requests.push((player, vec![entry])),
        }
    }
    let mut events = Vec::new();
    for (player, entries) in requests {
        events.extend(fold(sql, &player, entries.into_iter())?.into_iter().map(|it| (player.clone(), it)));
    }
    Ok((events, is_whole))
}
