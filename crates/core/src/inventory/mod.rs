//! A player's own inventory, which behaves as it does in Minecraft 1.20.1.

mod click;
mod drag;
mod layout;
mod stored;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use click::SlotClick;
pub use drag::Drag;
use layout::{CURSOR, GRID, HOTBAR, MAIN, OFF_HAND, armor_slot, capacity};
use stored::Stored;

use crate::{Item, Stack, Thing};

/// The slots of window 0, the cursor and the selected hotbar slot.
///
/// Slots are numbered as in the protocol: 0 is the crafting result, which is always empty, 1 to 4 the grid,
/// 5 to 8 armor, 9 to 35 the main rows, 36 to 44 the hotbar and 45 the off hand. No stack is ever empty, over
/// its limit or in a slot that does not take it.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Inventory {
    slots: Box<[Option<Stack>; CURSOR + 1]>,
    selected: u8,
    /// The hotbar slots that fill last. It is a preference, which is neither stored nor compared.
    spared: [bool; 9],
}

impl PartialEq for Inventory {
    fn eq(&self, other: &Self) -> bool {
        self.selected == other.selected && self.slots == other.slots
    }
}

impl Default for Inventory {
    fn default() -> Self {
        Self { slots: Box::new([const { None }; CURSOR + 1]), selected: 0, spared: [false; 9] }
    }
}

impl Inventory {
    /// How many slots the window has.
    pub const SLOTS: usize = 46;

    /// What lies in a slot.
    pub fn slot(&self, slot: usize) -> Option<&Stack> {
        self.slots[..Self::SLOTS].get(slot)?.as_ref()
    }

    /// What the cursor carries.
    pub fn cursor(&self) -> Option<&Stack> {
        self.slots[CURSOR].as_ref()
    }

    /// The selected hotbar slot, from 0 to 8.
    pub fn selected(&self) -> u8 {
        self.selected
    }

    /// Selects a hotbar slot, and says whether there is such a slot.
    #[doc(hidden)]
    pub fn select(&mut self, hotbar_slot: u8) -> bool {
        let exists = usize::from(hotbar_slot) < HOTBAR.len();
        if exists {
            self.selected = hotbar_slot;
        }
        exists
    }

    /// What is in the main hand.
    pub fn held(&self) -> Option<&Stack> {
        self.slot(self.held_slot())
    }

    /// The slot of the main hand, from 36 to 44.
    pub fn held_slot(&self) -> usize {
        HOTBAR.start + usize::from(self.selected)
    }

    /// Exchanges what the two hands hold.
    #[doc(hidden)]
    pub fn swap_hands(&mut self) {
        let held = self.held_slot();
        self.slots.swap(held, OFF_HAND);
    }

    /// Takes one item, or the whole stack, out of the main hand.
    #[doc(hidden)]
    pub fn drop_held(&mut self, whole_stack: bool) -> Option<Stack> {
        self.take(self.held_slot(), if whole_stack { u8::MAX } else { 1 })
    }

    /// Takes one item off the cursor.
    pub fn take_from_cursor(&mut self) -> Option<Stack> {
        self.take(CURSOR, 1)
    }

    /// Puts on the armor in a hand in exchange for what was worn, and says whether anything changed.
    #[doc(hidden)]
    pub fn equip_held(&mut self, off_hand: bool) -> bool {
        let hand = if off_hand { OFF_HAND } else { self.held_slot() };
        match self.slot(hand).and_then(|stack| armor_slot(&stack.item)) {
            Some(worn) if self.slots[worn].is_none() => self.transfer(hand, worn, 1),
            Some(worn) => self.slots[worn] != self.slots[hand] && self.exchange(hand, worn),
            None => false,
        }
    }

    /// Overwrites a slot, as a creative player may. A count over the slot's limit is lowered to it.
    ///
    /// Returns `false`, and changes nothing, if there is no such slot, the slot does not take the item, or the
    /// item has more than [`Thing::DATA_MAX`] bytes of data.
    pub fn set(&mut self, slot: usize, stack: Option<Stack>) -> bool {
        let stack = stack.filter(|stack| stack.count > 0);
        let is_refused = |Stack { item, .. }: &Stack| {
            capacity(slot, item) == 0
                || matches!(item, Item::Thing(thing) if thing.data.len() > Thing::DATA_MAX)
        };
        if !(GRID.start..Self::SLOTS).contains(&slot) || stack.as_ref().is_some_and(is_refused) {
            return false;
        }
        self.slots[slot] = None;
        if let Some(stack) = stack {
            self.put(slot, &stack.item, stack.count);
        }
        true
    }

    /// Empties every slot and the cursor, and counts the items removed.
    #[doc(hidden)]
    pub fn clear(&mut self) -> u32 {
        self.slots.iter_mut().filter_map(Option::take).map(|stack| u32::from(stack.count)).sum()
    }

    /// Makes [`add`](Self::add) use these slots of the hotbar only when no other is empty.
    pub fn spare(&mut self, hotbar: [bool; 9]) {
        self.spared = hotbar;
    }

    /// Adds items as if they were picked up, and returns how many did not fit.
    ///
    /// Stacks are topped up first, starting with the two hands. Then empty slots fill, the hotbar first.
    pub fn add(&mut self, item: &Item, mut count: u32) -> u32 {
        let stacks = [self.held_slot(), OFF_HAND].into_iter().chain(storage());
        let stacks: Vec<_> = stacks.filter(|&slot| self.slots[slot].is_some()).collect();
        let (spared, others): (Vec<_>, Vec<_>) =
            storage().partition(|&slot| HOTBAR.contains(&slot) && self.spared[slot - HOTBAR.start]);
        for slot in stacks.into_iter().chain(others).chain(spared) {
            count -= u32::from(self.put(slot, item, count.try_into().unwrap_or(u8::MAX)));
        }
        count
    }

    /// How many of an item [`add`](Self::add) could place.
    pub fn room_for(&self, item: &Item) -> u32 {
        let off_hand = self.slot(OFF_HAND).map(|_| OFF_HAND);
        storage().chain(off_hand).map(|slot| u32::from(self.room_in(slot, item))).sum()
    }

    /// Whether [`add`](Self::add) has an empty slot to use, so that there is room for any item.
    #[doc(hidden)]
    pub fn has_free_slot(&self) -> bool {
        storage().any(|slot| self.slots[slot].is_none())
    }

    /// Closes the window: the cursor and the grid go back in, and what does not fit is returned.
    #[doc(hidden)]
    pub fn stow(&mut self) -> Vec<Stack> {
        let loose = [CURSOR].into_iter().chain(GRID);
        loose.filter_map(|slot| self.slots[slot].take().and_then(|stack| self.put_back(stack))).collect()
    }

    /// How many there are of each item, wherever they are.
    pub fn totals(&self) -> BTreeMap<Item, u32> {
        let mut totals = BTreeMap::new();
        for stack in self.slots.iter().flatten() {
            *totals.entry(stack.item.clone()).or_default() += u32::from(stack.count);
        }
        totals
    }
}

/// The moves that every click is made of. All of them keep each stack within its slot's capacity.
impl Inventory {
    fn count(&self, slot: usize) -> u8 {
        self.slots[slot].as_ref().map_or(0, |stack| stack.count)
    }

    fn is_empty_or_holds(&self, slot: usize, item: &Item) -> bool {
        self.slots[slot].as_ref().is_none_or(|stack| stack.item == *item)
    }

    fn room_in(&self, slot: usize, item: &Item) -> u8 {
        if self.is_empty_or_holds(slot, item) {
            capacity(slot, item).saturating_sub(self.count(slot))
        } else {
            0
        }
    }

    /// Creates up to `count` items in a slot, and returns how many fitted.
    fn put(&mut self, slot: usize, item: &Item, count: u8) -> u8 {
        let count = count.min(self.room_in(slot, item));
        if count > 0 {
            self.slots[slot].get_or_insert_with(|| Stack { item: item.clone(), count: 0 }).count += count;
        }
        count
    }

    /// Removes up to `count` items from a slot.
    fn take(&mut self, slot: usize, count: u8) -> Option<Stack> {
        let stack = self.slots[slot].as_mut().filter(|_| count > 0)?;
        if count >= stack.count {
            return self.slots[slot].take();
        }
        stack.count -= count;
        Some(Stack { item: stack.item.clone(), count })
    }

    /// Moves up to `count` items to another slot, and says whether any moved.
    fn transfer(&mut self, from: usize, to: usize, count: u8) -> bool {
        let room = self.slots[from].as_ref().map_or(0, |stack| self.room_in(to, &stack.item));
        self.take(from, count.min(room)).is_some_and(|stack| self.put(to, &stack.item, stack.count) > 0)
    }

    /// Exchanges two slots if each can hold all of the other, and says whether it did.
    fn exchange(&mut self, a: usize, b: usize) -> bool {
        let fits = |from: usize, to| {
            self.slots[from].as_ref().is_none_or(|stack| stack.count <= capacity(to, &stack.item))
        };
        let both_fit = fits(a, b) && fits(b, a);
        if both_fit {
            self.slots.swap(a, b);
        }
        both_fit
    }

    /// Adds a stack, and returns the part that did not fit.
    fn put_back(&mut self, stack: Stack) -> Option<Stack> {
        let left = self.add(&stack.item, stack.count.into());
        u8::try_from(left).ok().filter(|&count| count > 0).map(|count| Stack { count, ..stack })
    }
}

/// The slots that a new stack can land in, in order of preference.
fn storage() -> impl Iterator<Item = usize> {
    HOTBAR.chain(MAIN)
}
