//! An item's data from 1.20.5 on: `[name=value,…]`.

use anyhow::{Context, Result, bail, ensure};
use keyfall_anvil::Fields;
use valence_nbt::{Compound, Value, compound};
use valence_protocol::ItemKind;

use super::version::{ServerVersion, v1};
use super::{attributes, each, each_compound, ids, listed, snbt, text, tooltip, upgrade};
use crate::Registry;
use crate::item::ShownItem;
use crate::item::shape::{compound, integer, members, string};

/// Fields that came later than their component. An older server would pass over them without a word.
const NEWER_FIELDS: [(&str, &str, ServerVersion); 6] = [
    ("equippable", "asset_id", v1(21, 4)),
    ("equippable", "can_be_sheared", v1(21, 6)),
    ("equippable", "equip_on_interact", v1(21, 5)),
    ("equippable", "shearing_sound", v1(21, 6)),
    ("potion_contents", "custom_name", v1(21, 2)),
    ("tool", "can_destroy_blocks_in_creative", v1(21, 5)),
];

pub(super) fn write(item: ShownItem, version: ServerVersion) -> Result<String> {
    let material = item.material.clone();
    let mut today = upgrade::components(item, version)?;
    ensure_sound_stack(&material, &today)?;
    let display = today.remove("tooltip_display");

    let (mut fitted, mut written) = (Compound::new(), Vec::new());
    for (name, value) in today {
        let id = ids::of(Registry::Component, name.trim_start_matches('!'), version)?;
        if name.starts_with('!') {
            ensure!(version >= v1(21, 0), "Minecraft {version} cannot take {id} away, which came with 1.21");
            written.push(format!("!{id}"));
        } else {
            let value = fit(&id, value, version).context(name)?;
            fitted.insert(id, value);
        }
    }
    if let Some(display) = display {
        tooltip::apply(compound(Some(&display))?, &material, &mut fitted, version)?;
    }
    for (name, value) in &fitted {
        written.push(format!("{name}={}", snbt::write(value, version).context(name.clone())?));
    }
    written.sort();
    Ok(if written.is_empty() { String::new() } else { format!("[{}]", written.join(",")) })
}

/// The game refuses the whole command for such an item.
fn ensure_sound_stack(material: &str, all: &Compound) -> Result<()> {
    let wears = all.contains_key("max_damage")
        || (ItemKind::from_str(material).is_some_and(|kind| kind.max_durability() > 0)
            && !all.contains_key("!max_damage"));
    let stack = all.int("max_stack_size").or_else(|| crate::names::stack_size(material).map(i32::from));
    ensure!(!wears || stack.unwrap_or(1) == 1, "an item that wears out must have a max_stack_size of 1");
    Ok(())
}

fn fit(name: &str, value: Value, version: ServerVersion) -> Result<Value> {
    for (component, field, since) in NEWER_FIELDS {
        let has_field = component == name && compound(Some(&value)).is_ok_and(|it| it.contains_key(field));
        ensure!(
            !has_field || version >= since,
            "Minecraft {version} has no {field}, which came with {since}"
        );
    }
    let is_old = version < ServerVersion::NBT_TEXT;
    let id = |registry, id: Option<&Value>| ids::of(registry, string(id)?, version);
    Ok(match name {
        "custom_name" | "item_name" => text::of(&value, version),
        "lore" => each(&value, |line| Ok(text::of(line, version)))?,
        "enchantments" | "stored_enchantments" => {
            let level = |(id, level): (&String, &Value)| {
                Ok((ids::of(Registry::Enchantment, id, version)?, level.clone()))
            };
            compound(Some(&value))?.iter().map(level).collect::<Result<Compound>>()?.into()
        }
        "attribute_modifiers" => {
            each_compound(inner(&value, "modifiers"), |it| attributes::fit(it, version))?
        }
        "banner_patterns" => each_compound(&value, |layer| {
            let pattern = id(Registry::BannerPattern, layer.get("pattern"))?;
            Ok(compound! { "pattern" => pattern, "color" => string(layer.get("color"))? })
        })?,
        "can_break" | "can_place_on" => predicates(inner(&value, "predicates"), version)?,
        "custom_model_data" if version < v1(21, 4) => model_number(&value, version)?.into(),
        "custom_model_data" => {
            let lists = compound(Some(&value))?.iter().map(|(key, list)| (key.clone(), listed(list).into()));
            lists.collect::<Compound>().into()
        }
        "jukebox_playable" if is_old => compound! { "song" => inner(&value, "song").clone() }.into(),
        "jukebox_playable" => inner(&value, "song").clone(),
        "potion_contents" => potion(value, version)?,
        "profile" => match compound(Some(&value))? {
            profile if profile.len() == 1 => inner(&value, "name").clone(),
            _ => value,
        },
        "trim" => {
            let trim = compound(Some(&value))?;
            let material = id(Registry::TrimMaterial, trim.get("material"))?;
            let pattern = id(Registry::TrimPattern, trim.get("pattern"))?;
            compound! { "material" => material, "pattern" => pattern }.into()
        }
        "unbreakable" => Compound::new().into(),
        "written_book_content" if is_old => book_of_json(compound(Some(&value))?.clone(), version)?.into(),
        "bundle_contents" | "charged_projectiles" | "container" | "use_remainder"
            if is_old && holds_components(&value) =>
        {
            bail!("Keyfall cannot write the components of an item within an item for Minecraft {version}")
        }
        _ => value,
    })
}

/// The field that holds the whole of a value in one of its forms, or else the value itself.
pub(super) fn inner<'a>(value: &'a Value, field: &str) -> &'a Value {
    compound(Some(value)).ok().and_then(|fields| fields.get(field)).unwrap_or(value)
}

/// The one number that `custom_model_data` was before 1.21.4.
pub(super) fn model_number(value: &Value, version: ServerVersion) -> Result<i32> {
    let fields = compound(Some(value))?;
    let only_floats = fields.iter().all(|(key, list)| key == "floats" || members(Some(list)).is_empty());
    let number = match &members(fields.get("floats"))[..] {
        [number] if only_floats => integer(Some(number), i32::MIN, i32::MAX).ok(),
        _ => None,
    };
    number.with_context(|| format!("Minecraft {version} takes one whole number; lists came with 1.21.4"))
}

fn potion(value: Value, version: ServerVersion) -> Result<Value> {
    let mut contents = match value {
        Value::Compound(contents) => contents,
        name => compound! { "potion" => name },
    };
    if let Some(potion) = contents.get_mut("potion") {
        *potion = ids::of(Registry::Potion, string(Some(potion))?, version)?.into();
    }
    Ok(match contents.get("potion") {
        Some(potion) if contents.len() == 1 => potion.clone(),
        _ => contents.into(),
    })
}

fn predicates(value: &Value, version: ServerVersion) -> Result<Value> {
    let spelled = |block: &Value| Ok(ids::spelled(string(Some(block))?, version).into());
    let all = each_compound(value, |predicate| {
        let mut predicate = predicate.clone();
        if let Some(blocks) = predicate.get_mut("blocks") {
            *blocks = if let Value::List(_) = blocks { each(blocks, spelled)? } else { spelled(blocks)? };
        }
        Ok(predicate)
    })?;
    Ok(match &members(Some(&all))[..] {
        [one] => one.clone(),
        _ if version < ServerVersion::NBT_TEXT => compound! { "predicates" => all }.into(),
        _ => all,
    })
}

fn book_of_json(mut book: Compound, version: ServerVersion) -> Result<Compound> {
    if let Some(pages) = book.get_mut("pages") {
        *pages = each(pages, |page| Ok(text::of(inner(page, "raw"), version)))?;
    }
    Ok(book)
}

fn holds_components(stacks: &Value) -> bool {
    let has_components = |stack: &Value| compound(Some(stack)).is_ok_and(|it| it.contains_key("components"));
    members(Some(stacks)).iter().any(|member| has_components(inner(member, "item")))
}
