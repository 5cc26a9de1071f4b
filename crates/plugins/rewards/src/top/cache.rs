//! Keeps each leaderboard for a while, so that it is read once however many players look at it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use keyfall_host::clock::now;
use keyfall_host::storage;
use keyfall_store::{Leader, ListLeaders, StoreError};
use valence::prelude::*;

use super::Board;
use crate::calendar::Moment;
use crate::config;

/// How many players are ranked, and so can be told their place.
const RANKED_MAX: u32 = 1000;

type Leaders = Arc<[Leader]>;
type Waiter = Box<dyn FnOnce(&mut World, Result<Leaders, &StoreError>) + Send + Sync>;

#[derive(Resource, Default)]
pub(super) struct Cache {
    read: HashMap<Board, Reading>,
    /// A board is here while storage reads it.
    waiting: HashMap<Board, Vec<Waiter>>,
}

struct Reading {
    leaders: Leaders,
    during: Range<i64>,
    tick: i64,
}

/// A board as it was last read, however long ago. It is empty until then.
pub(super) fn latest(world: &World, board: Board) -> &[Leader] {
    world.resource::<Cache>().read.get(&board).map_or(&[], |reading| &reading.leaders)
}

/// Calls `then` with a board that is fresh enough: at once, or when it has been read.
pub(super) fn with(
    world: &mut World,
    board: Board,
    then: impl FnOnce(&mut World, Result<Leaders, &StoreError>) + Send + Sync + 'static,
) {
    let during = Moment::now(world).period(board.period);
    let is_fresh =
        |it: &&Reading| it.during == during && now(world) - it.tick < config(world).top.refresh_ticks;
    if let Some(reading) = world.resource::<Cache>().read.get(&board).filter(is_fresh) {
        let leaders = reading.leaders.clone();
        return then(world, Ok(leaders));
    }
    let waiting = world.resource_mut::<Cache>().into_inner().waiting.entry(board).or_default();
    waiting.push(Box::new(then));
    if waiting.len() > 1 {
        return;
    }
    let request = ListLeaders { measure: board.measure, during: during.clone(), limit: RANKED_MAX };
    storage::submit(world, request, move |world, result| {
        let (tick, result) = (now(world), result.map(|committed| Leaders::from(committed.outcome)));
        let mut cache = world.resource_mut::<Cache>();
        if let Ok(leaders) = &result {
            cache.read.insert(board, Reading { leaders: leaders.clone(), during, tick });
        }
        for waiter in cache.waiting.remove(&board).unwrap_or_default() {
            waiter(world, result.as_ref().cloned());
        }
    });
}
