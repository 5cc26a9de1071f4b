//! Shows the items on the ground to the players near them.

use keyfall_wire::Writer;
use keyfall_wire::item::ShownItem;
use keyfall_wire::messages::{Describe, Despawn, EntityType, Field, Place, Push, Spawn};
use valence::prelude::*;

use super::ground::Dropped;
use crate::outgoing::{Recipient, send_each};
use crate::{Icon, crowd};

/// A dropped item as clients have it.
#[derive(Component)]
pub(super) struct GroundView {
    pub(super) id: i32,
    uuid: Uuid,
    item: ShownItem,
    has_new_count: bool,
    /// Where its viewers were last told that it lies. They work a flight out by themselves.
    rest: Option<DVec3>,
    /// Sorted.
    viewers: Vec<Entity>,
}

impl GroundView {
    pub(super) fn new(id: i32, item: ShownItem) -> Self {
        Self { id, uuid: Uuid::new_v4(), item, has_new_count: false, rest: None, viewers: Vec::new() }
    }

    pub(super) fn set_count(&mut self, count: u8) {
        (self.item.count, self.has_new_count) = (count, true);
    }

    fn describe(&self, out: &mut Writer<'_>) {
        out.write(&Describe(self.id, &[Field::Stack(&Icon::of(Some(&self.item)))]));
    }
}

pub(super) fn show_items(
    server: Res<Server>,
    mut items: Query<(Entity, &mut GroundView, Option<&Dropped>, &Position)>,
    watchers: Query<(Entity, &Position, &ViewDistance), With<Client>>,
    mut players: Query<Recipient>,
) {
    let count = items.iter().len();
    for (item, mut view, dropped, &Position(position)) in &mut items {
        let id = view.id;
        let Some(velocity) = dropped.map(|dropped| dropped.motion) else {
            send_each(&mut players, &view.viewers, Despawn(id));
            continue;
        };
        if velocity == DVec3::ZERO && view.rest.replace(position) != Some(position) {
            send_each(&mut players, &view.viewers, |out: &mut Writer<'_>| {
                out.write(&Place { id, position, look: [0.0; 2], on_ground: true });
                out.write(&Push(id, velocity));
            });
        }
        if std::mem::take(&mut view.has_new_count) {
            send_each(&mut players, &view.viewers, |out: &mut Writer<'_>| view.describe(out));
        }
        if !view.is_added() && !crowd::has_turn(item, count, &server) {
            continue;
        }
        let is_near = |(_, feet, sight): &(_, &Position, &ViewDistance)| {
            feet.0.distance(position) <= f64::from(sight.get()) * 16.0
        };
        let mut near: Vec<Entity> = watchers.iter().filter(is_near).map(|(player, ..)| player).collect();
        near.sort_unstable();
        send_each(&mut players, &missing(&view.viewers, &near), Despawn(id));
        send_each(&mut players, &missing(&near, &view.viewers), |out: &mut Writer<'_>| {
            out.write(&Spawn { uuid: view.uuid, velocity, ..Spawn::new(id, EntityType::Item, position) });
            view.describe(out);
        });
        view.viewers = near;
    }
}

/// Those of `players` who are not in the sorted list `others`.
fn missing(players: &[Entity], others: &[Entity]) -> Vec<Entity> {
    players.iter().copied().filter(|player| others.binary_search(player).is_err()).collect()
}
