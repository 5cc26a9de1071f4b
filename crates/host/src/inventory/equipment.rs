//! What other players see in a player's hands and armor slots. Valence does not know of equipment.

use keyfall_config::Picture;
use valence::entity::EntityId;
use valence::prelude::*;
use valence::protocol::VarInt;
use valence::protocol::packets::play::EntityEquipmentUpdateS2c;
use valence::protocol::packets::play::entity_equipment_update_s2c::EquipmentEntry;

use super::{looks, of};
use crate::crowd::{self, Disguise};
use crate::{icon, packets};

/// The inventory slots of the off hand, boots, leggings, chestplate and helmet, in the protocol's order.
const WORN: [usize; 5] = [45, 8, 7, 6, 5];

#[derive(Component, Default)]
pub(super) struct Outfit {
    /// The main hand, then [`WORN`].
    items: [Option<ItemStack>; 6],
    /// Whether to send it even if it is the same.
    is_doubted: bool,
}

pub(super) fn dress(world: &mut World, player: Entity) {
    let Some(inventory) = of(world, player) else { return };
    let slots = [inventory.held_slot(), WORN[0], WORN[1], WORN[2], WORN[3], WORN[4]];
    let items = slots.map(|slot| looks::seen_by_others(world, player, slot).map(|stack| stack.with_count(1)));
    let Some(mut outfit) = world.get_mut::<Outfit>(player) else { return };
    if outfit.is_doubted || outfit.items != items {
        *outfit = Outfit { items: items.clone(), is_doubted: false };
        let packet = encode(world, player, (0..).zip(items));
        crowd::dress(world, player, packet);
    }
}

/// Sends a player's outfit again, at their next [`dress`].
pub(super) fn doubt(world: &mut World, player: Entity) {
    if let Some(mut outfit) = world.get_mut::<Outfit>(player) {
        outfit.is_doubted = true;
    }
}

/// Other armor on a wearer, from head to foot.
pub(super) fn disguise(world: &World, wearer: Entity, armor: &[Option<Picture>; 4]) -> Disguise {
    let items = armor.iter().rev().map(|picture| picture.as_ref().and_then(icon::stack));
    Disguise { wearer, packet: encode(world, wearer, (2..).zip(items)) }
}

fn encode(world: &World, wearer: Entity, slots: impl Iterator<Item = (i8, Option<ItemStack>)>) -> Vec<u8> {
    let entity_id = VarInt(world.get::<EntityId>(wearer).map_or(0, |id| id.get()));
    let equipment = slots.map(|(slot, item)| EquipmentEntry { slot, item }).collect();
    packets::encode(&EntityEquipmentUpdateS2c { entity_id, equipment }, packets::threshold(world))
}
