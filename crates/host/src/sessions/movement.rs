//! Keeps a client's word on where it is, and how far it sees, within reason. Also moves and throws players.

use keyfall_wire::messages::{OWN_ENTITY, Push};
use valence::ecs::event::ManualEventReader;
use valence::movement::MovementEvent;
use valence::prelude::*;

use crate::cutscene::{self, Cause};
use crate::events::{Raised, raise};
use crate::outgoing;
use crate::settings::{Place, Settings};

/// The farthest one packet may move a player, as in vanilla.
const STEP_MAX: f64 = 10.0;

/// The fastest [`launch`] along each axis, in blocks a tick. It is what the game itself sends to 1.20.1 at most, and
/// a player who flies that fast along all three still passes the movement check.
pub const LAUNCH_SPEED_MAX: f64 = 3.9;

/// Raised when a step of a player's own has taken their feet into another block, or onto the ground. A teleport
/// raises none, and nor does a step that was refused.
///
/// A walking crowd raises hundreds at each tick, so a hook should find out quickly that it has nothing to do.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moved {
    /// Who moved.
    pub player: Entity,
    /// Where their feet were before this step. It can be up to ten blocks away.
    pub from: DVec3,
    /// Where their feet are.
    pub to: DVec3,
    /// Whether their client says that they stand on something.
    pub on_ground: bool,
}

impl Raised for Moved {}

/// Puts back a player who leapt, since otherwise reach checks would mean nothing, and tells of the other steps.
pub(super) fn check_steps(
    world: &mut World,
    mut reader: Local<ManualEventReader<MovementEvent>>,
    mut steps: Local<Vec<Moved>>,
) {
    steps.extend(reader.iter(world.resource()).filter_map(|step| {
        let (from, to, on_ground) = (step.old_position, step.position, step.on_ground);
        let matters = from.floor() != to.floor() || on_ground && !step.old_on_ground;
        matters.then_some(Moved { player: step.client, from, to, on_ground })
    }));
    for step in steps.drain(..) {
        let Some(mut player) = world.get_entity_mut(step.player) else { continue };
        if step.from.distance(step.to) > STEP_MAX {
            player.insert(Position(step.from));
        } else if player.contains::<Client>() && !player.contains::<Teleport>() {
            raise(world, &step);
        }
    }
}

pub(super) fn cap_view_distance(
    settings: Res<Settings>,
    mut views: Query<&mut ViewDistance, (Changed<ViewDistance>, With<Client>)>,
) {
    for mut view in &mut views {
        if view.get() > settings.view_distance {
            view.set(settings.view_distance);
        }
    }
}

/// Gives a player a velocity in place of their own, in blocks a tick. Each axis is cut to [`LAUNCH_SPEED_MAX`].
/// Returns false, and does nothing, during a cutscene or just before a teleport.
pub fn launch(world: &mut World, player: Entity, velocity: DVec3) -> bool {
    if !velocity.is_finite()
        || cutscene::is_watching(world, player)
        || world.get::<Teleport>(player).is_some()
    {
        return false;
    }
    let limit = DVec3::splat(LAUNCH_SPEED_MAX);
    outgoing::send(world, player, &Push(OWN_ENTITY, velocity.clamp(-limit, limit)));
    true
}

/// Waits for the end of the tick's packets, since a step that is already on its way would undo it.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Teleport(Place);

/// Moves a player at the end of this tick's packets. It ends their cutscene.
pub fn teleport(world: &mut World, player: Entity, to: DVec3) {
    send_to(world, player, Place { position: to, look: None });
}

/// As [`teleport`], and turns them if the place says which way to face.
pub fn send_to(world: &mut World, player: Entity, place: Place) {
    cutscene::interrupt(world, player, Cause::Teleport);
    if let Some(look) = place.look {
        cutscene::leave_facing(world, player, look);
    }
    if let Some(mut player) = world.get_entity_mut(player) {
        player.insert(Teleport(place));
    }
}

pub(super) fn apply_teleports(
    mut commands: Commands,
    mut players: Query<(Entity, &Teleport, &mut Position, &mut Look, &mut HeadYaw), With<Client>>,
) {
    for (player, Teleport(place), mut position, mut look, mut head) in &mut players {
        position.set(place.position);
        if let Some(facing) = place.look {
            (*look, head.0) = (facing, facing.yaw);
        }
        commands.entity(player).remove::<Teleport>();
    }
}
