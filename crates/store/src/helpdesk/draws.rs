//! What one player has drawn, in all crates at once.

use std::collections::BTreeMap;

use keyfall_core::{CrateId, Wins};

use super::holder_of;
use crate::error::Result;
use crate::sql::params;
use crate::{PlayerId, Reader};

/// How often a player drew each reward, duplicates included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draws {
    /// By crate.
    pub wins: BTreeMap<CrateId, Wins>,
    /// When the counting began, if the limit has left out older entries.
    pub cut_at_ms: Option<i64>,
}

impl Reader {
    /// The draws since a time, among the latest `entries_max` ledger entries that gave the player anything.
    pub fn latest_draws(&self, player: &PlayerId, since_ms: i64, entries_max: u32) -> Result<Draws> {
        let left_out = "SELECT id, at FROM ledger
                        WHERE id = (SELECT id FROM ledger WHERE target = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)";
        let counts = "SELECT scope, reward, COUNT(*) FROM ledger
                      WHERE target = ?1 AND id > ?2 AND reason IN ('win', 'duplicate') AND at >= ?3
                      GROUP BY scope, reward";
        self.sql.snapshot(|sql| {
            let holder = holder_of(sql, player)?;
            let cut = sql
                .one(left_out, params![holder.as_str(), entries_max], |row| Ok((row.int(0)?, row.int(1)?)))?;
            let cut_at_ms = cut.map(|(_, at)| at).filter(|at| *at >= since_ms);
            let mut draws = Draws { cut_at_ms, ..Draws::default() };
            sql.for_each(
                counts,
                params![holder.as_str(), cut.map_or(0, |(id, _)| id), since_ms],
                &mut |row| {
                    draws
                        .wins
                        .entry(row.parse(0)?)
                        .or_default()
                        .insert(row.parse(1)?, row.int(2)?.unsigned_abs());
                    Ok(())
                },
            )?;
            Ok(draws)
        })
    }
}
