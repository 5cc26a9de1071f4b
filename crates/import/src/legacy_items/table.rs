//! The tables in `data/`, whose lines are a kind, a key and a value.

use std::collections::HashMap;
use std::sync::LazyLock;

const FILES: [&str; 2] =
    [include_str!("../../data/legacy_items.txt"), include_str!("../../data/bukkit_names.txt")];

static ROWS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = FILES.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.rsplit_once(' ')).collect()
});

fn row(key: &str) -> Option<&'static str> {
    ROWS.get(key).copied()
}

/// Today's id of an item's number and data value.
pub(super) fn item(number: u16, data: u16) -> Option<&'static str> {
    row(&format!("item {number}:{data}"))
}

/// The number of the item that the game called so.
pub(super) fn game_name(name: &str) -> Option<u16> {
    row(&format!("name {name}"))?.parse().ok()
}

/// The number of the item that Bukkit called so, or else the game.
pub(super) fn bukkit_name(name: &str) -> Option<u16> {
    match row(&format!("bukkit {name}")) {
        Some(number) => number.parse().ok(),
        None => game_name(name),
    }
}

pub(super) fn enchantment(number: u16) -> Option<&'static str> {
    row(&format!("enchantment {number}"))
}
