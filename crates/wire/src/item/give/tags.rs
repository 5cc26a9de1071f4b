//! An item's data before 1.20.5: `{Tag:value,…}`.

use anyhow::{Context, Result, bail, ensure};
use keyfall_anvil::{DYES, Fields, banner_pattern_code, safe_text};
use valence_nbt::{Compound, List, Value, compound};

use super::components::{inner, model_number};
use super::version::{ServerVersion, v1};
use super::{attributes, each, each_compound, effects, ensure_only, ids, snbt, text, tooltip};
use crate::Registry;
use crate::item::components::BURSTS;
use crate::item::modern::take;
use crate::item::shape::{compound, integer, members, string};
use crate::item::{COMPONENTS, ShownItem};

pub(super) fn write(mut item: ShownItem, version: ServerVersion) -> Result<String> {
    let mut components = take(&mut item.data, COMPONENTS).unwrap_or_default();
    if let Some(old) = item.data.get("CustomPotionEffects").filter(|_| version >= effects::NAMED) {
        let named = each_compound(old, |effect| effects::downgrade(&effects::upgrade(effect)?, version))?;
        item.data.remove("CustomPotionEffects");
        item.data.insert("custom_potion_effects", named);
    }
    // A name of the owner's covers it.
    if let Some(name) = components.remove("item_name").filter(|_| !item.has_name()) {
        item.set_name(safe_text(&name));
    }
    for (name, value) in &components {
        add_component(&mut item, name, value, version).with_context(|| name.escape_debug().to_string())?;
    }
    let mut data = item.data;
    fit_text(&mut data, version)?;
    fit_ids(&mut data, version)?;
    if data.is_empty() { Ok(String::new()) } else { snbt::compound(&data, version) }
}

fn fit_text(data: &mut Compound, version: ServerVersion) -> Result<()> {
    let Some(Value::Compound(display)) = data.get_mut("display") else { return Ok(()) };
    if let Some(name) = display.get_mut("Name") {
        *name = text::of(name, version);
    }
    if let Some(lore) = display.get_mut("Lore") {
        *lore = each(lore, |line| Ok(text::of(line, version)))?;
    }
    Ok(())
}

/// The game takes an unknown name in a tag without a word, and gives an item that lacks it.
fn fit_ids(data: &mut Compound, version: ServerVersion) -> Result<()> {
    let id = |registry, id: Option<&Value>| ids::of(registry, string(id)?, version);
    for tag in ["Enchantments", "StoredEnchantments"] {
        let Some(list) = data.get_mut(tag) else { continue };
        *list = each_compound(list, |enchantment| {
            let mut fitted = enchantment.clone();
            fitted.insert("id", id(Registry::Enchantment, enchantment.get("id"))?);
            Ok(fitted)
        })?;
    }
    for tag in ["CanDestroy", "CanPlaceOn"] {
        let Some(blocks) = data.get_mut(tag) else { continue };
        *blocks = each(blocks, |block| Ok(ids::spelled(string(Some(block))?, version).into()))?;
    }
    if let Some(potion) = data.get("Potion") {
        id(Registry::Potion, Some(potion))?;
    }
    if let Some(Value::Compound(trim)) = data.get_mut("Trim") {
        ensure!(version >= v1(20, 0), "Minecraft {version} has no armor trims, which came with 1.20");
        trim.insert("material", id(Registry::TrimMaterial, trim.get("material"))?);
        trim.insert("pattern", id(Registry::TrimPattern, trim.get("pattern"))?);
    }
    // These versions look up the skin of a name only if it is a plain string.
    if let Some(owner) = data.get_mut("SkullOwner")
        && compound(Some(owner)).is_ok_and(|fields| fields.len() == 1)
    {
        *owner = inner(owner, "Name").clone();
    }
    Ok(())
}

fn add_component(item: &mut ShownItem, name: &str, value: &Value, version: ServerVersion) -> Result<()> {
    let tags = match name {
        "attribute_modifiers" => {
            let modifiers = each_compound(inner(value, "modifiers"), |it| attributes::fit(it, version))?;
            compound! { "AttributeModifiers" => modifiers }
        }
        "banner_patterns" => {
            let layers = each_compound(value, |layer| banner_layer(layer, version))?;
            compound! { "BlockEntityTag" => compound! { "Patterns" => layers } }
        }
        "base_color" => compound! { "BlockEntityTag" => compound! { "Base" => place(&DYES, Some(value))? } },
        "can_break" => compound! { "CanDestroy" => blocks(value, version)? },
        "can_place_on" => compound! { "CanPlaceOn" => blocks(value, version)? },
        "custom_model_data" => compound! { "CustomModelData" => model_number(value, version)? },
        "enchantment_glint_override" => return set_glint(item, integer(Some(value), 0, 1)? == 1, version),
        "fireworks" => {
            let rocket = compound(Some(value))?;
            let bursts = each_compound(rocket.get("explosions").unwrap_or(&List::End.into()), burst)?;
            let flight = rocket.int("flight_duration").unwrap_or(0) as i8;
            compound! { "Fireworks" => compound! { "Flight" => flight, "Explosions" => bursts } }
        }
        // Its potion and its colour are among the tags already.
        "potion_contents" => {
            let contents = compound(Some(value))?;
            ensure_only(contents, &["potion", "custom_color", "custom_effects"], version)?;
            let list = contents.get("custom_effects").context("write its custom_effects")?;
            let tag = if version < effects::NAMED { "CustomPotionEffects" } else { "custom_potion_effects" };
            compound! { tag => each_compound(list, |effect| effects::downgrade(effect, version))? }
        }
        "repair_cost" => compound! { "RepairCost" => value.clone() },
        "tooltip_display" => {
            compound! { "HideFlags" => item.hide_flags() | tooltip::flags(compound(Some(value))?, version)? }
        }
        _ => bail!(
            "Minecraft {version} has no components, which came with 1.20.5, and Keyfall knows no tag for this \
             one; leave it out, or write the item's data in braces"
        ),
    };
    item.data.merge(tags);
    Ok(())
}

fn set_glint(item: &mut ShownItem, shimmers: bool, version: ServerVersion) -> Result<()> {
    let is_enchanted = !item.data.compounds("Enchantments").is_empty() || item.material == "enchanted_book";
    ensure!(shimmers || !is_enchanted, "an enchanted item always shimmers in Minecraft {version}");
    if shimmers && !is_enchanted {
        item.fake_glint();
    }
    Ok(())
}

fn blocks(value: &Value, version: ServerVersion) -> Result<List> {
    let mut all = Vec::new();
    for predicate in members(Some(inner(value, "predicates"))) {
        let predicate = compound(Some(&predicate))?;
        ensure_only(predicate, &["blocks"], version)?;
        all.extend(members(predicate.get("blocks")));
    }
    Ok(crate::nbt::list(all))
}

fn banner_layer(layer: &Compound, version: ServerVersion) -> Result<Compound> {
    let pattern = ids::of(Registry::BannerPattern, string(layer.get("pattern"))?, version)?;
    let code = banner_pattern_code(&pattern);
    let code = code.with_context(|| format!("Minecraft {version} has no banner pattern {pattern}"))?;
    Ok(compound! { "Pattern" => code, "Color" => place(&DYES, layer.get("color"))? })
}

fn burst(burst: &Compound) -> Result<Compound> {
    let mut old = compound! { "Type" => place(&BURSTS, burst.get("shape"))? as i8 };
    for (tag, field) in [("Colors", "colors"), ("FadeColors", "fade_colors")] {
        let Some(colors) = burst.get(field) else { continue };
        let colors = members(Some(colors)).into_iter().map(|color| integer(Some(&color), i32::MIN, i32::MAX));
        old.insert(tag, colors.collect::<Result<Vec<_>>>()?);
    }
    for (tag, field) in [("Trail", "has_trail"), ("Flicker", "has_twinkle")] {
        old.extend(burst.get(field).map(|flag| (tag.to_owned(), flag.clone())));
    }
    Ok(old)
}

fn place(words: &[&str], word: Option<&Value>) -> Result<i32> {
    let word = string(word)?;
    let place = words.iter().position(|known| *known == word);
    Ok(place.with_context(|| format!("write one of {}", words.join(", ")))? as i32)
}
