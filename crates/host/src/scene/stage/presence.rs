//! Whether a player is still at their stage.

use std::sync::{Arc, Weak};

use valence::prelude::*;
use valence::teleport::TeleportState;

use crate::menus;
use crate::scene::Labels;

/// How many blocks a player may move before they have walked off. A jump stays within it.
const STRAY_MAX: f64 = 1.8;

#[derive(Component)]
#[component(storage = "SparseSet")]
pub(in crate::scene) struct OnStage {
    stage: Weak<()>,
    feet: DVec3,
    pub(super) yaw: f32,
    turning: Turning,
    left: bool,
}

/// Turning a player's view is a teleport to Valence, and the only one that does not end a stage.
#[derive(Clone, Copy)]
enum Turning {
    Due,
    Sent,
    Done { teleports: u32 },
}

impl OnStage {
    pub(super) fn new(token: &Arc<()>, feet: DVec3, yaw: f32) -> Self {
        Self { stage: Arc::downgrade(token), feet, yaw, turning: Turning::Due, left: false }
    }

    pub(super) fn attends(&self, token: &Arc<()>) -> bool {
        !self.left && std::ptr::eq(self.stage.as_ptr(), Arc::as_ptr(token))
    }
}

/// Runs after the tick's packets, since a turn of the head that is already on its way would undo ours.
pub(in crate::scene) fn watch_players(
    mut commands: Commands,
    mut sneaks: EventReader<SneakEvent>,
    mut players: Query<(Entity, &mut OnStage, &Position, &mut Look, &TeleportState)>,
    in_menu: Query<(), With<menus::OpenMenu>>,
) {
    for sneak in sneaks.iter().filter(|sneak| sneak.state == SneakState::Start) {
        if let Ok((_, mut on, ..)) = players.get_mut(sneak.client) {
            on.left = true;
        }
    }
    for (player, mut on, position, mut look, state) in &mut players {
        let teleports = state.teleport_id_counter();
        match on.turning {
            Turning::Due => (*look, on.turning) = (Look::new(on.yaw, 0.0), Turning::Sent),
            Turning::Sent => on.turning = Turning::Done { teleports },
            Turning::Done { teleports: before } => on.left |= teleports != before,
        }
        on.left |= position.0.distance(on.feet) > STRAY_MAX || in_menu.contains(player);
        if on.stage.strong_count() == 0 {
            commands.entity(player).remove::<OnStage>();
        }
    }
}

/// Labels would float among the stage's own texts.
pub(in crate::scene) fn hide_labels(
    mut ended: RemovedComponents<OnStage>,
    begun: Query<Entity, Added<OnStage>>,
    labels: Query<(&Labels, Option<&OnStage>)>,
) {
    for (labels, on) in labels.iter_many(ended.iter().chain(&begun)) {
        labels.hide(on.is_some());
    }
}
