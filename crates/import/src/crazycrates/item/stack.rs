//! `Editor-Items`: stacks as Bukkit saves them, from 1.8 on, and as Paper does since 1.21.5.

use keyfall_config::{Node, quoted};

use super::shapes::{enchantments, scalar};
use super::{Item, stack_text};
use crate::legacy_items::Era;

/// Keys that say how a stack is saved, not what it is.
const FORM: [&str; 5] = ["==", "v", "meta-type", "DataVersion", "schema_version"];

impl Item {
    pub(super) fn stack(stack: &Node<'_>) -> Self {
        // Stacks have carried their version since 1.13.
        let era = if stack.get("type").exists() && !stack.get("v").exists() { Era::Old } else { Era::Modern };
        let mut item = Self { era, is_stack: true, ..Self::default() };
        let mut data = None;
        for (key, value) in stack.entries() {
            match (key.as_str(), scalar(&value)) {
                ("type" | "id", Some(material)) => item.material = material,
                ("amount" | "count", Some(amount)) => item.amount = Some(amount),
                ("damage", Some(number)) => data = Some(number),
                ("meta", None) if value.is_map() => item.read_meta(&value),
                ("components", None) if value.is_map() => item.read_components(&value),
                ("enchantments", None) => item.enchantments.extend(enchantments(&value)),
                (key, _) if FORM.contains(&key) => {}
                (key, _) => item.lost.push(quoted(key).to_string()),
            }
        }
        if let Some(data) = data {
            item.material = format!("{}:{data}", item.material);
        }
        item
    }

    fn read_components(&mut self, components: &Node<'_>) {
        for (key, value) in components.entries() {
            let name = key.replacen("minecraft:", "", 1);
            match scalar(&value) {
                Some(_) if name.starts_with('!') => self.components.push(name),
                Some(value) => self.components.push(format!("{name}={value}")),
                None => self.lost.push(quoted(&name).to_string()),
            }
        }
    }

    fn read_meta(&mut self, meta: &Node<'_>) {
        for (key, value) in meta.entries() {
            if !FORM.contains(&key.as_str()) && self.read_meta_key(&key, &value).is_none() {
                self.lost.push(quoted(&key).to_string());
            }
        }
    }

    /// `None` if Keyfall cannot hold the value.
    fn read_meta_key(&mut self, key: &str, value: &Node<'_>) -> Option<()> {
        let text = scalar(value);
        match key {
            "display-name" => self.name = Some(stack_text::markup(&text?)?),
            "lore" => {
                let line = |line: &Node<'_>| stack_text::markup(&scalar(line).unwrap_or_default());
                self.lore = value.items().iter().map(line).collect::<Option<_>>()?;
            }
            "enchants" | "stored-enchants" => self.enchantments.extend(enchantments(value)),
            "ItemFlags" => self.flags = value.items().iter().filter_map(scalar).collect(),
            "Unbreakable" => self.unbreakable = text,
            "Damage" => self.damage = Some(text?),
            "custom-model-data" => self.model = Some(text.or_else(|| lone_float(value))?),
            "potion-type" => self.potion = Some(text?),
            "color" | "custom-color" => self.color = Some(color(value)?),
            "skull-owner" => self.skin = Some(text.or_else(|| skin(value))?),
            "trim" if value.is_map() => {
                self.trim_pattern = scalar(&value.get("pattern"));
                self.trim_material = scalar(&value.get("material"));
            }
            "repair-cost" | "max-stack-size" | "max-damage" | "enchantment-glint-override" | "rarity" => {
                self.components.push(format!("{}={}", key.replace('-', "_"), text?.to_lowercase()));
            }
            "item-model" | "tool-tip-style" => {
                let name = if key == "item-model" { "item_model" } else { "tooltip_style" };
                self.components.push(format!("{name}={:?}", text?));
            }
            _ => return None,
        }
        Some(())
    }
}

/// The model's number, where Bukkit since 1.21.4 saves lists.
fn lone_float(model: &Node<'_>) -> Option<String> {
    let [float] = &model.get("floats").items()[..] else { return None };
    let is_alone = ["flags", "strings", "colors"].iter().all(|key| model.get(key).items().is_empty());
    is_alone.then_some(scalar(float)?.trim_end_matches(".0").to_owned())
}

fn color(color: &Node<'_>) -> Option<String> {
    let [red, green, blue] = ["RED", "GREEN", "BLUE"].map(|key| scalar(&color.get(key))?.parse::<u8>().ok());
    Some(format!("#{:02x}{:02x}{:02x}", red?, green?, blue?))
}

/// A profile's texture, or else its player's name.
fn skin(profile: &Node<'_>) -> Option<String> {
    let properties = profile.get("properties").items();
    let textures = properties.iter().find(|it| scalar(&it.get("name")).as_deref() == Some("textures"));
    scalar(&textures.map_or_else(|| profile.get("name"), |textures| textures.get("value")))
}
