//! Lists of slots, such as `"3,12-14"`.

use crate::Node;
use crate::spelling::quoted;
use crate::yaml::parse_integer;

/// The slots in one row of a chest.
pub(super) const ROW: usize = 9;

/// The slots in written order, each once, that are inside a window of `size`.
pub(super) fn read(node: &Node, size: usize) -> Vec<usize> {
    let mut slots = Vec::new();
    for item in node.items() {
        let parts = item.scalar("slots such as 4 or \"10-16,19\"").unwrap_or_default().split(',');
        for part in parts.map(str::trim).filter(|part| !part.is_empty()) {
            for slot in read_range(&item, part, size) {
                if !slots.contains(&slot) {
                    slots.push(slot);
                }
            }
        }
    }
    slots
}

fn read_range(node: &Node, text: &str, size: usize) -> std::ops::Range<usize> {
    let ends = |(first, last)| parse_integer(first).zip(parse_integer(last));
    let range = || text.split_once("..").or_else(|| text.split_once(['-', '–'])).and_then(ends);
    let Some((first, last)) = parse_integer(text).map(|slot| (slot, slot)).or_else(range) else {
        node.error(format!("{} is not a slot; write a number, or a range such as 10-16", quoted(text)));
        return 0..0;
    };
    if first > last {
        node.error(format!("the range {first}-{last} runs backwards; write {last}-{first}"));
        return 0..0;
    }
    let size = size as i64;
    if first < 0 || last >= size {
        let outside = if first < 0 { first } else { last };
        node.warn(format!("slot {outside} is outside the window and is skipped; use 0 to {}", size - 1));
    }
    first.clamp(0, size) as usize..last.saturating_add(1).clamp(0, size) as usize
}
