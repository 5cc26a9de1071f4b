//! Moves plugins' records. What a value means is its plugin's business, so two are never added up.

use super::merge::Merge;
use crate::Record;
use crate::deliveries::{Parcel, State};
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Reason};
use crate::records;
use crate::sql::{Sql, params};
use crate::support::Obstacle;

/// A record that both accounts have.
struct Pair {
    plugin: String,
    name: String,
    from: Record,
    to: Record,
}

impl Pair {
    fn all(sql: &dyn Sql, from: &Holder, to: &Holder) -> Result<Vec<Self>> {
        let (mut theirs, mut pairs) = (records::of(sql, to)?, Vec::new());
        for (plugin, records) in records::of(sql, from)? {
            for (name, from) in records {
                if let Some(to) = theirs.get_mut(&plugin).and_then(|records| records.remove(&name)) {
                    pairs.push(Self { plugin: plugin.clone(), name, from, to });
                }
            }
        }
        Ok(pairs)
    }
}

fn is_blank(record: &Record) -> bool {
    record.value.is_empty() && record.items.is_empty()
}

impl Merge<'_> {
    /// Of a record that both have, the old account's stays unless it is blank. What was stowed in the other waits.
    pub(super) fn move_records(&self) -> Result<()> {
        let Self { tx, ledger, from, to } = *self;
        for pair in Pair::all(tx.sql, from, to)? {
            let (kept, dropped, items) =
                if is_blank(&pair.from) { (to, from, &pair.from.items) } else { (from, to, &pair.to.items) };
            for item in items {
                Parcel::queue(tx, to, State::Waiting, item, 1)?;
                ledger.transfer(&to.stowed(), to, Asset::items(item, 1), Reason::Transfer)?;
            }
            let (plugin, name) = (pair.plugin.as_str(), pair.name.as_str());
            tx.sql.execute(
                "DELETE FROM records WHERE holder = ?1 AND plugin = ?2 AND name = ?3",
                params![dropped.as_str(), plugin, name],
            )?;
            // Nothing that was decided from either of the two can pass for current.
            tx.sql.execute(
                "UPDATE records SET version = ?4 WHERE holder = ?1 AND plugin = ?2 AND name = ?3",
                params![kept.as_str(), plugin, name, pair.from.version.saturating_add(pair.to.version)],
            )?;
        }
        tx.sql.execute(
            "UPDATE records SET holder = ?2 WHERE holder = ?1",
            params![from.as_str(), to.as_str()],
        )?;
        Ok(())
    }
}

pub(super) fn conflict(sql: &dyn Sql, from: &Holder, to: &Holder) -> Result<Option<Obstacle>> {
    let clash =
        Pair::all(sql, from, to)?.into_iter().find(|pair| !is_blank(&pair.from) && !is_blank(&pair.to));
    Ok(clash.map(|Pair { plugin, name, .. }| Obstacle::BothHaveRecord { plugin, name }))
}
