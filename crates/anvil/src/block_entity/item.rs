//! The items in a container. Since 1.20.5 an item has `components` where it had a `tag`.

use valence_nbt::{Compound, List, Value, compound};

use super::{head, text};
use crate::block::renamed;
use crate::chunk::DataVersion;
use crate::compression;
use crate::nbt::{self, Fields, vanilla};

/// An id that fills a whole NBT string would no longer fit one with its namespace.
const ID_BYTES_MAX: usize = 256;

pub(super) fn container(entity: &Compound, version: DataVersion) -> Compound {
    let items = entity.compounds("Items").iter().filter_map(|stored| item(stored, version));
    let mut data = compound! { "Items" => List::Compound(items.collect()) };
    if let Some(name) = entity.get("CustomName") {
        data.insert("CustomName", text::json(name, version));
    }
    data
}

/// Reads one item as Paper's plugins save it: gzipped NBT. Gives its id and its data in the terms of 1.20.1.
pub fn read_item(saved: &[u8]) -> Option<(String, Compound)> {
    let stored = compression::inflate(compression::GZIP, saved.to_vec()).and_then(nbt::decode).ok()?;
    let item = item(&stored, DataVersion::of(&stored))?;
    Some((item.string("id")?.to_owned(), item.compound("tag").cloned().unwrap_or_default()))
}

fn item(stored: &Compound, version: DataVersion) -> Option<Compound> {
    let slot = i8::try_from(stored.int("Slot").unwrap_or(0)).ok().filter(|&slot| slot >= 0)?;
    let count = stored.int("count").or_else(|| stored.int("Count")).unwrap_or(1);
    let name = renamed(vanilla(stored.string("id")?));
    if count <= 0 || name == "air" || name.len() > ID_BYTES_MAX {
        return None;
    }

    let mut item = compound! {
        "Slot" => slot,
        "id" => if name.contains(':') { name.to_owned() } else { format!("minecraft:{name}") },
        "Count" => i8::try_from(count).unwrap_or(i8::MAX),
    };
    let tag = match stored.compound("components") {
        Some(components) => tag(components, version),
        None => stored.compound("tag").cloned().unwrap_or_default(),
    };
    if !tag.is_empty() {
        item.insert("tag", tag);
    }
    Some(item)
}

/// Today's components as an item's data is stored: in the terms of 1.20.1, with those that it cannot express
/// under `components`.
pub fn tag_of_components(components: &Compound) -> Compound {
    tag(components, DataVersion::OURS)
}

fn tag(components: &Compound, version: DataVersion) -> Compound {
    let get = |name: &str| components.get(&format!("minecraft:{name}")).or_else(|| components.get(name));
    let others = components.iter().filter(|(name, value)| !is_converted(vanilla(name), value));
    let others: Compound = others.map(|(name, value)| (vanilla(name).to_owned(), value.clone())).collect();
    let display = present([
        ("Name", get("custom_name").map(|name| text::json(name, version).into())),
        ("Lore", get("lore").and_then(|lines| lore(lines, version))),
        ("color", get("dyed_color").and_then(|color| int(color, "rgb"))),
    ]);
    let converted = present([
        ("display", (!display.is_empty()).then(|| display.into())),
        ("Enchantments", get("enchantments").and_then(enchantments)),
        ("StoredEnchantments", get("stored_enchantments").and_then(enchantments)),
        ("Damage", get("damage").filter(|damage| matches!(damage, Value::Int(_))).cloned()),
        ("Unbreakable", get("unbreakable").map(|_| true.into())),
        ("CustomModelData", get("custom_model_data").and_then(model)),
        ("SkullOwner", get("profile").and_then(head::owner).map(Value::from)),
        ("Trim", get("trim").and_then(trim)),
        ("Potion", get("potion_contents").and_then(potion)),
        ("CustomPotionColor", get("potion_contents").and_then(|contents| int(contents, "custom_color"))),
        ("components", (!others.is_empty()).then(|| others.into())),
    ]);

    let mut tag = get("custom_data").and_then(fields).cloned().unwrap_or_default();
    tag.merge(converted);
    tag
}

/// Whether the data of 1.20.1 says all that a component does.
fn is_converted(name: &str, value: &Value) -> bool {
    let has_only =
        |keys: &[&str]| fields(value).is_none_or(|all| all.keys().all(|key| keys.contains(&key.as_str())));
    match name {
        "custom_data"
        | "custom_name"
        | "lore"
        | "dyed_color"
        | "enchantments"
        | "stored_enchantments"
        | "damage"
        | "unbreakable"
        | "profile"
        | "trim" => true,
        "potion_contents" => has_only(&["potion", "custom_color"]),
        "custom_model_data" => fields(value).is_none_or(|all| {
            has_only(&["floats"])
                && matches!(all.elements("floats")[..], [Value::Float(one)] if one.fract() == 0.0)
        }),
        _ => false,
    }
}

fn present<const N: usize>(fields: [(&str, Option<Value>); N]) -> Compound {
    fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

fn fields(component: &Value) -> Option<&Compound> {
    if let Value::Compound(fields) = component { Some(fields) } else { None }
}

/// A number that is either the whole component or its field `key`.
fn int(component: &Value, key: &str) -> Option<Value> {
    match component {
        Value::Int(_) => Some(component.clone()),
        _ => fields(component)?.int(key).map(Value::Int),
    }
}

fn lore(component: &Value, version: DataVersion) -> Option<Value> {
    let Value::List(lines) = component else { return None };
    Some(List::String(nbt::elements(lines).iter().map(|line| text::json(line, version)).collect()).into())
}

fn enchantments(component: &Value) -> Option<Value> {
    // Before 1.21.5 the levels lay one step deeper.
    let levels = fields(component).map(|outer| outer.compound("levels").unwrap_or(outer))?;
    let enchantments = levels.keys().filter_map(|id| {
        let level = i16::try_from(levels.int(id)?).ok()?;
        let id = if vanilla(id) == "sweeping_edge" { "minecraft:sweeping" } else { id };
        Some(compound! { "id" => id, "lvl" => level })
    });
    Some(List::Compound(enchantments.collect()).into())
}

/// Since 1.21.4 the one number is the first of a list of floats.
fn model(component: &Value) -> Option<Value> {
    if let Value::Int(_) = component {
        return Some(component.clone());
    }
    Some(Value::Int(match *fields(component)?.elements("floats").first()? {
        Value::Float(number) => number as i32,
        Value::Double(number) => number as i32,
        Value::Int(number) => number,
        _ => return None,
    }))
}

fn trim(component: &Value) -> Option<Value> {
    let trim = fields(component)?;
    Some(compound! { "material" => trim.string("material")?, "pattern" => trim.string("pattern")? }.into())
}

fn potion(component: &Value) -> Option<Value> {
    match component {
        Value::String(_) => Some(component.clone()),
        _ => fields(component)?.string("potion").map(Value::from),
    }
}
