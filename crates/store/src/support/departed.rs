//! Finds the players whom a server still shows, although their accounts have gone from under them.

use uuid::Uuid;

use crate::Request;
use crate::error::Result;
use crate::holder::Holder;
use crate::request::Apply;
use crate::requests::check_list;
use crate::sql::params;
use crate::tx::Tx;

/// Answers those whose accounts have been erased, or transferred to another, since they logged in.
#[derive(Clone, Debug)]
pub struct ListDeparted {
    /// Who is online.
    pub players: Vec<Uuid>,
}

impl Request for ListDeparted {
    type Outcome = Vec<Uuid>;
}

impl Apply<Vec<Uuid>> for ListDeparted {
    const KIND: &'static str = "list-departed";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<Uuid>> {
        check_list("players", &self.players)?;
        let is_current = "
            SELECT 1 FROM accounts WHERE uuid = ?1 AND NOT EXISTS (
                SELECT 1 FROM ledger WHERE source = ?1 AND reason = 'transfer' AND kind = 'note' AND at >= last_login_at
            )";
        let mut departed = Vec::new();
        for &uuid in &self.players {
            if !tx.sql.exists(is_current, params![Holder::account(uuid).as_str()])? {
                departed.push(uuid);
            }
        }
        Ok(departed)
    }
}
