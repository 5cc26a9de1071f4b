//! Players take turns to have their fixtures brought up to date. A tick serves only so many, so in a crowd the
//! turns come round more slowly and the tick costs no more.

use std::collections::VecDeque;

use keyfall_host::players::{Joined, Player};
use keyfall_host::{Hold, HostApp, Labels, clock};
use valence::prelude::*;

use super::fixture::Fixtures;
use super::sight::Sight;

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Heads,
    Texts,
    Everything,
}

struct Queue {
    /// The least time between two turns of one player.
    period_ticks: i64,
    turns_a_tick: usize,
    /// Each player, with the tick from which it is their turn.
    waiting: VecDeque<(Entity, i64)>,
}

#[derive(Resource)]
struct Turns {
    heads: Queue,
    texts: Queue,
}

pub(super) fn add(app: &mut App) {
    let queue = |period_ticks, turns_a_tick| Queue { period_ticks, turns_a_tick, waiting: VecDeque::new() };
    app.insert_resource(Turns { heads: queue(3, 16), texts: queue(20, 8) })
        .add_hook(joined)
        .add_systems(Update, take_turns);
}

fn joined(world: &mut World, &Joined { player, .. }: &Joined) {
    world.entity_mut(player).insert(Sight::default());
    let (now, Turns { heads, texts }) = (clock::now(world), world.resource_mut::<Turns>().into_inner());
    heads.waiting.push_back((player, now));
    texts.waiting.push_front((player, now));
}

fn take_turns(world: &mut World) {
    if world.is_resource_changed::<Fixtures>() {
        Player::entities(world).into_iter().for_each(|player| _ = serve(world, player, Work::Everything));
    }
    world.resource_scope(|world, mut turns: Mut<Turns>| {
        turns.texts.advance(world, Work::Texts);
        turns.heads.advance(world, Work::Heads);
    });
}

impl Queue {
    fn advance(&mut self, world: &mut World, work: Work) {
        let now = clock::now(world);
        for _ in 0..self.turns_a_tick {
            let Some((player, _)) = self.waiting.pop_front_if(|(_, due)| *due <= now) else { return };
            if serve(world, player, work) {
                self.waiting.push_back((player, now + self.period_ticks));
            }
        }
    }
}

/// Returns whether the player is still here.
fn serve(world: &mut World, player: Entity, work: Work) -> bool {
    let Some(mut sight) = world.get_mut::<Sight>(player).map(|mut sight| std::mem::take(&mut *sight)) else {
        return false;
    };
    let (Some(reader), Some(scene), Some(&Position(position))) =
        (Player::get(world, player), Labels::scene(world, player), world.get(player))
    else {
        return false;
    };
    let Fixtures(fixtures) = world.resource();
    if work == Work::Everything {
        sight.clear(scene);
    }
    // A balance would give away the prize that is still falling.
    if work == Work::Everything || work == Work::Texts && !Hold::is_on(world, player) {
        sight.refresh(fixtures, scene, reader, position);
    }
    sight.turn_heads(fixtures, scene, position);
    world.entity_mut(player).insert(sight);
    true
}
