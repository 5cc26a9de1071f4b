//! What the tour has to see. The names come from `wire`'s source, so a new one fails the tour until it is shown.

use anyhow::{Context, Result, ensure};

use crate::tally;

const PACKETS: &str = include_str!("../../../crates/wire/src/packets.rs");
const METADATA: &str = include_str!("../../../crates/wire/src/messages/metadata.rs");
const COMPONENTS: &str = include_str!("../../../crates/wire/src/item/components.rs");

/// The kinds that 26.1 is never sent.
const NEVER_SENT: [&str; 4] = [
    // Only 1.20.1 has it. Later versions spawn players with `add_entity`.
    "play add_player",
    // Only 1.20.1 sits in a boat during an emote.
    "play set_passengers",
    // New in 26.3. Before, a swing is `animate`.
    "play swing_animation",
    // Only 1.20.1 gets its tags in play. Later versions get them during configuration.
    "play update_tags",
];

/// Each `Field`, as entity, index and azalea's name for the type. The indices are those of `minecraft-data`.
const FIELDS: &[(&str, &[&str])] = &[
    ("Flags", &["self 0 Byte"]),
    // These two are for the boat and the armor stand of 1.20.1's camera.
    ("Inert", &[]),
    ("Marker", &[]),
    ("Stack", &["item 8 ItemStack", "firework_rocket 8 ItemStack"]),
    ("NoCape", &["player 16 Byte"]),
    ("Hitbox", &["interaction 8 Float", "interaction 9 Float"]),
    ("Responsive", &["interaction 10 Boolean"]),
    ("Glide", &["item_display 8 Int", "item_display 9 Int"]),
    ("Travel", &["item_display 10 Int"]),
    ("Translation", &["item_display 11 Vector3"]),
    ("Scale", &["item_display 12 Vector3"]),
    ("Rotation", &["item_display 13 Quaternion"]),
    ("InnerRotation", &["item_display 14 Quaternion"]),
    ("Billboard", &["text_display 15 Byte"]),
    ("Bright", &["item_display 16 Int"]),
    ("Glow", &["item_display 0 Byte", "item_display 22 Int"]),
    ("ShownItem", &["item_display 23 ItemStack", "item_display 24 Byte"]),
    ("ShownBlock", &["block_display 23 BlockState"]),
    ("ShownText", &["text_display 23 FormattedText"]),
    ("Panel", &["text_display 24 Int", "text_display 25 Int"]),
];

/// The variety that no list in the source names.
const OTHERS: &[(&str, &[&str])] = &[
    ("status", &["status_response", "pong_response"]),
    ("entry", &["with data", "without data"]),
    ("field player", &["0 Byte", "6 Pose", "15 HumanoidArm"]),
    ("removed", &["food"]),
    ("particle", &["Flame", "EntityEffect"]),
    // azalea would take these without the bytes that the game needs.
    ("exempt particle", &["Effect", "InstantEffect", "DragonBreath", "Flash"]),
    ("exempt component", &["can_break"]),
    ("click", &["OpenUrl", "RunCommand", "SuggestCommand", "CopyToClipboard", "ChangePage"]),
    ("text", &["hover", "action-bar"]),
    ("boss-bar", &["Add", "Remove"]),
    ("team", &["Add", "Remove"]),
    ("channel", &["minecraft:brand", "bungeecord:main"]),
    ("palette", &["SingleValue", "Linear", "Hashmap"]),
];

pub fn sights() -> Result<Vec<String>> {
    let mut all = Vec::new();
    for kind in kinds()? {
        if NEVER_SENT.contains(&kind.as_str()) {
            ensure!(!tally::has_seen(&kind), "{kind} is sent after all");
        } else {
            all.push(kind);
        }
    }
    for field in fields()? {
        let row = FIELDS.iter().find(|(name, _)| *name == field);
        let (_, sights) = row.with_context(|| format!("FIELDS has no row for {field}"))?;
        all.extend(sights.iter().map(|sight| format!("field {sight}")));
    }
    all.extend(components()?.map(|name| format!("component {name}")));
    for (group, names) in OTHERS {
        all.extend(names.iter().map(|name| format!("{group} {name}")));
    }
    Ok(all)
}

/// From rows such as `Animate: Play "animate" = ENTITY_ANIMATION_S2C,`.
fn kinds() -> Result<Vec<String>> {
    let kind = |row: &str| {
        let (phase, rest) = row.split_once(": ")?.1.split_once(" \"")?;
        Some(format!("{} {}", phase.to_lowercase(), rest.split_once('"')?.0))
    };
    let rows = rows(PACKETS, "Clientbound, clientbound;")?;
    rows.map(|row| kind(row).with_context(|| format!("not a kind of packet: {row}"))).collect()
}

/// From rows such as `Hitbox(f32, f32),`.
fn fields() -> Result<impl Iterator<Item = &'static str>> {
    let names = rows(METADATA, "pub enum Field<'a> {")?.filter_map(|row| row.split(['(', ',', ' ']).next());
    Ok(names.filter(|name| name.starts_with(char::is_uppercase)))
}

/// From rows such as `"damage" | "repair_cost" => NUMBER,`.
fn components() -> Result<impl Iterator<Item = &'static str>> {
    let patterns = rows(COMPONENTS, "Some(match name {")?.filter_map(|row| Some(row.split_once(" => ")?.0));
    Ok(patterns.flat_map(|pattern| pattern.split('"').skip(1).step_by(2)))
}

/// The lines from after `start` to the end of its item, without comments.
fn rows(source: &'static str, start: &str) -> Result<impl Iterator<Item = &'static str>> {
    let (_, rest) = source.split_once(start).with_context(|| format!("`wire` no longer has `{start}`"))?;
    let lines = rest.lines().take_while(|line| *line != "}").map(str::trim);
    Ok(lines.filter(|line| !line.is_empty() && !line.starts_with("//")))
}
