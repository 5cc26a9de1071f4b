//! An admin makes or unmakes an operator.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, PlayerId, Request};

/// Sets whether a player is an operator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetOp {
    /// Who.
    pub player: PlayerId,
    /// Whether they are to be one.
    pub op: bool,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`SetOp`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OpOutcome {
    /// The account changed, or an op that was held has been cancelled.
    Changed,
    /// The account was already as asked.
    Unchanged,
    /// The player has never joined, or the name may have changed hands. Whoever logs in with it is an operator.
    Held,
    /// Refused: a deop, for a name with no account and no held op.
    UnknownPlayer,
}

impl Request for SetOp {
    type Outcome = OpOutcome;
}

impl Apply<OpOutcome> for SetOp {
    const KIND: &'static str = "op";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<OpOutcome> {
        let ledger = Ledger::new(tx, &self.actor);
        if self.op {
            let owner = tx.enrol(&self.player)?;
            let holder = tx.recipient(&self.player, &owner)?;
            let changes = !holder.is_op(tx.sql)?;
            if changes {
                ledger.credit(&holder, Asset::Op, Reason::Give)?;
            }
            return Ok(match (holder.has_joined(tx.sql)?, changes) {
                (false, _) => OpOutcome::Held,
                (true, true) => OpOutcome::Changed,
                (true, false) => OpOutcome::Unchanged,
            });
        }

        let is_known = tx.player(&self.player)?.has_joined(tx.sql)?;
        let mut outcome = if is_known { OpOutcome::Unchanged } else { OpOutcome::UnknownPlayer };
        for holder in tx.holders(&self.player)? {
            if holder.is_op(tx.sql)? {
                ledger.debit(&holder, Asset::Op, Reason::Take)?;
                outcome = OpOutcome::Changed;
            }
        }
        Ok(outcome)
    }
}
