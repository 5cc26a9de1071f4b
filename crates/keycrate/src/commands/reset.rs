//! Resets of one player or of a season: a preview, a confirmation, a backup, and only then the change.

use std::collections::HashMap;

use keyfall_config::Values;
use keyfall_host::commands::{Call, Outcome, Refusal, Status};
use keyfall_host::{backups, storage};
use keyfall_store::{Reset, ResetTotals};
use valence::prelude::*;

use super::{named, phrase};

const CONFIRM_TICKS: i64 = 60 * 20;
/// Stands for every crate.
const ALL: &str = "all";

/// The reset that each admin last previewed. The console's is under `None`.
#[derive(Resource, Default)]
pub(super) struct Previews(HashMap<Option<Entity>, Preview>);

struct Preview {
    reset: Reset,
    code: String,
    expires: i64,
}

pub(super) fn preview(world: &mut World, call: &Call, keep_keys: bool) -> Outcome {
    let player = call.get("player").map(|_| call.player_id("player")).transpose()?;
    let crate_id = match call.get("crate").filter(|id| !id.eq_ignore_ascii_case(ALL)) {
        Some(id) => Some(named(world, id)?.id().clone()),
        None => None,
    };
    let values = Values::new().with("player", call.get("player").unwrap_or_default());
    let (admin, reset) =
        (call.sender().player(), Reset { player, crate_id, keep_keys, preview: true, actor: call.actor() });
    call.submit(world, reset.clone(), move |world, committed| {
        let totals = committed.outcome.ok_or_else(|| phrase(world, "unknown-player", values))?;
        let (now, code) =
            (world.resource::<Server>().current_tick(), rand::random_range(100_000..1_000_000).to_string());
        let values = describe(totals).with("code", &code);
        let previews = &mut world.resource_mut::<Previews>().0;
        previews.retain(|_, preview| preview.expires > now);
        previews.insert(
            admin,
            Preview { reset: Reset { preview: false, ..reset }, code, expires: now + CONFIRM_TICKS },
        );
        Ok(phrase(world, "reset-preview", values))
    })
}

pub(super) fn confirm(world: &mut World, call: &Call) -> Outcome {
    let now = world.resource::<Server>().current_tick();
    let previewed = world.resource_mut::<Previews>().0.remove(&call.sender().player());
    let Some(Preview { reset, .. }) =
        previewed.filter(|preview| preview.expires > now && call.get("code") == Some(&preview.code))
    else {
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
