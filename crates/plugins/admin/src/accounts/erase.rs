//! `account erase`. It makes no backup, which would only be one more copy of the player.

use std::io;
use std::path::PathBuf;

use keyfall_config::Values;
use keyfall_host::commands::{Call, Outcome, Refusal, Status, storage_failed};
use keyfall_host::files::{Folder, Phrase};
use keyfall_host::{reports, storage};
use keyfall_store::support::{Erase, ErasePlan};
use keyfall_store::{DataFolder, PlayerId, StoreError};
use valence::prelude::*;

use super::{Action, check_rank, counts, disconnect, disconnect_departed, offer, phrase, refusal, wipe};

pub(super) fn preview(world: &mut World, call: &Call, keep_mentions: bool) -> Outcome {
    let erase = Erase { player: call.player_id("player")?, keep_mentions, actor: call.actor() };
    let (asked, admin) = (erase.clone(), call.clone());
    reports::read(
        world,
        call,
        move |reader| reader.preview_erase(&asked),
        move |world, plan| {
            let plan = plan.map_err(|obstacle| refusal(world, obstacle))?;
            check_rank(world, &admin, &plan.held)?;
            let parts = [
                Some("erase-preview"),
                plan.held.banned.then_some("erase-ban"),
                (plan.mentions > 0).then_some("erase-mentions"),
                (!plan.linked.is_empty()).then_some("erase-linked"),
            ];
            let mut lines: Vec<_> =
                parts.into_iter().flatten().map(|key| phrase(world, key, values(&plan))).collect();
            let player = plan.uuid.map_or(erase.player, PlayerId::Uuid);
            lines.push(offer(world, &admin, Action::Erase(Erase { player, ..erase })));
            Ok(lines)
        },
    )
}

pub(super) fn carry_out(world: &mut World, call: &Call, erase: Erase) -> Outcome {
    // They leave first, so all that they still have to write is ahead of the erasure.
    if let PlayerId::Uuid(uuid) = erase.player {
        disconnect(world, uuid);
    }
    let call = call.clone();
    storage::submit(world, erase, move |world, result| match result.map(|committed| committed.outcome) {
        Ok(Ok(plan)) => clean_up(world, call, plan),
        Ok(Err(obstacle)) => call.sender().resume(world, Err(refusal(world, obstacle))),
        Err(error) => call.sender().resume(world, Err(storage_failed(world, &error))),
    });
    Ok(Status::Pending)
}

fn clean_up(world: &mut World, call: Call, plan: ErasePlan) {
    tracing::info!("An account was erased");
    disconnect_departed(world);
    // Their records and items may have named the player.
    storage::refresh_everyone(world);
    let folder = DataFolder::new(&storage::database(world), &world.resource::<Folder>().data());
    let trace = plan.trace.clone();
    storage::off_tick(
        world,
        move || (folder.database().wipe(), trace.backups(&folder)),
        move |world, (wiped, backups)| {
            if wiped.is_err() {
                wipe::try_later(world);
            }
            let lines = account_of(world, &plan, wiped, backups);
            call.sender().conclude(world, Ok::<_, Refusal>(lines));
        },
    );
}

/// What was erased, and where the player can still be found.
fn account_of(
    world: &World,
    plan: &ErasePlan,
    wiped: Result<(), StoreError>,
    backups: io::Result<Vec<PathBuf>>,
) -> Vec<Phrase> {
    let say = |key| phrase(world, key, values(plan));
    let failed = |key, cause: String| phrase(world, key, Values::new().with("cause", cause));
    let mut lines = vec![say("erase-done")];
    lines.extend(wiped.err().map(|error| failed("erase-not-wiped", error.to_string())));
    match backups {
        Ok(files) if files.is_empty() => lines.push(say("erase-no-backups")),
        Ok(files) => {
            lines.push(say("erase-backups"));
            let line = |file: &PathBuf| Values::new().with("file", file.display().to_string());
            lines.extend(files.iter().map(|file| phrase(world, "erase-backup", line(file))));
        }
        Err(error) => lines.push(failed("erase-backups-unknown", error.to_string())),
    }
    lines.extend(storage::database(world).file().is_none().then(|| say("erase-postgres")));
    lines.push(say("erase-elsewhere"));
    lines
}

fn values(plan: &ErasePlan) -> Values {
    counts(&plan.held)
        .with("player", &plan.label)
        .with("mentions", plan.mentions)
        .with("linked", plan.linked.join(", "))
}
