//! The commands that most servers have, and whose meaning is certain.

use keyfall_config::Names;
use keyfall_core::Money;

use super::model::Payout;
use crate::crazycrates::item::amount;

const NAMESPACES: [&str; 2] = ["minecraft:", "essentials:"];

/// The items or the money that a command gives to the winner.
pub(super) fn gift(command: &str, names: &Names) -> Option<Payout> {
    let lower = command.to_lowercase();
    let give = |item: &str, count: &str| {
        let item = names.item(item).filter(|id| *id != "air")?;
        Some(Payout::Item(format!("{} {}", item.to_uppercase(), amount_or_range(count)?)))
    };
    match bare(&lower).split_whitespace().collect::<Vec<_>>()[..] {
        ["eco" | "economy", "give", "%player%", money] => {
            money.parse().ok().filter(|it| *it > Money::ZERO).map(Payout::Money)
        }
        ["give", "%player%", item, count] => give(item, count),
        // Essentials gives a whole stack when there is no amount.
        ["give", "%player%", item] if lower.starts_with("minecraft:") => give(item, "1"),
        _ => None,
    }
}

/// CrazyCrates writes a range as `%random%:1-5`, with both ends included as in Keyfall.
fn amount_or_range(text: &str) -> Option<String> {
    let Some(range) = text.strip_prefix("%random%:") else { return Some(amount(text)?.to_string()) };
    let (least, most) = range.split_once('-')?;
    let (least, most) = (amount(least)?, amount(most)?);
    (least <= most).then(|| format!("{least}-{most}"))
}

/// What a command says to everyone.
pub(super) fn broadcast(command: &str) -> Option<&str> {
    let (name, words) = command.split_once(char::is_whitespace)?;
    matches!(bare(&name.to_lowercase()), "broadcast" | "bc" | "say").then_some(words)
}

fn bare(command: &str) -> &str {
    NAMESPACES.iter().find_map(|namespace| command.strip_prefix(namespace)).unwrap_or(command)
}
