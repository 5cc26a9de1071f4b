//! Prizes that wait for their winner on another server.

use keyfall_core::PlayerName;
use uuid::Uuid;

use crate::Request;
use crate::account::owner_of;
use crate::error::Result;
use crate::holder::Holder;
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;

/// A target has listed players who are new to it. Their commands go to the front of its line, and that line no longer
/// waits for the target to come back. It answers whether anything was woken, and its cost depends only on these players.
#[derive(Clone, Debug)]
pub struct Arrived {
    /// The target's name, in lower case.
    pub target: String,
    /// Who has joined it.
    pub players: Vec<PlayerName>,
}

impl Request for Arrived {
    type Outcome = bool;
}

impl Apply<bool> for Arrived {
    const KIND: &'static str = "arrived";
    const REMEMBERED: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        super::check_list("players", &self.players)?;
        // The `||` keeps the database from the target's index, which holds every absent winner.
        let any = "SELECT 1 FROM deliveries
                   WHERE holder = ?1 AND state IN ('deferred', 'outgoing') AND target || '' = ?2 LIMIT 1";
        let wake = "UPDATE deliveries SET state = 'outgoing', due_at = -1
                    WHERE holder = ?1 AND state IN ('deferred', 'outgoing') AND target || '' = ?2";
        let resume = "UPDATE deliveries SET due_at = 0 WHERE target = ?1 AND state = 'unreachable'";
        let mut woken = 0;
        for name in &self.players {
            let account = owner_of(tx.sql, name.as_str())?.map(Holder::account);
            for holder in [Holder::name(name.as_str())].into_iter().chain(account) {
                if tx.sql.exists(any, params![holder.as_str(), self.target.as_str()])? {
                    woken +=
                        tx.sql.execute(wake, params![tx.lock(holder)?.as_str(), self.target.as_str()])?;
                }
            }
        }
        woken += tx.sql.execute(resume, params![self.target.as_str()])?;
        Ok(woken > 0)
    }
}

/// Counts a player's commands that have yet to reach each target.
#[derive(Clone, Copy, Debug)]
pub struct CountElsewhere {
    /// Whose.
    pub player: Uuid,
}

impl Request for CountElsewhere {
    type Outcome = Vec<(String, u32)>;
}

impl Apply<Vec<(String, u32)>> for CountElsewhere {
    const KIND: &'static str = "count-elsewhere";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<(String, u32)>> {
        let query = "SELECT target, COUNT(*) FROM deliveries
                     WHERE holder = ?1 AND state IN ('outgoing', 'unreachable', 'deferred', 'failed') AND LENGTH(target) > 0
                     GROUP BY target ORDER BY target";
        tx.sql.all(query, params![Holder::account(self.player).as_str()], |row| {
            Ok((row.parse(0)?, row.count(1)?))
        })
    }
}
