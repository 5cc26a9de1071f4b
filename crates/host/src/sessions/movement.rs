//! Keeps a client's word on where it is, and how far it sees, within reason.

use valence::movement::MovementEvent;
use valence::prelude::*;

use crate::cutscene::{self, Cause};
use crate::settings::Settings;

/// The farthest one packet may move a player, as in vanilla.
const STEP_MAX: f64 = 10.0;

/// Puts back a player who leapt; otherwise reach checks would mean nothing.
pub(super) fn refuse_leaps(
    mut moves: EventReader<MovementEvent>,
    mut players: Query<&mut Position, With<Client>>,
) {
    for leap in moves.iter().filter(|step| step.position.distance(step.old_position) > STEP_MAX) {
        if let Ok(mut position) = players.get_mut(leap.client) {
            position.set(leap.old_position);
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

/// Waits for the end of the tick's packets, since a step that is already on its way would undo it.
#[derive(Component)]
pub(super) struct Teleport(DVec3);

/// Moves a player at the end of this tick's packets. It ends their cutscene.
pub fn teleport(world: &mut World, player: Entity, to: DVec3) {
    cutscene::interrupt(world, player, Cause::Teleport);
    if let Some(mut player) = world.get_entity_mut(player) {
        player.insert(Teleport(to));
    }
}

pub(super) fn apply_teleports(
    mut commands: Commands,
    mut players: Query<(Entity, &Teleport, &mut Position), With<Client>>,
) {
    for (player, to, mut position) in &mut players {
        position.set(to.0);
        commands.entity(player).remove::<Teleport>();
    }
}
