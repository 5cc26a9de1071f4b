//! The ways in which the plugin writes an item.

use keyfall_config::Node;

use super::{Item, era_of};
use crate::crates::notes::Notes;
use crate::crazycrates::section::{Section, is_used};
use crate::legacy_items::Era;

impl Item {
    /// A prize's `Items`: a list of lines, or since version 4 a map of entries. Or its `Editor-Items`.
    pub(crate) fn list(node: &Node<'_>, notes: &mut Notes) -> Vec<Self> {
        if node.is_map() && !node.get("==").exists() {
            node.entries().into_iter().map(|(_, entry)| Self::entry(&Section::new(entry), notes)).collect()
        } else {
            let read = |entry: &Node<'_>| {
                if entry.is_map() {
                    return Some(Self::stack(entry));
                }
                let line = entry.string().filter(|line| !line.trim().is_empty())?;
                Some(Self::line(&line).dated(node))
            };
            node.items().iter().filter_map(read).collect()
        }
    }

    /// Settles which era's name its material is. Where the name does not tell, the file around `node` does.
    fn dated(self, node: &Node<'_>) -> Self {
        let (written, names) = (self.written(), &node.context().names);
        let era = match written.meanings(names) {
            Some(_) => era_of(node),
            None => written.era(names).unwrap_or(Era::Modern),
        };
        Self { era, ..self }
    }

    /// `Item:GOLDEN_HELMET, Amount:1, OXYGEN:1`, where any other option is an enchantment.
    fn line(line: &str) -> Self {
        let mut item = Self::default();
        for option in line.trim_end_matches([',', ' ']).split(", ") {
            let (key, value) = option.split_once(':').unwrap_or((option, ""));
            let word = Some(value.trim().to_owned());
            match key.trim().to_lowercase().as_str() {
                "item" => item.material = value.to_owned(),
                "amount" => item.amount = word,
                "name" => item.name = Some(value.to_owned()),
                "lore" => item.lore = value.split(',').map(str::to_owned).collect(),
                "player" => item.skin = word,
                "trim-pattern" => item.trim_pattern = word,
                "trim-material" => item.trim_material = word,
                "glowing" => item.glow = word,
                "unbreakable-item" | "unbreakable" => item.unbreakable = word,
                "custom-model-data" => item.model = word,
                "damage" => item.damage = word,
                flag if flag.starts_with("hide_") => item.flags.push(flag.to_uppercase()),
                "data" => item.is_opaque = true,
                _ => item.enchantments.push(option.trim().to_owned()),
            }
        }
        item
    }

    fn entry(entry: &Section<'_>, notes: &mut Notes) -> Self {
        let settings = entry.section("settings");
        let trim = settings.section("trim");
        let item = Self {
            material: entry.text("material").unwrap_or_default(),
            amount: entry.text("amount"),
            name: entry.text("name"),
            lore: entry.lines("lore"),
            skin: settings.text("player"),
            enchantments: enchantments(&entry.take("enchantments")),
            trim_pattern: trim.text("pattern"),
            trim_material: trim.text("material"),
            glow: settings.text("glowing"),
            unbreakable: entry.text("unbreakable-item"),
            model: entry.text("custom-model-data"),
            potion: first_effect(&settings.take("potions"), notes),
            color: settings.text("rgb").or(settings.text("color")),
            is_opaque: is_used(&entry.take("data")),
            damage: settings.text("damage"),
            ..Self::default()
        };
        let rest = [entry.rest(), settings.rest(), trim.rest()].concat();
        if !rest.is_empty() {
            notes.add(format_args!("{} comes without its {}", item.material, rest.join(", ")));
        }
        item
    }

    /// As much of a prize's display item as an icon shows.
    pub(crate) fn display(prize: &Section<'_>) -> Self {
        Self {
            material: prize.text("DisplayItem").unwrap_or_default(),
            skin: prize.text("Player"),
            ..Self::default()
        }
        .dated(&prize.peek("DisplayItem"))
    }

    /// A prize's display item as it is handed over, but for its name and lore.
    pub(crate) fn display_as_prize(prize: &Section<'_>, settings: &Section<'_>, notes: &mut Notes) -> Self {
        let trim = prize.section("DisplayTrim");
        Self {
            amount: prize.text("DisplayAmount"),
            enchantments: enchantments(&prize.take("DisplayEnchantments")),
            trim_pattern: trim.text("Pattern"),
            trim_material: trim.text("Material"),
            glow: prize.text("Glowing"),
            unbreakable: prize.text("Unbreakable"),
            model: settings.text("Custom-Model-Data"),
            potion: first_effect(&prize.take("DisplayPotions"), notes),
            color: settings.text("RGB").or(settings.text("Color")),
            damage: prize.text("DisplayDamage"),
            is_opaque: is_used(&prize.take("DisplayData")),
            ..Self::display(prize)
        }
    }

    /// Gives it a name that has been through [`text::name`](crate::crazycrates::text::name).
    pub(crate) fn named(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    /// `PhysicalKey`.
    pub(crate) fn key(key: &Section<'_>) -> Self {
        Self {
            material: key.text("Item").unwrap_or_else(|| "tripwire_hook".to_owned()),
            name: key.text("Name"),
            lore: key.lines("Lore"),
            glow: key.text("Glowing"),
            model: key.text("Custom-Model-Data"),
            ..Self::default()
        }
        .dated(&key.peek("Item"))
    }
}

/// The text of a lone value. A list or a map has none, and is no mistake.
pub(super) fn scalar(node: &Node<'_>) -> Option<String> {
    if node.is_map() || node.is_list() { None } else { node.string() }
}

pub(super) fn enchantments(node: &Node<'_>) -> Vec<String> {
    let read = |entry: Node<'_>| -> Vec<String> {
        if !entry.is_map() {
            return entry.string().into_iter().collect();
        }
        entry
            .entries()
            .iter()
            .map(|(name, level)| format!("{name}:{}", level.integer().unwrap_or(1)))
            .collect()
    };
    node.items().into_iter().flat_map(read).collect()
}

fn first_effect(potions: &Node<'_>, notes: &mut Notes) -> Option<String> {
    let (id, effect) = potions.entries().into_iter().next()?;
    let kind = effect.get("type").string().unwrap_or(id);
    notes.add(format_args!("a potion's own effects, levels and durations become the plain potion of {kind}"));
    Some(kind)
}
