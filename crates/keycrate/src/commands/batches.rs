//! Key items, and the batches that count them.

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::BatchId;
use keyfall_host::commands::{Call, Fate, Offer, Outcome, Refusal};
use keyfall_host::files::Phrase;
use keyfall_store::{Batch, Gift, InspectBatch, ListBatches, VoidBatch, VoidOutcome};
use valence::prelude::*;

use super::phrase;
use crate::Crate;

const KEY_ITEMS_MAX: u32 = 64;

pub(super) fn give(call: &Call, of: Arc<Crate>) -> Result<Offer, Refusal> {
    let count = call.amount("amount", 1..=KEY_ITEMS_MAX)?.unwrap_or(1);
    Ok(Offer::new(Gift::KeyItems { crate_id: of.id().clone(), count }, move |_, receipt| {
        let key = if receipt.fate == Fate::Held { "keys-held" } else { "key-items-given" };
        of.phrase(key, receipt.values.with("amount", count))
    }))
}

pub(super) fn list(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let player = call.player_id("player")?;
    let values = Values::new().with("player", player.to_string());
    call.submit(world, ListBatches { crate_id: of.id().clone(), player }, move |world, committed| {
        if committed.outcome.is_empty() {
            return Ok(vec![of.phrase("batch-none", values)]);
        }
        Ok(committed.outcome.iter().map(|batch| describe(world, batch)).collect())
    })
}

pub(super) fn inspect(world: &mut World, call: &Call) -> Outcome {
    let (batch, unknown) = id(world, call)?;
    call.submit(world, InspectBatch { batch }, |world, committed| {
        Ok(describe(world, &committed.outcome.ok_or(unknown)?))
    })
}

pub(super) fn void(world: &mut World, call: &Call, reissue: bool) -> Outcome {
    let (batch, unknown) = id(world, call)?;
    let values = Values::new().with("batch", batch.to_string());
    call.submit(world, VoidBatch { batch, reissue, actor: call.actor() }, move |world, committed| {
        match committed.outcome {
            VoidOutcome::Voided { unredeemed } => {
                Ok(phrase(world, "batch-voided", values.with("amount", unredeemed)))
            }
            VoidOutcome::Reissued { batch, count } => Ok(phrase(
                world,
                "batch-reissued",
                values.with("amount", count).with("new", batch.to_string()),
            )),
            VoidOutcome::AlreadyDone => Err(phrase(world, "batch-done", values).into()),
            VoidOutcome::Unknown => Err(unknown.into()),
        }
    })
}

/// The batch that the command names, and what to say if there is none.
fn id(world: &World, call: &Call) -> Result<(BatchId, Phrase), Refusal> {
    let written = call.get("batch").unwrap_or_default();
    let unknown = phrase(world, "batch-unknown", Values::new().with("batch", written));
    Ok((written.parse().map_err(|_| unknown.clone())?, unknown))
}

fn describe(world: &World, batch: &Batch) -> Phrase {
    let values = Values::new()
        .with("batch", batch.id.to_string())
        .with("id", batch.crate_id.as_str())
        .with("player", &batch.recipient)
        .with("issued", batch.issued)
        .with("redeemed", batch.redeemed);
    phrase(world, if batch.void { "batch-void" } else { "batch-live" }, values)
}
