//! Gliding with elytra. A client starts a glide by itself, but only the server ends one.

use keyfall_core::Item;
use valence::entity::entity::{Flags, Pose as ShownPose};
use valence::entity::{OnGround, Pose};
use valence::prelude::*;

use super::flight;
use crate::inventory;
use crate::inventory::looks::Piece;

#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Gliding;

/// A glide that cannot be is begun too. Its end, in the same tick, is what corrects the client.
pub(crate) fn start_gliding(world: &mut World, player: Entity) {
    show(world, player, true);
    world.entity_mut(player).insert(Gliding);
    flight::spend_jump(world, player);
}

pub(super) fn end_glides(world: &mut World, gliders: &mut QueryState<(Entity, &OnGround), With<Gliding>>) {
    let ended =
        gliders.iter(world).filter(|(player, on_ground)| on_ground.0 || !wears_elytra(world, *player));
    for player in ended.map(|(player, _)| player).collect::<Vec<_>>() {
        show(world, player, false);
        world.entity_mut(player).remove::<Gliding>();
    }
}

fn wears_elytra(world: &World, player: Entity) -> bool {
    let worn = inventory::of(world, player).and_then(|inventory| inventory.slot(Piece::Chestplate.slot()));
    worn.is_some_and(|stack| matches!(&stack.item, Item::Thing(thing) if thing.material == "elytra"))
}

fn show(world: &mut World, player: Entity, is_gliding: bool) {
    let Some(mut flags) = world.get_mut::<Flags>(player) else { return };
    flags.set_fall_flying(is_gliding);
    let pose = match (is_gliding, flags.sneaking()) {
        (true, _) => Pose::FallFlying,
        (false, true) => Pose::Sneaking,
        (false, false) => Pose::Standing,
    };
    world.entity_mut(player).insert(ShownPose(pose));
}
