//! The `give` commands of 1.8 to 1.12.

use keyfall_config::Names;

use super::{Era, Written, table, with_components};

/// A `give` line as it is written today.
pub(crate) struct Give {
    pub(crate) line: String,
    /// A line for the report, if the item's name has had two meanings.
    pub(crate) doubt: Option<String>,
}

/// Rewrites the game's `give P ITEM [N [DATA [NBT]]]` and Essentials' `give P ITEM[:DATA] [N [options]]`.
///
/// `None` for any other line, and for one whose item needs no change. An error says why the item cannot be paid.
pub(crate) fn modern_give(line: &str, era: Era, names: &Names) -> Option<Result<Give, String>> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [command, player, item, after @ ..] = &words[..] else { return None };
    if !["give", "minecraft:give", "essentials:give"].iter().any(|it| it.eq_ignore_ascii_case(command)) {
        return None;
    }
    let (count, after) = after.split_at(after.len().min(1));
    let (mut item, rest, has_data) = match after {
        [data, rest @ ..] if data.parse::<u16>().is_ok() => (format!("{item}:{data}"), rest, true),
        rest => ((*item).to_owned(), rest, false),
    };
    if command.to_lowercase().starts_with("minecraft:") && !item.to_lowercase().starts_with("minecraft:") {
        item.insert_str(0, "minecraft:");
    }
    let written = Written::parse(&item);
    // Only the old command has a data value, or tags after the amount.
    let has_tags = rest.first().is_some_and(|word| word.starts_with('{'));
    let era = if has_data || has_tags { Era::Old } else { era };
    let is_old = written.era(names) == Some(Era::Old) || written.meanings(names).is_some();
    if written.number.is_none()
        || written.variant.is_some()
        || !(is_old || has_data || has_tags || written.data > 0)
    {
        return None;
    }
    Some(written.resolve(era, names).and_then(|material| {
        let mut components = material.components();
        let options = if has_tags { &[] } else { rest };
        if has_tags {
            components
                .push(enchantments(&rest.concat()).ok_or("its tags are in the form of Minecraft 1.12")?);
        }
        if !options.is_empty() && !components.is_empty() {
            return Err("Essentials' options cannot follow its damage or potion".to_owned());
        }
        let item = with_components(&material.id, &components);
        let line = [&[*command, *player, item.as_str()][..], count, options].concat().join(" ");
        Ok(Give { line, doubt: written.doubt(era, names) })
    }))
}

/// `{ench:[{id:16,lvl:1}]}` as a component. `None` if the tags hold anything else.
fn enchantments(tags: &str) -> Option<String> {
    let (key, list) = tags.strip_prefix('{')?.strip_suffix("}]}")?.split_once(":[{")?;
    let component = match key {
        "ench" => "enchantments",
        "StoredEnchantments" => "stored_enchantments",
        _ => return None,
    };
    let read = |entry: &str| {
        let (first, second) = entry.split_once(',')?;
        let number = |key| -> Option<u16> {
            first.strip_prefix(key).or_else(|| second.strip_prefix(key))?.trim_end_matches('s').parse().ok()
        };
        Some(format!("{}:{}", table::enchantment(number("id:")?)?, number("lvl:")?))
    };
    let levels: Option<Vec<_>> = list.split("},{").map(read).collect();
    Some(format!("{component}={{{}}}", levels?.join(",")))
}
