//! Takes commands from the delivery queue to their targets.
//!
//! Each target has a lane with one command in it: started, sent on a thread of its own, and finished.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use keyfall_host::clock::now;
use keyfall_host::storage;
use keyfall_remote::target::{Failure, Message, Target};
use keyfall_store::{DueTargets, FinishSending, Outgoing, Setback, StartSending};
use valence::prelude::*;

use super::targets::Targets;

const LOOK_TICKS: i64 = 10;
const LOGGED_CHARS_MAX: usize = 200;
/// For one attempt, and as long again for the commit before it. Both fit in the 30 seconds after which other
/// servers take this one for dead.
const SEND_TIME: Duration = Duration::from_secs(10);

#[derive(Resource, Default)]
pub(super) struct Lanes {
    busy: HashSet<String>,
    is_looking: bool,
    is_closed: bool,
}

impl Lanes {
    /// Lets what is under way finish, and starts no more.
    pub(super) fn close(&mut self) {
        self.is_closed = true;
    }
}

pub(super) fn look_for_work(world: &mut World) {
    let lanes = world.resource::<Lanes>();
    if now(world) % LOOK_TICKS != 0 || lanes.is_looking {
        return;
    }
    let idle = world.resource::<Targets>().0.iter().filter(|(name, _)| !lanes.busy.contains(*name));
    let targets: Vec<_> = idle.map(|(name, target)| next_for(name, &**target)).collect();
    if targets.is_empty() {
        return;
    }
    world.resource_mut::<Lanes>().is_looking = true;
    storage::submit(world, DueTargets { targets }, |world, result| {
        world.resource_mut::<Lanes>().is_looking = false;
        for name in result.into_iter().flat_map(|committed| committed.outcome) {
            start(world, name);
        }
    });
}

fn next_for(name: &str, target: &dyn Target) -> StartSending {
    StartSending { target: name.to_owned(), ignores_repeats: target.ignores_repeats() }
}

fn start(world: &mut World, name: String) {
    let Some(target) = world.resource::<Targets>().0.get(&name).cloned() else { return };
    let mut lanes = world.resource_mut::<Lanes>();
    if lanes.is_closed || !lanes.busy.insert(name.clone()) {
        return;
    }
    let asked = Instant::now();
    storage::submit(world, next_for(&name, &*target), move |world, result| {
        match result.ok().and_then(|committed| committed.outcome) {
            None => drop(world.resource_mut::<Lanes>().busy.remove(&name)),
            Some(outgoing) if asked.elapsed() > SEND_TIME => {
                finish(world, name, &outgoing, Err(Failure::Unreachable("storage was too slow".into())));
            }
            Some(outgoing) => send(world, name, target, outgoing),
        }
    });
}

fn send(world: &World, name: String, target: Arc<dyn Target>, outgoing: Outgoing) {
    let message = Message {
        id: outgoing.message_id.clone(),
        won_at: Timestamp::from_millisecond(outgoing.at_ms).unwrap_or_default().to_string(),
        player: outgoing.player.clone(),
        uuid: outgoing.uuid.map(|uuid| uuid.to_string()),
        command: outgoing.command.replace("%player%", &outgoing.player),
    };
    let work = move || target.send(&message, SEND_TIME);
    storage::off_tick(world, work, move |world, result| finish(world, name, &outgoing, result));
}

fn finish(world: &World, name: String, outgoing: &Outgoing, result: Result<(), Failure>) {
    let setback = result.err().map(|failure| match failure {
        Failure::Unreachable(cause) => (Setback::Unreachable, cause),
        Failure::Throttled(pause, cause) => (Setback::Throttled(pause), cause),
        Failure::Deferred(cause) => (Setback::Deferred, cause),
        Failure::Refused(cause) => (Setback::Refused, cause),
        Failure::Unknown(cause) => (Setback::Unknown, cause),
    });
    log(&name, outgoing, setback.as_ref());
    storage::insist(
        world,
        FinishSending { id: outgoing.id, attempt: outgoing.attempt, setback },
        move |world| {
            world.resource_mut::<Lanes>().busy.remove(&name);
            start(world, name);
        },
    );
}

fn log(name: &str, Outgoing { id, attempt, player, .. }: &Outgoing, setback: Option<&(Setback, String)>) {
    let what = format!("Delivery {id} for {player}");
    let Some((setback, cause)) = setback else { return tracing::info!("{what} reached {name}") };
    let cause: String = cause.replace(char::is_control, " ").chars().take(LOGGED_CHARS_MAX).collect();
    match setback {
        Setback::Refused => {
            tracing::warn!("{what} was refused by {name}, and waits for `deliveries retry {id}`: {cause}");
        }
        Setback::Unknown => {
            tracing::warn!("{what} may have reached {name}; check there, then retry or cancel it: {cause}");
        }
        _ if attempt.is_power_of_two() => tracing::warn!("{what} will be sent to {name} again: {cause}"),
        _ => {}
    }
}
