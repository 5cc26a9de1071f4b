//! Where the slots of the player's own window are, and what each of them takes.

use std::ops::Range;

use crate::Item;

pub(super) const RESULT: usize = 0;
pub(super) const GRID: Range<usize> = 1..5;
pub(super) const ARMOR: Range<usize> = 5..9;
pub(super) const MAIN: Range<usize> = 9..36;
pub(super) const HOTBAR: Range<usize> = 36..45;
pub(super) const OFF_HAND: usize = 45;

/// The cursor is kept as one more slot, so that every move is a move between two slots.
pub(super) const CURSOR: usize = 46;

const HEAD: usize = 5;
const CHEST: usize = 6;
const LEGS: usize = 7;
const FEET: usize = 8;

/// How many of an item a slot holds; 0 if it does not take it.
pub(super) fn capacity(slot: usize, item: &Item) -> u8 {
    match slot {
        RESULT => 0,
        _ if ARMOR.contains(&slot) => u8::from(worn_in(item) == Some(slot)),
        _ => item.max_stack(),
    }
}

/// The slot that a shift-click equips an item in.
pub(super) fn worn_in(item: &Item) -> Option<usize> {
    armor_slot(item).or(match name(item)? {
        ("shield", _) => Some(OFF_HAND),
        ("carved_pumpkin", _) | (_, "head" | "skull") => Some(HEAD),
        _ => None,
    })
}

/// The slot that a right click equips an item in. Heads and pumpkins are blocks, so they have none.
pub(super) fn armor_slot(item: &Item) -> Option<usize> {
    match name(item)?.1 {
        "helmet" => Some(HEAD),
        "chestplate" | "elytra" => Some(CHEST),
        "leggings" => Some(LEGS),
        "boots" => Some(FEET),
        _ => None,
    }
}

/// A material's id without its namespace, and the last word of it.
fn name(item: &Item) -> Option<(&str, &str)> {
    let Item::Thing(thing) = item else { return None };
    let id = thing.material.strip_prefix("minecraft:").unwrap_or(&thing.material);
    Some((id, id.rsplit('_').next()?))
}
