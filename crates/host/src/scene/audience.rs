//! Who sees each public scene, when there are more of them than one client should get.

use std::collections::BTreeMap;

use valence::prelude::*;

use crate::crowd::{Field, choose, has_turn};

/// A scene for everyone near it.
pub(super) struct Public {
    origin: DVec3,
    radius: f64,
    is_a_players: bool,
    pub(super) viewers: Vec<Entity>,
}

impl Public {
    /// `cast` see it whatever the cap.
    pub(super) fn new(origin: DVec3, radius: f64, cast: Vec<Entity>, is_a_players: bool) -> Self {
        Self { origin, radius, is_a_players, viewers: cast }
    }
}

/// The ids of the public scenes that a player is shown.
#[derive(Component, Default)]
pub(super) struct Watched(Vec<u64>);

/// Adds each player to the viewers of the nearest scenes, up to `cap` of them.
pub(super) fn seat<'a>(
    scenes: &mut BTreeMap<u64, Public>,
    players: impl Iterator<Item = (Entity, &'a Position, Mut<'a, Watched>)>,
    hides_players: impl Fn(Entity) -> bool,
    cap: usize,
    server: &Server,
) {
    let field: Field<u64> = scenes.iter().map(|(&id, scene)| (scene.origin, id)).collect();
    for (player, position, mut watched) in players {
        if has_turn(player, scenes.len(), server) {
            let in_range = |id| {
                let scene = scenes.get(&id).filter(|scene| !(scene.is_a_players && hides_players(player)))?;
                Some(scene.origin.distance(position.0)).filter(|&distance| distance <= scene.radius)
            };
            watched.0 = choose(&watched.0, &field.nearest(position.0, cap), cap, in_range);
        }
        watched.0.retain(|id| scenes.get_mut(id).map(|scene| scene.viewers.push(player)).is_some());
    }
}
