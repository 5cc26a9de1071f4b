//! The parts of a tooltip that an item can hide, as the game's `HideFlags` bits.

use crate::spelling::{fold, quoted};
use crate::{Node, suggest};

pub(super) const ALL: i32 = 0xFF;
const ATTRIBUTES: i32 = 2;

const FLAGS: [(&str, i32); 13] = [
    ("hide_enchants", 1),
    ("hide_enchantments", 1),
    ("hide_attributes", ATTRIBUTES),
    ("hide_unbreakable", 4),
    ("hide_destroys", 8),
    ("hide_placed_on", 16),
    ("hide_additional_tooltip", 32),
    ("hide_potion_effects", 32),
    ("hide_item_specifics", 32),
    ("hide_stored_enchants", 32),
    ("hide_dye", 64),
    ("hide_armor_trim", 128),
    ("hide_all", ALL),
];

pub(super) fn read(item: &Node) -> i32 {
    let attributes = if item.get("hide-attributes").bool() == Some(true) { ATTRIBUTES } else { 0 };
    let listed = item.get("flags").or(item.get("item-flags")).items();
    listed.iter().filter_map(read_flag).fold(attributes, |flags, flag| flags | flag)
}

fn read_flag(node: &Node) -> Option<i32> {
    let text = node.text()?;
    let name = fold(text);
    let flag = FLAGS.iter().find(|(known, _)| *known == name || known.strip_prefix("hide_") == Some(&name));
    if flag.is_none() {
        node.warn(format!("no item flag {}{}", quoted(text), suggest(text, FLAGS.map(|(known, _)| known))));
    }
    flag.map(|&(_, bits)| bits)
}
