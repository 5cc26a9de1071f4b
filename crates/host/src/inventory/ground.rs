//! Items on the ground. Each entity is the picture of a stored delivery, which goes back to whoever dropped
//! it when the entity is gone for any reason but a pickup.

use std::collections::{HashMap, HashSet};

use keyfall_core::{Item, Stack};
use keyfall_store::{DeliveryId, PickUp, PickedUp, ReturnDropped};
use keyfall_wire::messages::{Collect, OWN_ENTITY};
use valence::client::FlushPacketsSet;
use valence::entity::EntityId;
use valence::prelude::*;

use super::ground_view::{GroundView, show_items};
use super::{Carried, snapshot, transact};
use crate::clock::now;
use crate::terrain::{Terrain, surface};
use crate::{crowd, items, outgoing, storage};

// These four are vanilla's, which the client uses to draw the same flight.
const GRAVITY: f64 = 0.04;
const DRAG: f64 = 0.98;
const PICKUP_DELAY_TICKS: i64 = 40;
const LIFETIME_TICKS: i64 = 6000;

/// Past these, the oldest item goes back to its owner.
const STACKS_PER_PLAYER_MAX: usize = 64;
const STACKS_MAX: usize = 2048;
/// How far sideways from a player's feet an item is picked up.
const PICKUP_RANGE: f64 = 1.425;
const RETRY_TICKS: i64 = 20;

pub(super) struct GroundPlugin;

impl Plugin for GroundPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, (fall, pick_up, return_unwanted).chain());
        // An item has to be there still when its viewers are told who picked it up.
        app.add_systems(PostUpdate, show_items.after(crowd::ShowPlayers).before(FlushPacketsSet));
    }
}

#[derive(Component)]
pub(super) struct Dropped {
    delivery: DeliveryId,
    item: Item,
    owner: Uuid,
    since: i64,
    /// In blocks a tick.
    pub(super) motion: DVec3,
    /// Nobody may take it before this tick. While a request is about it, that is never.
    free_at: i64,
}

/// Where a player threw from, kept because they may be gone by the commit.
#[derive(Clone, Copy)]
pub(super) struct Throw {
    owner: Uuid,
    from: DVec3,
    motion: DVec3,
}

impl Throw {
    pub(super) fn by(world: &World, player: Entity) -> Option<Self> {
        let from = world.get::<Position>(player)?.0 + DVec3::Y * 1.32;
        let motion = world.get::<Look>(player)?.vec().as_dvec3() * 0.3 + DVec3::Y * 0.1;
        Some(Self { owner: world.get::<UniqueId>(player)?.0, from, motion })
    }

    pub(super) fn spawn(self, world: &mut World, delivery: DeliveryId, stack: &Stack) {
        let id = world.resource_mut::<EntityManager>().next_id().get();
        let view = GroundView::new(id, items::to_client(world, stack));
        let (since, item) = (now(world), stack.item.clone());
        world.spawn((
            view,
            Position(self.from),
            Dropped {
                delivery,
                item,
                owner: self.owner,
                since,
                motion: self.motion,
                free_at: since + PICKUP_DELAY_TICKS,
            },
        ));
    }
}

/// Takes away the entity of a delivery that is no longer on the ground.
pub fn remove_from_ground(world: &mut World, delivery: DeliveryId) {
    let found =
        world.query::<(Entity, &Dropped)>().iter(world).find(|(_, dropped)| dropped.delivery == delivery);
    if let Some((item, _)) = found {
        despawn(world, item);
    }
}

fn despawn(world: &mut World, item: Entity) {
    if let Some(mut item) = world.get_entity_mut(item) {
        item.remove::<Dropped>().insert(Despawned);
    }
}

fn fall(terrain: Res<Terrain>, layers: Query<&ChunkLayer>, mut items: Query<(&mut Dropped, &mut Position)>) {
    let Ok(layer) = layers.get(terrain.layer) else { return };
    for (mut dropped, mut position) in &mut items {
        let (mut at, mut motion) = (position.0, dropped.motion - DVec3::Y * GRAVITY);
        let sideways = at + DVec3::new(motion.x, 0.0, motion.z);
        match surface(layer, sideways) {
            None => at = sideways,
            Some(_) => motion = DVec3::Y * motion.y,
        }
        // Half a block at a time, so that a fast item cannot pass through a floor.
        let steps = (motion.y.abs() * 2.0).ceil().max(1.0);
        let floor = (1..=steps as u32)
            .find_map(|step| surface(layer, at + DVec3::Y * motion.y * f64::from(step) / steps));
        match floor {
            Some(top) if motion.y < 0.0 => (at.y, motion) = (top, DVec3::ZERO),
            Some(_) => motion.y = 0.0,
            None => at.y += motion.y,
        }
        dropped.motion = motion * DRAG;
        position.set_if_neq(Position(at));
    }
}

fn pick_up(
    world: &mut World,
    items: &mut QueryState<(Entity, &Dropped, &Position)>,
    players: &mut QueryState<(Entity, &Carried, &Position, &GameMode), With<Client>>,
) {
    // Items are sorted into columns wider than the range, so each player looks at the few near them.
    let column = |at: DVec3| ((at.x / 2.0).floor() as i32, (at.z / 2.0).floor() as i32);
    let mut columns: HashMap<_, Vec<_>> = HashMap::new();
    for (item, dropped, at) in items.iter(world).filter(|(_, dropped, _)| dropped.free_at <= now(world)) {
        columns.entry(column(at.0)).or_default().push((item, dropped, at.0));
    }
    if columns.is_empty() {
        return;
    }

    let mut taken = HashSet::new();
    let able = players
        .iter(world)
        .filter(|(_, carried, _, mode)| !carried.in_flight && **mode != GameMode::Spectator);
    let pairs: Vec<_> = able
        .filter_map(|(player, carried, feet, _)| {
            let (x, z) = column(feet.0);
            let near = (x - 1..=x + 1).flat_map(|x| (z - 1..=z + 1).map(move |z| (x, z)));
            let (item, dropped, _) =
                near.filter_map(|column| columns.get(&column)).flatten().find(|(item, dropped, at)| {
                    let apart = *at - feet.0;
                    let touching =
                        apart.x.abs().max(apart.z.abs()) <= PICKUP_RANGE && (-0.75..=2.3).contains(&apart.y);
                    touching && carried.inventory.room_for(&dropped.item) > 0 && taken.insert(*item)
                })?;
            Some((player, *item, dropped.delivery))
        })
        .collect();
    for (player, item, delivery) in pairs {
        take(world, player, item, delivery);
    }
}

fn take(world: &mut World, player: Entity, item: Entity, delivery: DeliveryId) {
    let Some((uuid, inventory)) = snapshot(world, player) else { return };
    reserve(world, item, i64::MAX);
    transact(world, player, PickUp { uuid, inventory, delivery }, move |world, result| {
        reserve(world, item, now(world) + RETRY_TICKS);
        match result.map(|committed| committed.outcome) {
            Ok(PickedUp::Taken { count, left: 0 }) => {
                show_pickup(world, player, item, count);
                despawn(world, item);
            }
            Ok(PickedUp::Taken { left, .. }) => {
                if let Some(mut view) = world.get_mut::<GroundView>(item) {
                    view.set_count(u8::try_from(left).unwrap_or(u8::MAX));
                }
            }
            Ok(PickedUp::Gone) => despawn(world, item),
            Ok(PickedUp::Stale) | Err(_) => {}
        }
    });
}

fn reserve(world: &mut World, item: Entity, until: i64) {
    if let Some(mut dropped) = world.get_mut::<Dropped>(item) {
        dropped.free_at = until;
    }
}

fn show_pickup(world: &mut World, player: Entity, item: Entity, count: u32) {
    let (Some(view), Some(collector)) = (world.get::<GroundView>(item), world.get::<EntityId>(player)) else {
        return;
    };
    let pickup = Collect { item: view.id, collector: collector.get(), count };
    outgoing::send(world, player, &Collect { collector: OWN_ENTITY, ..pickup });
    crowd::show_deed(world, player, pickup);
}

/// Sends back what is too old, fell off the world, or is one stack too many.
fn return_unwanted(world: &mut World, items: &mut QueryState<(Entity, &Dropped, &Position)>) {
    let (now, void) = (now(world), world.resource::<Terrain>().void());
    let mut all: Vec<_> = items.iter(world).collect();
    all.sort_by_key(|(_, dropped, _)| std::cmp::Reverse(dropped.since));
    let mut newer: HashMap<Uuid, usize> = HashMap::new();
    let unwanted = all.into_iter().enumerate().filter(|(rank, (_, dropped, at))| {
        let own = newer.entry(dropped.owner).and_modify(|count| *count += 1).or_default();
        let over = *rank >= STACKS_MAX || *own >= STACKS_PER_PLAYER_MAX;
        dropped.free_at <= now && (over || now - dropped.since >= LIFETIME_TICKS || at.0.y < void)
    });
    let (entities, deliveries): (Vec<Entity>, Vec<_>) =
        unwanted.map(|(_, (item, dropped, _))| (item, dropped.delivery)).unzip();
    if entities.is_empty() {
        return;
    }
    entities.iter().for_each(|&item| reserve(world, item, i64::MAX));
    storage::submit(world, ReturnDropped { deliveries }, move |world, result| {
        for item in entities {
            match result {
                Ok(_) => despawn(world, item),
                Err(_) => reserve(world, item, now + RETRY_TICKS),
            }
        }
    });
}
