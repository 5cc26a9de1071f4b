//! The size of a menu's window, and when it is redrawn.

use super::slots::ROW;
use crate::Node;
use crate::spelling::{look_up, quoted};
use crate::yaml::{TICK, parse_integer};

const SIZE_MAX: usize = 6 * ROW;

/// Other containers, and the rows of a chest that holds their slots. Any other `type` is a chest.
const CONTAINERS: [(&str, usize); 21] = [
    ("barrel", 3),
    ("shulker_box", 3),
    ("ender_chest", 3),
    ("workbench", 2),
    ("crafting", 2),
    ("crafter", 1),
    ("hopper", 1),
    ("dropper", 1),
    ("dispenser", 1),
    ("anvil", 1),
    ("beacon", 1),
    ("brewing", 1),
    ("enchanting", 1),
    ("furnace", 1),
    ("blast_furnace", 1),
    ("smoker", 1),
    ("grindstone", 1),
    ("loom", 1),
    ("smithing", 1),
    ("stonecutter", 1),
    ("cartography", 1),
];

pub(super) fn read_size(menu: &Node) -> usize {
    let rows = menu.get("rows").integer_in(1..=6).map(|rows| rows as usize * ROW);
    let size = read_slot_count(&menu.get("size"));
    let kind = menu.get("type");
    if let Some((name, rows)) = kind.text().and_then(|name| Some((name, look_up(name, &CONTAINERS)?))) {
        let size = rows * ROW;
        kind.warn(format!(
            "a {} menu is drawn as a chest of {size} slots; write `size: {size}` instead",
            quoted(name)
        ));
        return size;
    }
    size.or(rows).unwrap_or(SIZE_MAX)
}

fn read_slot_count(node: &Node) -> Option<usize> {
    let expected = "9, 18, 27, 36, 45 or 54";
    match parse_integer(node.scalar(expected)?) {
        Some(size @ (9 | 18 | 27 | 36 | 45 | 54)) => return Some(size as usize),
        Some(rows @ 1..=6) => node.mismatch(expected, &format!("; did you mean `rows: {rows}`?")),
        _ => node.mismatch(expected, ""),
    }
    None
}

#[derive(Debug)]
pub(super) struct Refresh {
    pub(super) interval: Option<u32>,
    pub(super) after_click: Option<u32>,
}

impl Refresh {
    pub(super) fn read(node: &Node) -> Self {
        let modes = [
            ("disabled", Mode::Never),
            ("full", Mode::Timed),
            ("smart", Mode::Timed),
            ("on_click", Mode::OnClick),
        ];
        let interval = node.get("interval").ticks(TICK).unwrap_or(20);
        let delay = node.get("click_delay").ticks(TICK);
        if !node.get("mode").exists() {
            node.get("interval").skip("needs \"mode: FULL\" beside it");
            node.get("click_delay").skip("needs \"mode: ON_CLICK\" beside it");
        }
        match node.get("mode").choice(&modes) {
            Some(Mode::Timed) => Self { interval: (interval > 0).then_some(interval), after_click: delay },
            Some(Mode::OnClick) => Self { interval: None, after_click: delay.or(Some(1)) },
            Some(Mode::Never) | None => Self { interval: None, after_click: None },
        }
    }
}

#[derive(Clone, Copy)]
enum Mode {
    Never,
    Timed,
    OnClick,
}
