//! Moving about: the spawn, portals, launch pads, double jump and flight.

mod arrival;
mod flight;
mod pads;
mod portals;
mod region;
mod spawn;

use std::ops::RangeInclusive;

use keyfall_config::{Effect, Node, Values};
use keyfall_host::commands::{Command, Refusal};
use keyfall_host::players::Player;
use keyfall_host::sessions::{LAUNCH_SPEED_MAX, Place};
use keyfall_host::{effects, placeholders};
use valence::prelude::*;

use crate::config;

/// The most portals, and the most launch pads. Every step into another block is tried against them.
const ENTRIES_MAX: usize = 200;

pub(crate) struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((spawn::SpawnPlugin, portals::PortalsPlugin, pads::PadsPlugin, flight::FlightPlugin));
        app.add_systems(Last, arrival::play_effects);
    }
}

/// Reads the entries under a part's `list`, and keeps those that stand in this lobby.
fn read_list<T>(world: &World, part: &Node<'_>, read: impl Fn(&Node<'_>) -> Option<T>) -> Vec<T> {
    let list = part.get("list");
    let entries = list.entries();
    if entries.len() > ENTRIES_MAX {
        list.error(format!("there are {} here, and {ENTRIES_MAX} is the most", entries.len()));
        list.ignore();
        return Vec::new();
    }
    let read_one = |entry: &Node<'_>| {
        let stands_here = config::stands_here(world, entry);
        read(entry).filter(|_| stands_here)
    };
    entries.iter().filter_map(|(_, entry)| read_one(entry)).collect()
}

fn read_block(node: &Node<'_>) -> Option<BlockPos> {
    Place::read(node).map(|place| BlockPos::from_pos(place.position))
}

/// How hard a player is thrown, in blocks a tick.
#[derive(Clone, Copy)]
struct Throw {
    forward: f64,
    up: f64,
}

impl Throw {
    const SPEEDS: RangeInclusive<f64> = 0.0..=LAUNCH_SPEED_MAX;

    fn read(node: &Node<'_>, default: Self) -> Self {
        let speed = |key| {
            let node = node.get(key);
            let speed = node.number()?;
            if !Self::SPEEDS.contains(&speed) {
                node.error(format!("write a speed from 0 to {LAUNCH_SPEED_MAX}, in blocks a tick"));
            }
            Some(speed)
        };
        Self { forward: speed("forward").unwrap_or(default.forward), up: speed("up").unwrap_or(default.up) }
    }

    fn towards(self, yaw: f32) -> DVec3 {
        Look::new(yaw, 0.0).vec().as_dvec3() * self.forward + DVec3::Y * self.up
    }
}

fn yaw_of(world: &World, player: Entity) -> f32 {
    world.get::<Look>(player).map_or(0.0, |look| look.yaw)
}

fn play(world: &mut World, player: Entity, effect: &Effect) {
    let Some(viewer) = Player::get(world, player) else { return };
    effects::play(world, player, effect, &placeholders::values(viewer, ["player"]));
}

fn describe(command: Command, key: &'static str) -> Command {
    command.about(move |world| config::phrase(world, key, Values::new()))
}

fn turned_off(world: &World) -> Refusal {
    config::phrase(world, "moving-turned-off", Values::new()).into()
}
