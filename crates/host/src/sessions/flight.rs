//! Flight outside creative mode, and the jump in mid-air that is made of it.
//!
//! A client says nothing of a second press of the jump key unless it may fly. So one that is to jump is told that it
//! may, at no speed, and the flight that it then reports is ended at once.

use keyfall_wire::messages::{Abilities, FlightState, WalkingSpeed};
use valence::entity::OnGround;
use valence::prelude::*;

use super::gliding::Gliding;
use crate::cutscene;
use crate::events::{Raised, raise};
use crate::outgoing::Recipient;
use crate::stats::{Stat, Stats};
use crate::terrain::Terrain;

/// A little over half of a player's width.
const FOOTING: f64 = 0.31;
/// A fence reaches half a block above its own.
const FOOTING_DEPTH: f64 = 0.6;

/// What two quick presses of the jump key do in survival and adventure mode. The other modes fly whatever it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flight {
    /// Nothing.
    #[default]
    None,
    /// They raise [`AirJumped`], once until the player has landed.
    AirJump,
    /// They begin and end a flight, as in creative mode.
    Free,
}

/// Raised when a player with [`Flight::AirJump`] has used it, but never during a cutscene or a glide. They just fall
/// on, unless a hook [launches](super::launch) them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AirJumped {
    /// Who jumped.
    pub player: Entity,
}

impl Raised for AirJumped {}

/// Any change to it, even to the same value, tells the client again.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Wings {
    flight: Flight,
    is_flying: bool,
}

/// Marks a player who has no jump until they land.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Spent;

/// Sets how a player may fly, until they leave. It outlasts changes of game mode, and the latest call wins.
pub fn set_flight(world: &mut World, player: Entity, flight: Flight) {
    let Some(mut player) = world.get_entity_mut(player) else { return };
    let wings = player.get::<Wings>().copied().unwrap_or_default();
    if wings.flight != flight {
        player.insert(Wings { flight, ..wings });
    }
}

/// Answers a client that has begun or ended a flight. One that had no right to is told so in this tick.
pub(crate) fn claim_flight(world: &mut World, player: Entity, is_flying: bool) {
    let mut entity = world.entity_mut(player);
    let flight = entity.get::<Wings>().map_or(Flight::None, |wings| wings.flight);
    let walks = entity.get::<GameMode>().is_some_and(|mode| walks(*mode));
    // What is allowed gets no answer, which could cross the player's next press and undo it.
    if (!walks || flight == Flight::Free || !is_flying)
        && let Some(mut wings) = entity.get_mut::<Wings>()
    {
        wings.bypass_change_detection().is_flying = is_flying;
        return;
    }
    entity.insert(Wings { flight, is_flying });
    let has_jump = walks && flight == Flight::AirJump && !entity.contains::<Spent>();
    if is_flying && has_jump && !cutscene::is_watching(world, player) {
        spend_jump(world, player);
        raise(world, &AirJumped { player });
    }
}

pub(super) fn spend_jump(world: &mut World, player: Entity) {
    let mut player = world.entity_mut(player);
    if let Some(mut wings) = player.get_mut::<Wings>() {
        wings.set_changed();
        player.insert(Spent);
    }
}

type MayLand = (With<Spent>, Without<Gliding>);

pub(super) fn notice_landings(
    mut commands: Commands,
    terrain: Res<Terrain>,
    layers: Query<&ChunkLayer>,
    mut players: Query<(Entity, &OnGround, &Position, &mut Wings), MayLand>,
) {
    let Ok(layer) = layers.get(terrain.layer) else { return };
    for (player, on_ground, feet, mut wings) in &mut players {
        if on_ground.0 && has_footing(layer, feet.0) {
            wings.set_changed();
            commands.entity(player).remove::<Spent>();
        }
    }
}

/// Whether there is anything to stand on. The client's word alone would give it a new jump in mid-air.
fn has_footing(layer: &ChunkLayer, feet: DVec3) -> bool {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
    let under =
        |[x, z]: [f64; 2]| [0.0, FOOTING_DEPTH].map(|depth| DVec3::new(x * FOOTING, -depth, z * FOOTING));
    let mut blocks = corners.into_iter().flat_map(under).map(|offset| BlockPos::from_pos(feet + offset));
    blocks.any(|block| layer.block(block).is_some_and(|block| !block.state.is_air()))
}

fn walks(mode: GameMode) -> bool {
    matches!(mode, GameMode::Survival | GameMode::Adventure)
}

type Able<'a> = (Recipient, &'a GameMode, AnyOf<(&'a mut Wings, &'a Stats)>, Option<&'a Spent>);
type Outdated = Or<(Changed<Wings>, Changed<Stats>, Changed<GameMode>)>;

/// One packet holds both the flight and the walking speed. It follows Valence's for a new game mode, at which the
/// client forgets the flight.
pub(super) fn send_abilities(mut players: Query<Able<'_>, Outdated>) {
    for (mut player, &mode, (mut wings, stats), spent) in &mut players {
        let Wings { flight, is_flying } = wings.as_deref().copied().unwrap_or_default();
        let flight = match if walks(mode) { flight } else { Flight::Free } {
            Flight::Free if is_flying || mode == GameMode::Spectator => FlightState::Flying,
            Flight::Free => FlightState::Ready,
            Flight::AirJump if spent.is_none() => FlightState::Reporting,
            Flight::AirJump | Flight::None => FlightState::Grounded,
        };
        if let Some(wings) = &mut wings {
            wings.bypass_change_detection().is_flying = flight == FlightState::Flying;
        }
        let walking_speed = WalkingSpeed(stats.copied().unwrap_or_default().get(Stat::Speed));
        player.send(&Abilities { mode, flight, walking_speed });
    }
}
