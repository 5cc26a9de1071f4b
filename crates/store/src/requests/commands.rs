//! The host runs the commands that wait for a player.

use uuid::Uuid;

use crate::commands::{Command, one_line};
use crate::error::Result;
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{DeliveryId, Request};

const STARTED_AT_ONCE_MAX: u32 = 16;

/// Marks the oldest 16 of a player's waiting commands as started, and answers them in order.
///
/// The host runs each and follows it with a [`FinishCommand`]. None is handed out twice unless an admin retries it.
#[derive(Clone, Debug)]
pub struct StartCommands {
    /// Whose.
    pub player: Uuid,
}

impl Request for StartCommands {
    type Outcome = Vec<(DeliveryId, String)>;
}

impl Apply<Vec<(DeliveryId, String)>> for StartCommands {
    const KIND: &'static str = "start-commands";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<(DeliveryId, String)>> {
        let account = tx.account(self.player)?;
        let mut started = tx.sql.all(
            "UPDATE deliveries SET state = 'started', server_id = ?2
             WHERE id IN (SELECT id FROM deliveries WHERE holder = ?1 AND state = 'queued' ORDER BY id LIMIT ?3)
             RETURNING id, payload",
            params![account.as_str(), tx.server_id, STARTED_AT_ONCE_MAX],
            |row| Ok((DeliveryId(row.int(0)?), row.parse(1)?)),
        )?;
        started.sort();
        Ok(started)
    }
}

/// Removes a command that has run, or keeps one that failed for an admin to retry or cancel.
///
/// It answers `false`, and changes nothing, unless this server has the command started.
#[derive(Clone, Debug)]
pub struct FinishCommand {
    /// Which command.
    pub id: DeliveryId,
    /// Why it failed, if it did. The first 512 characters are kept, on one line.
    pub failure: Option<String>,
}

impl Request for FinishCommand {
    type Outcome = bool;
}

impl Apply<bool> for FinishCommand {
    const KIND: &'static str = "finish-command";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        if Command::find(tx, self.id)?.is_none() {
            return Ok(false);
        }
        let rows = if let Some(failure) = &self.failure {
            let failure = one_line(failure);
            tx.sql.execute(
                "UPDATE deliveries SET state = 'failed', failure = ?3
                 WHERE id = ?1 AND state = 'started' AND server_id = ?2",
                params![self.id.0, tx.server_id, failure.as_str()],
            )?
        } else {
            let done = "DELETE FROM deliveries WHERE id = ?1 AND state = 'started' AND server_id = ?2";
            tx.sql.execute(done, params![self.id.0, tx.server_id])?
        };
        Ok(rows == 1)
    }
}
