//! The form in which an inventory is stored, and the checks on reading it back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Inventory;
use super::layout::CURSOR;
use crate::Stack;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    slots: BTreeMap<usize, Stack>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cursor: Option<Stack>,
    selected: u8,
}

impl From<Inventory> for Stored {
    fn from(mut inventory: Inventory) -> Self {
        let cursor = inventory.slots[CURSOR].take();
        let slots = (0..).zip(*inventory.slots).filter_map(|(slot, stack)| Some((slot, stack?))).collect();
        Self { slots, cursor, selected: inventory.selected }
    }
}

impl TryFrom<Stored> for Inventory {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let mut inventory = Self::default();
        if !inventory.select(stored.selected) {
            return Err(format!("there is no hotbar slot {}", stored.selected));
        }
        if let Some((slot, _)) = stored.slots.range(Self::SLOTS..).next() {
            return Err(format!("there is no slot {slot}"));
        }
        for (slot, stack) in stored.slots.into_iter().chain(stored.cursor.map(|stack| (CURSOR, stack))) {
            if stack.count == 0 || inventory.put(slot, &stack.item, stack.count) != stack.count {
                let place = if slot == CURSOR { "the cursor".to_owned() } else { format!("slot {slot}") };
                return Err(format!("{place} cannot hold {} of its item", stack.count));
            }
        }
        Ok(inventory)
    }
}
