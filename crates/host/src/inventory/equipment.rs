//! What other players see in a player's hands and armor slots. Valence does not know of equipment.

use keyfall_config::Picture;
use keyfall_wire::item::ShownItem;
use keyfall_wire::messages::{Equip, EquipmentSlot};
use valence::entity::EntityId;
use valence::prelude::*;

use super::{looks, of};
use crate::Icon;
use crate::crowd::{self, Disguise};

#[derive(Component, Default)]
pub(super) struct Outfit {
    icons: [Icon; 6],
    /// Whether to send it even if it is the same.
    is_doubted: bool,
}

pub(super) fn dress(world: &mut World, player: Entity) {
    use EquipmentSlot::{Chest, Feet, Head, Legs, MainHand, OffHand};
    let Some(inventory) = of(world, player) else { return };
    let slots =
        [(MainHand, inventory.held_slot()), (OffHand, 45), (Feet, 8), (Legs, 7), (Chest, 6), (Head, 5)];
    let icons = slots.map(|(_, slot)| {
        Icon::of(
            looks::seen_by_others(world, player, slot).map(|item| ShownItem { count: 1, ..item }).as_ref(),
        )
    });
    let Some(mut outfit) = world.get_mut::<Outfit>(player) else { return };
    if outfit.is_doubted || outfit.icons != icons {
        *outfit = Outfit { icons: icons.clone(), is_doubted: false };
        let outfit = equip(world, player, slots.map(|(place, _)| place).into_iter().zip(icons));
        crowd::dress(world, player, outfit);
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
    let icons = armor.iter().map(|picture| picture.as_ref().map(Icon::new).unwrap_or_default());
    Disguise { wearer, armor: equip(world, wearer, EquipmentSlot::ARMOR.into_iter().zip(icons).rev()) }
}

fn equip(world: &World, wearer: Entity, slots: impl Iterator<Item = (EquipmentSlot, Icon)>) -> Equip {
    Equip(world.get::<EntityId>(wearer).map_or(0, |id| id.get()), slots.collect())
}
