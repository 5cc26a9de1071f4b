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
    /// The player has never joined, and is an operator from their first login.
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
        let holder = if self.op { tx.enrol(&self.player)? } else { tx.player(&self.player)? };
        let changes = holder.is_op(tx.sql)? != self.op;
        let ledger = Ledger::new(tx, &self.actor);
        match (changes, self.op) {
            (true, true) => ledger.credit(&holder, Asset::Op, Reason::Give)?,
            (true, false) => ledger.debit(&holder, Asset::Op, Reason::Take)?,
            (false, _) => {}
        }
        Ok(match (holder.has_joined(tx.sql)?, changes) {
            (false, _) if self.op => OpOutcome::Held,
            (_, true) => OpOutcome::Changed,
            (true, false) => OpOutcome::Unchanged,
            (false, false) => OpOutcome::UnknownPlayer,
        })
    }
}
