//! Key items, and the batches that count them.

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::BatchId;
use keyfall_host::commands::{Call, Refusal};
use keyfall_host::files::Phrase;
use keyfall_store::{
    Batch, Gift, GiveKeyItems, GiveOutcome, InspectBatch, ListBatches, VoidBatch, VoidOutcome,
};
use valence::prelude::*;

use super::phrase;
use crate::Crate;

const KEY_ITEMS_MAX: u32 = 64;

pub(super) fn give(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    let (player, count) = (call.name("player")?, count(call)?);
    let values = Values::new().with("player", player.as_str()).with("amount", count);
    let request = GiveKeyItems {
        player,
        crate_id: of.id().clone(),
        count,
        reference: call.reference()?,
        actor: call.actor(),
    };
    call.submit(world, request, move |_, committed| match committed.outcome {
        GiveOutcome::Queued => Ok(of.phrase("key-items-given", values)),
        GiveOutcome::Held => Ok(of.phrase("keys-held", values)),
        GiveOutcome::AlreadyApplied => Ok(of.phrase("ref-repeated", values)),
        GiveOutcome::RefConflict => Err(of.phrase("ref-conflict", values).into()),
    });
    Ok(())
}

pub(super) fn gift(call: &Call, of: &Crate) -> Result<Gift, Refusal> {
    Ok(Gift::KeyItems { crate_id: of.id().clone(), count: count(call)? })
}

fn count(call: &Call) -> Result<u32, Refusal> {
    Ok(call.integer("amount", 1..=KEY_ITEMS_MAX)?.unwrap_or(1))
}

pub(super) fn list(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    let (player, sender) = (call.name("player")?, call.sender().clone());
    let values = Values::new().with("player", player.as_str());
    call.submit(world, ListBatches { crate_id: of.id().clone(), player }, move |world, committed| {
        let Some((last, earlier)) = committed.outcome.split_last() else {
            return Ok(of.phrase("batch-none", values));
        };
        earlier.iter().for_each(|batch| sender.reply(world, &describe(world, batch)));
        Ok(describe(world, last))
    });
    Ok(())
}

pub(super) fn inspect(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let (batch, unknown) = id(world, call)?;
    call.submit(world, InspectBatch { batch }, |world, committed| {
        Ok(describe(world, &committed.outcome.ok_or(unknown)?))
    });
    Ok(())
}

pub(super) fn void(world: &mut World, call: &Call, reissue: bool) -> Result<(), Refusal> {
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
    });
    Ok(())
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
