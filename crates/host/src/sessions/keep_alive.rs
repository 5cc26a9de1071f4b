//! Notices a client that has stopped answering.
//!
//! Valence's own plugin gives up after 8 seconds and does not say why. A client that is loading may take longer.

use std::time::{Duration, Instant};

use keyfall_config::Values;
use keyfall_wire::messages;
use valence::keepalive::Ping;
use valence::prelude::*;

use super::disconnect;
use crate::clock::now;
use crate::files::server_phrase;
use crate::outgoing;

/// The time between two questions, and for an answer, as in vanilla.
const PERIOD_TICKS: i64 = 300;
/// A server that lags waits longer for an answer, but asks as often: clients and proxies hang up after 30 seconds of silence.
const PERIOD: Duration = Duration::from_secs(15);

/// The last question to a client. Its tick is its id.
#[derive(Component)]
pub(super) struct KeepAlive {
    tick: i64,
    time: Instant,
    is_answered: bool,
}

impl KeepAlive {
    pub(super) fn new(tick: i64) -> Self {
        Self { tick, time: Instant::now(), is_answered: true }
    }
}

pub(super) fn ask(world: &mut World, players: &mut QueryState<(Entity, &KeepAlive), With<Client>>) {
    let (tick, time) = (now(world), Instant::now());
    let is_due = |last: &KeepAlive| {
        tick - last.tick >= PERIOD_TICKS || (last.is_answered && time - last.time >= PERIOD)
    };
    let due = players.iter(world).filter(|(_, last)| is_due(last));
    for (player, is_answered) in due.map(|(player, last)| (player, last.is_answered)).collect::<Vec<_>>() {
        if is_answered {
            world.entity_mut(player).insert(KeepAlive { tick, time, is_answered: false });
            outgoing::send(world, player, &messages::KeepAlive(tick.cast_unsigned()));
        } else {
            disconnect(world, player, &server_phrase(world, "kick-timeout", Values::new()));
        }
    }
}

pub(crate) fn answered(world: &mut World, player: Entity, id: u64, arrived: Instant) {
    if let Some(mut last) = world.get_mut::<KeepAlive>(player)
        && !last.is_answered
        && id == last.tick.cast_unsigned()
    {
        last.is_answered = true;
        let ping = Ping((arrived - last.time).as_millis() as i32);
        world.entity_mut(player).insert(ping);
    }
}
