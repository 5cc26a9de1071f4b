//! Runs the rules when a character or the framework has changed, and hands the result to the host's stats.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use keyfall_characters::Sheet;
use keyfall_host::files::Phrase;
use keyfall_host::menus;
use keyfall_host::players::{Account, Player};
use keyfall_host::stats::{self, Stat, Stats};
use valence::prelude::*;

use crate::catalogue::Game;
use crate::profile::{self, Profile};
use crate::refusals;

/// The derived fields that do something.
pub(crate) const STATS: [(&str, Stat); 3] =
    [("speed", Stat::Speed), ("fortune", Stat::Fortune), ("coins", Stat::Coins)];

/// A reload changes every character at once. Those that do not fit into this much of a tick wait for the next.
const TIME_PER_TICK: Duration = Duration::from_millis(5);

/// What the rules made of a player's character.
#[derive(Component)]
pub(crate) struct Standing {
    version: i64,
    game: Weak<Game>,
    /// Or else why there is none.
    pub(crate) sheet: Result<Sheet, Phrase>,
}

pub(crate) fn follow_accounts(
    world: &mut World,
    changed: &mut QueryState<Entity, Changed<Account>>,
    mut due: Local<VecDeque<Entity>>,
) {
    for player in changed.iter(world).filter_map(|player| Player::get(world, player)) {
        if is_outdated(player) && !due.contains(&player.entity()) {
            due.push_back(player.entity());
        }
    }
    let started = Instant::now();
    while let Some(player) = due.pop_front() {
        update(world, player);
        if started.elapsed() > TIME_PER_TICK {
            break;
        }
    }
}

fn is_outdated(player: Player<'_>) -> bool {
    let version = profile::version(player);
    player.world().get::<Standing>(player.entity()).map_or(version > 0, |standing| {
        standing.version != version || standing.game.as_ptr() != Arc::as_ptr(&Game::live(player.world()))
    })
}

fn update(world: &mut World, entity: Entity) {
    let (game, Some(player)) = (Game::live(world), Player::get(world, entity)) else { return };
    let sheet = Profile::of(&game, player).and_then(|profile| match &profile.character {
        Some(character) => {
            game.framework.sheet(character).map_err(|error| refusals::rule(&game, player, &error))
        }
        None => Ok(Sheet::default()),
    });
    let derived = STATS.iter().filter_map(|&(field, stat)| Some((stat, sheet.as_ref().ok()?.number(field)?)));
    let stats = derived.fold(Stats::default(), |stats, (stat, value)| stats.with(stat, value));
    let standing = Standing { version: profile::version(player), game: Arc::downgrade(&game), sheet };
    world.entity_mut(entity).insert(standing);
    stats::set(world, entity, stats);
    menus::refresh(world, entity);
}
