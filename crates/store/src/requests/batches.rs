//! An admin inspects, voids or reissues a batch of key items.

use keyfall_core::{BatchId, CrateId};
use serde::{Deserialize, Serialize};

use crate::batches::{BatchRow, select_batches};
use crate::error::Result;
use crate::ledger::{Ledger, Reason};
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Actor, Batch, PlayerId, Request};

const LISTED_MAX: u32 = 100;

/// Lists up to 100 batches that were first given to a player: the live one, then the newest first.
#[derive(Clone, Debug)]
pub struct ListBatches {
    /// For which crate.
    pub crate_id: CrateId,
    /// Whose.
    pub player: PlayerId,
}

impl Request for ListBatches {
    type Outcome = Vec<Batch>;
}

impl Apply<Vec<Batch>> for ListBatches {
    const KIND: &'static str = "list-batches";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<Batch>> {
        let holder = tx.player(&self.player)?;
        let rows = tx.sql.all(
            select_batches!(
                "WHERE recipient = ?1 AND crate_id = ?2 ORDER BY void, created_at DESC, id LIMIT ?3"
            ),
            params![holder.as_str(), self.crate_id.as_str(), LISTED_MAX],
            BatchRow::read,
        )?;
        rows.into_iter().map(|batch| batch.describe(tx.sql)).collect()
    }
}

/// Reads one batch, if there is such a batch.
#[derive(Clone, Debug)]
pub struct InspectBatch {
    /// Which batch.
    pub batch: BatchId,
}

impl Request for InspectBatch {
    type Outcome = Option<Batch>;
}

impl Apply<Option<Batch>> for InspectBatch {
    const KIND: &'static str = "inspect-batch";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<Batch>> {
        BatchRow::find(tx.sql, self.batch)?.map(|batch| batch.describe(tx.sql)).transpose()
    }
}

/// Stops every key of a batch from working, and removes those that still wait.
#[derive(Clone, Debug)]
pub struct VoidBatch {
    /// Which batch.
    pub batch: BatchId,
    /// Whether its first recipient gets new keys for the unredeemed ones. This can follow an earlier void.
    pub reissue: bool,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`VoidBatch`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VoidOutcome {
    /// The batch is void.
    Voided {
        /// How many openings it still allowed.
        unredeemed: u32,
    },
    /// The batch is void, and new keys wait for its first recipient.
    Reissued {
        /// The recipient's live batch, which the new keys are in.
        batch: BatchId,
        /// How many new keys there are.
        count: u32,
    },
    /// It was already void or, for a reissue, already reissued.
    AlreadyDone,
    /// There is no such batch.
    Unknown,
}

impl Request for VoidBatch {
    type Outcome = VoidOutcome;
}

impl Apply<VoidOutcome> for VoidBatch {
    const KIND: &'static str = "void-batch";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<VoidOutcome> {
        let Some(batch) = BatchRow::find(tx.sql, self.batch)? else { return Ok(VoidOutcome::Unknown) };
        if batch.successor.is_some() || (batch.void && !self.reissue) {
            return Ok(VoidOutcome::AlreadyDone);
        }
        let recipient = tx.holder(batch.recipient.clone())?;
        let ledger = Ledger::new(tx, &self.actor);
        if !batch.void {
            batch.make_void(tx, &ledger)?;
        }
        let count = batch.unredeemed();
        if !self.reissue {
            return Ok(VoidOutcome::Voided { unredeemed: count });
        }

        let successor = BatchRow::live(tx, &batch.crate_id, &recipient)?;
        successor.issue(tx, &ledger, count, Reason::Reissue)?;
        tx.sql.execute(
            "UPDATE batches SET successor = ?2 WHERE id = ?1",
            params![batch.id.to_string().as_str(), successor.id.to_string().as_str()],
        )?;
        Ok(VoidOutcome::Reissued { batch: successor.id, count })
    }
}
