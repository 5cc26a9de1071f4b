//! Whether a crate's file was written for Minecraft 1.12 or before. It does not say, so its materials vote.

use keyfall_config::{Names, Node, quoted};

use super::shapes::scalar;
use crate::crates::notes::Notes;
use crate::legacy_items::{Era, Written, modern_give};

/// Enough to tell, and few enough to ask again for every doubtful item.
const PRIZES_ASKED: usize = 100;

/// The era of the file that `node` is in.
pub(crate) fn era_of(node: &Node<'_>) -> Era {
    let old = node.top().get("Crate");
    let mut materials = vec![old.get("Item"), old.get("PhysicalKey").get("Item")];
    materials.push(old.get("Preview").get("Glass").get("Item"));
    let (prizes, mut lines) = (old.get("Prizes"), Vec::new());
    for prize in prizes.keys().take(PRIZES_ASKED).map(|id| prizes.get(id)) {
        // Weights came long after the plugin stopped running on 1.12.
        if prize.get("Weight").exists() {
            return Era::Modern;
        }
        materials.push(prize.get("DisplayItem"));
        lines.extend(prize.get("Items").items().iter().filter_map(scalar));
    }
    let in_lines = lines.iter().filter_map(|line| line.split(',').next()?.strip_prefix("Item:"));
    let written = materials.iter().filter_map(scalar).chain(in_lines.map(str::to_owned));
    let vote = |text: String| Written::parse(text.split('#').next()?).era(&node.context().names);
    let lead: i64 = written.filter_map(vote).map(|era| if era == Era::Old { 1 } else { -1 }).sum();
    if lead > 0 { Era::Old } else { Era::Modern }
}

/// A command, with the item of an old `give` under today's name. `None` if that item cannot be paid.
pub(crate) fn modern_command(command: &str, era: Era, names: &Names, notes: &mut Notes) -> Option<String> {
    match modern_give(command, era, names) {
        None => Some(command.to_owned()),
        Some(Ok(give)) => {
            if let Some(doubt) = give.doubt {
                notes.add(doubt);
            }
            Some(give.line)
        }
        Some(Err(why)) => {
            notes.lose(format_args!("the item of the command {}: {why}", quoted(command)));
            None
        }
    }
}
