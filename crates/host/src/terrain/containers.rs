//! What the chests of the owner's world hold.

use std::collections::{BTreeMap, HashMap};

use keyfall_core::Stack;
use keyfall_wire::item::ShownItem;
use keyfall_wire::names::NAMES;
use valence::nbt::{List, Value};
use valence::prelude::*;

use super::at;
use crate::items;

/// The containers that hold something, each with its items by slot.
#[derive(Resource, Default)]
pub(crate) struct Containers(pub(crate) HashMap<BlockPos, BTreeMap<usize, ShownItem>>);

impl Containers {
    /// Moves the items out of a block's data, which every client is sent.
    pub(super) fn take_from(&mut self, block: BlockPos, data: &mut Compound) {
        let Some(Value::List(List::Compound(saved))) = data.remove("Items") else { return };
        let items: BTreeMap<_, _> = saved.into_iter().filter_map(read_item).collect();
        if !items.is_empty() {
            self.0.insert(block, items);
        }
    }
}

/// What the container at a block held when the world was saved, by slot. A double chest gives both halves.
pub(crate) fn contents(world: &World, block: BlockPos) -> Vec<Stack> {
    let halves = [Some(block), other_half(at(world, block)).map(|side| block.get_in_direction(side))];
    let held = halves.into_iter().flatten().filter(|&half| !at(world, half).is_air());
    let held = held.filter_map(|half| world.resource::<Containers>().0.get(&half));
    held.flat_map(BTreeMap::values).filter_map(items::from_client).collect()
}

fn other_half(chest: BlockState) -> Option<Direction> {
    use PropValue::{East, Left, North, Right, South, West};
    match (chest.get(PropName::Facing)?, chest.get(PropName::Type)?) {
        (North, Left) | (South, Right) => Some(Direction::East),
        (South, Left) | (North, Right) => Some(Direction::West),
        (East, Left) | (West, Right) => Some(Direction::South),
        (West, Left) | (East, Right) => Some(Direction::North),
        _ => None,
    }
}

fn read_item(mut saved: Compound) -> Option<(usize, ShownItem)> {
    let tag = match saved.remove("tag") {
        Some(Value::Compound(tag)) if tag.written_size("") <= items::DATA_BYTES_MAX => tag,
        _ => Compound::new(),
    };
    let (Value::Byte(slot), Value::Byte(count), Value::String(id)) =
        (saved.get("Slot")?, saved.get("Count")?, saved.get("id")?)
    else {
        return None;
    };
    let item = ShownItem::new(NAMES.item(id).unwrap_or("barrier"), (*count).try_into().ok()?, tag);
    Some(((*slot).try_into().ok()?, item))
}
