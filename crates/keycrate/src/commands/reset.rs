//! Resets of one player or of a season: a preview, a confirmation, a backup, and only then the change.

use keyfall_config::Values;
use keyfall_host::commands::{Call, Outcome, Refusal, Status};
use keyfall_host::{backups, previews, storage};
use keyfall_store::{Reset, ResetTotals};
use valence::prelude::*;

use super::{named, phrase};

/// Stands for every crate.
const ALL: &str = "all";

pub(super) fn preview(world: &mut World, call: &Call, keep_keys: bool) -> Outcome {
    let player = call.get("player").map(|_| call.player_id("player")).transpose()?;
    let crate_id = match call.get("crate").filter(|id| !id.eq_ignore_ascii_case(ALL)) {
        Some(id) => Some(named(world, id)?.id().clone()),
        None => None,
    };
    let values = Values::new().with("player", call.get("player").unwrap_or_default());
    let (admin, reset) =
        (call.clone(), Reset { player, crate_id, keep_keys, preview: true, actor: call.actor() });
    call.submit(world, reset.clone(), move |world, committed| {
        let totals = committed.outcome.ok_or_else(|| phrase(world, "unknown-player", values))?;
        let code = previews::offer(world, &admin, Reset { preview: false, ..reset });
        Ok(phrase(world, "reset-preview", describe(totals).with("code", code)))
    })
}

pub(super) fn confirm(world: &mut World, call: &Call) -> Outcome {
    let Some(reset) = previews::confirm::<Reset>(world, call) else {
        return Err(phrase(world, "reset-unconfirmed", Values::new()).into());
    };
    let call = call.clone();
    backups::back_up(world, "before-reset", move |world, backup| {
        let backup =
            backup.map_err(|cause| phrase(world, "reset-no-backup", Values::new().with("cause", cause)));
        let outcome = backup.map_err(Refusal::from).and_then(|file| {
            call.submit(world, reset, move |world, committed| {
                storage::refresh_everyone(world);
                let values = describe(committed.outcome.unwrap_or_default());
                Ok(phrase(world, "reset-done", values.with("file", file.display().to_string())))
            })
        });
        call.sender().resume(world, outcome);
    });
    Ok(Status::Pending)
}

fn describe(totals: ResetTotals) -> Values {
    let ResetTotals { accounts, keys, unlocks, wallets } = totals;
    Values::new()
        .with("accounts", accounts)
        .with("keys", keys)
        .with("unlocks", unlocks)
        .with("wallets", wallets)
}
