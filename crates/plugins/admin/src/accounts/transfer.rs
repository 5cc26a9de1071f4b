//! `account transfer`.

use keyfall_config::Values;
use keyfall_host::commands::{Call, Outcome, Refusal, Status};
use keyfall_host::{backups, network, reports};
use keyfall_store::PlayerId;
use keyfall_store::support::{TransferAccount, TransferPlan};
use valence::prelude::*;

use super::{Action, check_rank, counts, disconnect, disconnect_departed, offer, phrase, refusal};

pub(super) fn preview(world: &mut World, call: &Call, replace_records: bool) -> Outcome {
    let (from, to) = (call.player_id("player")?, call.player_id("target")?);
    let transfer = TransferAccount { from, to, replace_records, actor: call.actor() };
    let (asked, admin) = (transfer.clone(), call.clone());
    reports::read(
        world,
        call,
        move |reader| reader.preview_transfer(&asked),
        move |world, plan| {
            let plan = plan.map_err(|obstacle| refusal(world, obstacle))?;
            check_rank(world, &admin, &plan.moved)?;
            let parts = [
                Some("transfer-preview"),
                Some(if plan.to.has_joined { "transfer-merge" } else { "transfer-new" }),
                plan.moved.op.then_some("transfer-op"),
                plan.moved.banned.then_some("transfer-ban"),
            ];
            let mut lines: Vec<_> =
                parts.into_iter().flatten().map(|key| phrase(world, key, values(&plan))).collect();
            let transfer =
                TransferAccount { from: plan.from.uuid.into(), to: plan.to.uuid.into(), ..transfer };
            lines.push(offer(world, &admin, Action::Transfer(transfer)));
            Ok(lines)
        },
    )
}

pub(super) fn carry_out(world: &mut World, call: &Call, transfer: TransferAccount) -> Outcome {
    let call = call.clone();
    backups::back_up(world, "before-transfer", move |world, backup| {
        let outcome = match backup {
            Ok(file) => submit(world, &call, transfer, file.display().to_string()),
            Err(cause) => {
                Err(Refusal::from(phrase(world, "transfer-no-backup", Values::new().with("cause", cause))))
            }
        };
        call.sender().resume(world, outcome);
    });
    Ok(Status::Pending)
}

fn submit(world: &mut World, call: &Call, transfer: TransferAccount, backup: String) -> Outcome {
    // They leave first, so all that they still have to write is ahead of the transfer.
    if let PlayerId::Uuid(uuid) = transfer.from {
        disconnect(world, uuid);
    }
    call.submit(world, transfer, move |world, committed| {
        let plan = committed.outcome.map_err(|obstacle| refusal(world, obstacle))?;
        tracing::info!("The account of {} was transferred to {}", plan.from.label, plan.to.label);
        disconnect_departed(world);
        network::remove_if_banned(world, plan.to.uuid);
        Ok(phrase(world, "transfer-done", values(&plan).with("file", backup)))
    })
}

fn values(plan: &TransferPlan) -> Values {
    counts(&plan.moved).with("from", &plan.from.label).with("to", &plan.to.label)
}
