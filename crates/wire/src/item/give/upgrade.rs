//! From the stored data to today's components, for a server on which the item is used and not only seen.

use anyhow::{Context, Result, bail, ensure};
use keyfall_anvil::{DYES, Fields, safe_text};
use valence_nbt::{Compound, Value, compound};

use super::{ServerVersion, attributes, each, each_compound, effects, ensure_only};
use crate::item::modern::{banner_layers, components_of, take};
use crate::item::shape::{compound, integer, members, string};
use crate::item::{Hidden, ShownItem};
use crate::{Version, nbt};

/// Tags that mean something to the game and are not converted, each with the component that replaced it. In
/// `custom_data` they would do nothing.
const UNCONVERTED: [(&str, &str); 13] = [
    ("BlockStateTag", "block_state"),
    ("BucketVariantTag", "bucket_entity_data"),
    ("ChargedProjectiles", "charged_projectiles"),
    ("DebugProperty", "debug_stick_state"),
    ("Decorations", "map_decorations"),
    ("Effects", "suspicious_stew_effects"),
    ("EntityTag", "entity_data"),
    ("Explosion", "firework_explosion"),
    ("Items", "bundle_contents"),
    ("LodestonePos", "lodestone_tracker"),
    ("Recipes", "recipes"),
    ("instrument", "instrument"),
    ("map", "map_id"),
];

pub(super) fn components(mut item: ShownItem, version: ServerVersion) -> Result<Compound> {
    if let Some((tag, component)) = UNCONVERTED.iter().find(|(tag, _)| item.data.contains_key(*tag)) {
        bail!("Minecraft {version} ignores the tag {tag}; write the component {component} in its place");
    }
    if let Some(display) = item.data.compound("display") {
        ensure_only(display, &["Name", "Lore", "color"], version)?;
    }
    let mut all = Compound::new();
    if item.has_fake_glint() {
        item.data.remove("Enchantments");
        all.insert("enchantment_glint_override", true);
        // What a player adds later is to be seen, unless the whole tooltip is hidden.
        if item.hide_flags() == Hidden::Enchantments as i32 {
            item.data.remove("HideFlags");
        }
    }
    type Convert = fn(&Value) -> Result<Value>;
    let conversions: [(&str, &str, Convert); 6] = [
        ("AttributeModifiers", "attribute_modifiers", |list| each_compound(list, attributes::upgrade)),
        ("CanDestroy", "can_break", predicates),
        ("CanPlaceOn", "can_place_on", predicates),
        ("Enchantments", "enchantments", levels),
        ("RepairCost", "repair_cost", |cost| Ok(cost.clone())),
        ("StoredEnchantments", "stored_enchantments", levels),
    ];
    for (tag, component, convert) in conversions {
        if let Some(value) = item.data.remove(tag) {
            all.insert(component, convert(&value).context(tag)?);
        }
    }
    if let Some(banner) = take(&mut item.data, "BlockEntityTag") {
        all.extend(banner_components(&banner, version).context("BlockEntityTag")?);
    }
    all.extend(book(&mut item)?);
    let effects = match item.data.remove("CustomPotionEffects") {
        Some(old) => Some(each_compound(&old, effects::upgrade).context("CustomPotionEffects")?),
        None => item.data.remove("custom_potion_effects"),
    };

    all.extend(components_of(Version::NEWEST, item));
    if let Some(effects) = effects {
        all.merge(compound! { "potion_contents" => compound! { "custom_effects" => effects } });
    }
    Ok(all)
}

fn levels(list: &Value) -> Result<Value> {
    let mut levels = Compound::new();
    for enchantment in members(Some(list)) {
        let enchantment = compound(Some(&enchantment))?;
        let level = integer(enchantment.get("lvl"), 1, 255).context("lvl")?;
        levels.insert(string(enchantment.get("id")).context("id")?, level);
    }
    Ok(levels.into())
}

/// A set of blocks is either a list of names or one tag.
fn predicates(blocks: &Value) -> Result<Value> {
    let (mut sets, mut names) = (Vec::new(), Vec::new());
    for block in members(Some(blocks)) {
        let name = string(Some(&block))?;
        ensure!(!name.contains(['[', '{']), "write {name:?} without its state or data");
        if name.starts_with('#') { sets.push(block) } else { names.push(block) }
    }
    if !names.is_empty() {
        sets.push(nbt::list(names).into());
    }
    Ok(nbt::list(sets.into_iter().map(|set| compound! { "blocks" => set }.into()).collect()).into())
}

fn banner_components(banner: &Compound, version: ServerVersion) -> Result<Compound> {
    ensure_only(banner, &["id", "Base", "Patterns"], version)?;
    let mut all = Compound::new();
    if let Some(layers) = banner_layers(banner) {
        ensure!(layers.len() == banner.compounds("Patterns").len(), "the game has no such pattern or colour");
        all.insert("banner_patterns", layers);
    }
    if let Some(base) = banner.get("Base") {
        all.insert("base_color", DYES[integer(Some(base), 0, 15).context("Base")? as usize]);
    }
    Ok(all)
}

fn book(item: &mut ShownItem) -> Result<Option<(String, Value)>> {
    let fields: &[&str] = match item.material.as_str() {
        "writable_book" => &["pages"],
        "written_book" => &["pages", "title", "author", "generation", "resolved"],
        _ => return Ok(None),
    };
    let mut content: Compound =
        fields.iter().filter_map(|&field| Some((field.to_owned(), item.data.remove(field)?))).collect();
    if let Some(pages) = content.get_mut("pages").filter(|_| item.material == "written_book") {
        *pages = each(pages, |json| Ok(nbt::of_json(safe_text(json)).into()))?;
    }
    Ok((!content.is_empty()).then(|| (format!("{}_content", item.material), content.into())))
}
