//! Finishes an erasure whose bytes are still in the SQLite file, after a crash or because a long read was in the way.

use keyfall_host::clock::now;
use keyfall_host::storage;
use keyfall_store::support::IsWipeDue;
use valence::prelude::*;

const RETRY_TICKS: i64 = 5 * 60 * 20;

/// The tick at which to ask whether a wipe is due. Every start asks once.
#[derive(Resource)]
pub(super) struct NextCheck(Option<i64>);

impl Default for NextCheck {
    fn default() -> Self {
        Self(Some(0))
    }
}

pub(super) fn try_later(world: &mut World) {
    let later = now(world) + RETRY_TICKS;
    world.insert_resource(NextCheck(Some(later)));
}

pub(super) fn wipe_when_due(world: &mut World) {
    let now = now(world);
    if world.resource_mut::<NextCheck>().0.take_if(|tick| *tick <= now).is_none() {
        return;
    }
    storage::submit(world, IsWipeDue, |world, result| match result.map(|committed| committed.outcome) {
        Ok(true) => wipe(world),
        Ok(false) => {}
        Err(_) => try_later(world),
    });
}

fn wipe(world: &World) {
    let database = storage::database(world);
    storage::off_tick(
        world,
        move || database.wipe(),
        |world, wiped| match wiped {
            Ok(()) => tracing::info!("What was left of an erased account is gone from the database's file"),
            Err(error) => {
                tracing::warn!(
                    "The database's file may still hold an erased account, and will be tried again: {error}"
                );
                try_later(world);
            }
        },
    );
}
