//! Commands that read the whole database, and so must keep off the tick, the writer and the reader of histories.

use jiff::civil::Date;
use keyfall_config::Values;
use keyfall_store::{Reader, StoreError};
use valence::prelude::*;

use crate::commands::{Call, Outcome, Refusal, Reply, Status, storage_failed};
use crate::settings::Settings;
use crate::storage;

/// Each has a thread and a connection of its own.
const RUNNING_MAX: usize = 8;

#[derive(Resource, Default)]
struct Running(usize);

/// Runs `work` once all that was submitted before is committed, and ends the command with what `then` makes of it.
pub fn read<A: Send + 'static, T: Into<Reply> + 'static>(
    world: &mut World,
    call: &Call,
    work: impl FnOnce(&Reader) -> Result<A, StoreError> + Send + 'static,
    then: impl FnOnce(&mut World, A) -> Result<T, Refusal> + Send + 'static,
) -> Outcome {
    let mut running = world.get_resource_or_insert_with(Running::default);
    if running.0 == RUNNING_MAX {
        return Err(storage_failed(world, &StoreError::QueueFull));
    }
    running.0 += 1;
    let (database, answer) = (storage::database(world), call.answer(then));
    let work = move || work(&Reader::open(database).map_err(|error| StoreError::Failed(error.to_string()))?);
    storage::after_commits(world, move |world| {
        storage::off_tick(world, work, move |world, result| {
            world.resource_mut::<Running>().0 -= 1;
            answer(world, result);
        });
    });
    Ok(Status::Pending)
}

/// An argument such as `2027-01-31`, or `None` if it was left out.
pub fn day(call: &Call, argument: &str) -> Result<Option<Date>, Refusal> {
    let parse = |text: &str| {
        text.parse().map_err(|_| call.refusal("usage", Values::new().with("usage", "<day> = YYYY-MM-DD")))
    };
    call.get(argument).map(parse).transpose()
}

/// When a day begins in the server's `time-zone`, in milliseconds since 1970. Without a day, that is 0.
pub fn start_of(world: &World, day: Option<Date>) -> i64 {
    let Some(day) = day else { return 0 };
    match day.to_zoned_datetime(world.resource::<Settings>().time_zone().clone()) {
        Ok(start) => start.timestamp().as_millisecond(),
        // Only the first and the last days of the calendar have no timestamp.
        Err(_) => i64::MAX * i64::from(day.year().signum()),
    }
}
