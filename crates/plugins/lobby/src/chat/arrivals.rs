//! Join and quit messages.

use keyfall_config::Node;
use keyfall_host::clock::now;
use keyfall_host::files::Loader;
use keyfall_host::placeholders::Text;
use keyfall_host::players::{Joined, Player, Quitting};
use keyfall_host::{HostApp, chat};
use valence::prelude::*;

use crate::config::{self, TICKS_PER_SECOND};

/// Each goes to everyone, so a rush of logins would otherwise send the square of their number.
const LINES_IN_A_SPAN_MAX: u32 = 10;
const SPAN_TICKS: i64 = 10 * TICKS_PER_SECOND;
const DEFAULT_MAX_ONLINE: usize = 100;

pub(super) struct ArrivalsPlugin;

impl Plugin for ArrivalsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Budget>()
            .add_config(|_, loader| {
                config::part(loader, "join-messages", |part| Arrivals::read(loader, part)).unwrap_or_default()
            })
            .add_hook(joined)
            .add_hook(quitting);
    }
}

#[derive(Resource, Default)]
struct Arrivals {
    join: Option<Text>,
    first_join: Option<Text>,
    quit: Option<Text>,
    max_online: usize,
}

impl Arrivals {
    fn read(loader: &Loader<'_>, part: &Node<'_>) -> Self {
        let text = |key| Text::read(loader, &part.get(key));
        let (join, max_online) = (text("join"), part.get("max-online").integer_in(0..=1_000_000));
        let is_said = |text: &Text| !text.template("").is_empty();
        Self {
            first_join: text("first-join").or_else(|| join.clone()).filter(is_said),
            join: join.filter(is_said),
            quit: text("quit").filter(is_said),
            max_online: max_online.map_or(DEFAULT_MAX_ONLINE, |max| max as usize),
        }
    }
}

/// The lines that were sent since a tick.
#[derive(Resource, Default)]
struct Budget {
    since: i64,
    spent: u32,
}

impl Budget {
    fn spend(&mut self, now: i64) -> bool {
        if now - self.since >= SPAN_TICKS {
            *self = Self { since: now, spent: 0 };
        }
        self.spent += 1;
        self.spent <= LINES_IN_A_SPAN_MAX
    }
}

/// Marks a player who got as far as the lobby. Nobody hears that any other has left.
#[derive(Component)]
struct Arrived;

fn joined(world: &mut World, joined: &Joined) {
    if let Some(mut player) = world.get_entity_mut(joined.player) {
        player.insert(Arrived);
    }
    let arrivals = world.resource::<Arrivals>();
    if let Some(text) = if joined.login.first { arrivals.first_join.clone() } else { arrivals.join.clone() } {
        announce(world, joined.player, &text);
    }
}

fn quitting(world: &mut World, quitting: &Quitting) {
    if world.get::<Arrived>(quitting.player).is_some()
        && let Some(text) = world.resource::<Arrivals>().quit.clone()
    {
        announce(world, quitting.player, &text);
    }
}

fn announce(world: &mut World, player: Entity, text: &Text) {
    let (now, is_crowded) = (now(world), Player::count(world) > world.resource::<Arrivals>().max_online);
    if is_crowded || !world.resource_mut::<Budget>().spend(now) {
        return;
    }
    if let Some(values) = Player::get(world, player).map(|player| text.values(player)) {
        chat::tell_all(world, text, &values);
    }
}
