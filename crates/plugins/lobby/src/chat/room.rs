//! `chat lock`, `chat slow` and `chat clear`, which act on this hub until it stops.

use keyfall_config::{Styled, Values, parse_duration};
use keyfall_host::commands::{Call, Outcome, Status};
use keyfall_host::files::Reloaded;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, chat};
use valence::prelude::*;

use super::rules::{BYPASS, Rules};
use super::{DAY_SECONDS, command, sender_name};
use crate::config::{TICKS_PER_SECOND, phrase, seconds};

/// As many lines as the game's chat keeps.
const BLANK_LINES: usize = 100;

pub(super) struct RoomPlugin;

impl Plugin for RoomPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Room>()
            .add_hook(give_way)
            .add_command(command("chat lock", "chat-help-lock", |world, call| lock(world, call, true)))
            .add_command(command("chat unlock", "chat-help-unlock", |world, call| lock(world, call, false)))
            .add_command(
                command("chat slow <time>", "chat-help-slow", slow)
                    .suggest("time", |_| ["off", "5s", "30s"].map(str::to_owned).into()),
            )
            .add_command(command("chat clear", "chat-help-clear", clear));
    }
}

#[derive(Resource, Default)]
pub(super) struct Room {
    pub(super) is_locked: bool,
    slow: Option<Slow>,
}

/// A moderator's slow mode, which gives way when the owner changes the file's.
struct Slow {
    ticks: i64,
    instead_of: i64,
}

impl Room {
    /// How long a player has to wait between two lines.
    pub(super) fn slow_ticks(&self, rules: &Rules) -> i64 {
        self.slow.as_ref().map_or(rules.slow_ticks, |slow| slow.ticks)
    }
}

fn give_way(world: &mut World, _: &Reloaded) {
    let written = world.resource::<Rules>().slow_ticks;
    world.resource_mut::<Room>().slow.take_if(|slow| slow.instead_of != written);
}

fn lock(world: &mut World, call: &Call, is_locked: bool) -> Outcome {
    world.resource_mut::<Room>().is_locked = is_locked;
    announce(world, call, if is_locked { "chat-locked" } else { "chat-unlocked" }, Values::new())
}

fn slow(world: &mut World, call: &Call) -> Outcome {
    let written = call.get("time").unwrap_or_default();
    let Some(ticks) = parse_pause(written) else {
        return Err(phrase(world, "chat-bad-pause", Values::new().with("value", written)).into());
    };
    let instead_of = world.resource::<Rules>().slow_ticks;
    world.resource_mut::<Room>().slow = Some(Slow { ticks, instead_of });
    let key = if ticks == 0 { "chat-slow-off" } else { "chat-slow-on" };
    announce(world, call, key, Values::new().with("time", seconds(ticks)))
}

/// The ticks in `off`, `5` or `1m30s`.
fn parse_pause(written: &str) -> Option<i64> {
    if written.eq_ignore_ascii_case("off") {
        return Some(0);
    }
    let seconds = written.parse().ok().or_else(|| Some(parse_duration(written)?.as_secs_f64()))?;
    (0.0..=DAY_SECONDS).contains(&seconds).then(|| (seconds * TICKS_PER_SECOND as f64).round() as i64)
}

/// The staff keep their chat, to see whom to deal with.
fn clear(world: &mut World, call: &Call) -> Outcome {
    let readers = Player::all(world).filter(|player| !player.has_permission(BYPASS));
    let readers: Vec<Entity> = readers.map(Player::entity).collect();
    chat::tell_each(world, &readers, &Styled::literal(&" \n".repeat(BLANK_LINES)));
    announce(world, call, "chat-cleared", Values::new())
}

fn announce(world: &mut World, call: &Call, key: &'static str, values: Values) -> Outcome {
    let values = values.with("player", sender_name(world, call));
    chat::broadcast(world, &phrase(world, key, values));
    Ok(Status::Done)
}
