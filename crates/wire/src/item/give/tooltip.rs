//! What a tooltip hides. That was `HideFlags`, then a flag in each component, and is now `tooltip_display`.

use anyhow::{Context, Result, bail, ensure};
use keyfall_anvil::Fields;
use valence_nbt::{Compound, List, Value, compound};

use super::{ServerVersion, ids};
use crate::Registry;
use crate::item::modern::HIDDEN;
use crate::item::shape::{members, string};
use crate::tables::bare;

/// The components that `hide_additional_tooltip` covered.
const ADDITIONAL: &[&str] = HIDDEN[5];

/// The components that had a `show_in_tooltip`, each with the field that its short form stands for.
const FLAGGED: [(&str, Option<&str>); 9] = [
    ("attribute_modifiers", Some("modifiers")),
    ("can_break", Some("predicates")),
    ("can_place_on", Some("predicates")),
    ("dyed_color", Some("rgb")),
    ("enchantments", Some("levels")),
    ("jukebox_playable", None),
    ("stored_enchantments", Some("levels")),
    ("trim", None),
    ("unbreakable", None),
];

const TOOLS: &str = "_sword _axe _pickaxe _shovel _hoe _spear trident mace";
const ARMOR: &str = "_helmet _chestplate _leggings _boots _armor";

/// Adds to the fitted components of an item whatever hides those parts in the version.
pub(super) fn apply(
    display: &Compound,
    material: &str,
    all: &mut Compound,
    version: ServerVersion,
) -> Result<()> {
    let is_old = version < ServerVersion::NBT_TEXT;
    if display.int("hide_tooltip").is_some_and(|flag| flag != 0) {
        if is_old {
            all.insert("hide_tooltip", Compound::new());
        } else {
            all.insert("tooltip_display", compound! { "hide_tooltip" => true });
        }
        return Ok(());
    }
    let mut hidden = hidden(display)?;
    hidden.retain(|part| all.contains_key(part) || may_show(part, material));
    if is_old {
        return hidden.iter().try_for_each(|part| hide_in_component(part, material, all, version));
    }
    if !hidden.is_empty() {
        let names = hidden.iter().map(|part| ids::of(Registry::Component, part, version));
        let names = List::String(names.collect::<Result<_>>()?);
        all.insert("tooltip_display", compound! { "hidden_components" => names });
    }
    Ok(())
}

/// The `HideFlags` that hide the same.
pub(super) fn flags(display: &Compound, version: ServerVersion) -> Result<i32> {
    ensure!(display.int("hide_tooltip").unwrap_or(0) == 0, "Minecraft {version} cannot hide a whole tooltip");
    hidden(display)?.iter().try_fold(0, |flags, part| {
        let bit = HIDDEN.iter().position(|parts| parts.contains(&part.as_str()));
        Ok(flags | 1 << bit.with_context(|| format!("Minecraft {version} cannot hide {part:?}"))?)
    })
}

fn hidden(display: &Compound) -> Result<Vec<String>> {
    let parts = members(display.get("hidden_components"));
    parts.iter().map(|part| Ok(bare(string(Some(part))?).to_owned())).collect()
}

/// Whether an item can show a component that the command does not give it. One flag stands for ten of them, and
/// naming them all would take a tenth of the line.
fn may_show(component: &str, material: &str) -> bool {
    let materials = match component {
        "banner_patterns" => "banner shield",
        "bundle_contents" => "bundle",
        "container" => "shulker_box",
        "firework_explosion" => "firework_star",
        "fireworks" => "firework_rocket",
        "instrument" => "goat_horn",
        "jukebox_playable" => "music_disc",
        "potion_contents" => "potion tipped_arrow",
        "dyed_color" => "leather_ wolf_armor",
        "trim" => ARMOR,
        "can_break" | "can_place_on" | "profile" | "stored_enchantments" | "unbreakable" => return false,
        _ => return true,
    };
    is_among(material, materials)
}

fn is_among(material: &str, words: &str) -> bool {
    words.split(' ').any(|word| material.contains(word))
}

fn hide_in_component(part: &str, material: &str, all: &mut Compound, version: ServerVersion) -> Result<()> {
    let field = FLAGGED.iter().find(|(name, _)| *name == part).map(|(_, field)| *field);
    match (field, all.get_mut(part)) {
        (Some(field), Some(value)) => {
            let mut fields = match (field, value.clone()) {
                (Some("predicates"), Value::Compound(one)) if !one.contains_key("predicates") => {
                    compound! { "predicates" => List::Compound(vec![one]) }
                }
                (None | Some("predicates"), Value::Compound(fields)) => fields,
                (field, short) => compound! { field.unwrap_or(part) => short },
            };
            fields.insert("show_in_tooltip", false);
            *value = fields.into();
        }
        // The flag comes with a list of modifiers, which replaces the item's own.
        (_, None) if part == "attribute_modifiers" => ensure!(
            !is_among(material, TOOLS) && !is_among(material, ARMOR),
            "Minecraft {version} cannot hide the attributes of {material} without taking them away; \
             show them, or write its attribute_modifiers"
        ),
        _ if ADDITIONAL.contains(&part) => {
            all.insert("hide_additional_tooltip", Compound::new());
        }
        (Some(_), None) => {}
        (None, _) => bail!("Minecraft {version} cannot hide {part:?}"),
    }
    Ok(())
}
