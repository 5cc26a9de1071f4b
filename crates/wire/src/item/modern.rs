//! Items as later versions have them: a list of components.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use keyfall_anvil::{DYES, Fields, banner_pattern, tag_of_components};
use valence_nbt::{Compound, List, Value, compound};
use valence_protocol::{Decode, Encode, RawBytes, VarInt};

use super::components::{self, BURSTS};
use super::{COMPONENTS, Hidden, STAND_IN_NOTE, ShownItem, picture};
use crate::fields::Each;
use crate::{Registry, Version, names, stand_ins};

/// What each bit of `HideFlags` hides.
pub(super) const HIDDEN: [&[&str]; 8] = [
    &["enchantments"],
    &["attribute_modifiers"],
    &["unbreakable"],
    &["can_break"],
    &["can_place_on"],
    &[
        "banner_patterns",
        "bundle_contents",
        "container",
        "firework_explosion",
        "fireworks",
        "instrument",
        "jukebox_playable",
        "potion_contents",
        "profile",
        "stored_enchantments",
    ],
    &["dyed_color"],
    &["trim"],
];
const HIDE_ALL: i32 = 0xff;
/// The game's own limit.
const STACK_MAX: u8 = 99;

pub(super) fn has(version: Version, item: &ShownItem) -> bool {
    version.id(Registry::Item, &item.material).is_some()
}

pub(super) fn write(version: Version, item: &ShownItem, out: impl Write) -> Result<()> {
    let mut item = item.clone();
    if !has(version, &item) {
        let stand_in = stand_ins::nearest(Registry::Item, &item.material, &|id| {
            version.id(Registry::Item, id).is_some()
        });
        item.become_stand_in(stand_in.unwrap_or_else(|| "barrier".to_owned()));
    }
    let (id, count) =
        (version.id(Registry::Item, &item.material).context("no such item")?, item.count.min(STACK_MAX));
    let (mut added, mut removed, mut values) = (0, Vec::new(), Vec::new());
    for (name, value) in &components_of(version, item) {
        if let Some(name) = name.strip_prefix('!') {
            // Keyfall's own tags travel in the custom data.
            removed
                .extend(version.id(Registry::Component, name).filter(|_| name != "custom_data").map(VarInt));
            continue;
        }
        // Anyone may have written the data, and one component that is wrong must not cost the item.
        let start = values.len();
        match components::write(version, name, value, &mut values) {
            Ok(()) => added += 1,
            Err(_) => values.truncate(start),
        }
    }
    let counts = (VarInt(added), VarInt(removed.len() as i32));
    (VarInt(count.into()), VarInt(id), counts, RawBytes(&values), Each(removed.iter())).encode(out)
}

/// A creative client gives the length of each component, so those that Keyfall does not know are skipped.
pub(super) fn read(version: Version, mut bytes: &[u8]) -> Result<Option<ShownItem>> {
    let VarInt(count) = VarInt::decode(&mut bytes)?;
    if count <= 0 {
        return Ok(None);
    }
    ensure!(count <= STACK_MAX.into(), "a stack of {count}");
    let (VarInt(id), VarInt(added), VarInt(_removed)) = Decode::decode(&mut bytes)?;
    let material = version.name(Registry::Item, id).context("no such item")?;
    ensure!(usize::try_from(added)? <= version.count(Registry::Component), "{added} components");
    let mut all = Compound::new();
    for _ in 0..added {
        let (VarInt(kind), value) = <(_, &[u8])>::decode(&mut bytes)?;
        let name = version.name(Registry::Component, kind).context("no such component")?;
        all.extend(components::read(version, name, value).map(|value| (name.to_owned(), value)));
    }
    Ok(Some(ShownItem::new(material, count as u8, tag_of_components(&all))))
}

/// Each component by its name, in the form in which the game saves it.
pub(super) fn components_of(version: Version, item: ShownItem) -> Compound {
    let (hidden, mut all) = (item.hide_flags(), Compound::new());
    // A client would lower the count that a menu shows to what fits in a slot.
    if names::stack_size(&item.material).is_some_and(|size| item.count > size) {
        all.insert("max_stack_size", i32::from(item.count.min(STACK_MAX)));
    }
    let mut data = item.data;
    data.remove(STAND_IN_NOTE);
    let mut display = take(&mut data, "display").unwrap_or_default();
    let hides_tooltip =
        hidden == HIDE_ALL && !display.contains_key("Lore") && display.get("Name").is_some_and(is_blank);
    if hidden & Hidden::Enchantments as i32 != 0 && data.list("Enchantments") == Some(&picture::glint()) {
        data.remove("Enchantments");
        all.insert("enchantment_glint_override", true);
    }

    let known = |list: Value| levels(version, &list);
    let converted = [
        ("custom_name", display.remove("Name")),
        ("lore", display.remove("Lore")),
        ("dyed_color", display.remove("color")),
        ("enchantments", data.remove("Enchantments").and_then(known)),
        ("stored_enchantments", data.remove("StoredEnchantments").and_then(known)),
        ("damage", data.remove("Damage")),
        ("unbreakable", data.remove("Unbreakable").filter(|flag| *flag != Value::Byte(0))),
        (
            "custom_model_data",
            data.remove("CustomModelData").map(|number| compound! { "floats" => number }.into()),
        ),
        ("trim", data.remove("Trim")),
        ("potion_contents", potion(&mut data)),
        ("profile", data.remove("SkullOwner").and_then(|owner| profile(&owner)).map(Value::from)),
        ("can_break", data.remove("CanDestroy").map(|blocks| compound! { "blocks" => blocks }.into())),
        ("fireworks", take(&mut data, "Fireworks").map(|rocket| fireworks(&rocket).into())),
        ("banner_patterns", data.compound("BlockEntityTag").and_then(banner_layers).map(Value::from)),
        ("tooltip_display", data.remove("HideFlags").map(|_| tooltip(hidden, hides_tooltip).into())),
    ];
    all.extend(converted.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
    all.extend(take(&mut data, COMPONENTS).into_iter().flatten());
    if !data.is_empty() {
        all.insert("custom_data", data);
    }
    all
}

pub(super) fn take(data: &mut Compound, key: &str) -> Option<Compound> {
    if let Value::Compound(fields) = data.remove(key)? { Some(fields) } else { None }
}

fn is_blank(name: &Value) -> bool {
    let name = keyfall_anvil::safe_text(name);
    name["text"] == "" && name.get("extra").is_none()
}

/// The enchantments that the version has, as a map of levels.
fn levels(version: Version, list: &Value) -> Option<Value> {
    let Value::List(List::Compound(enchantments)) = list else { return None };
    let level = |it: &Compound| {
        let id = it.string("id").filter(|id| version.id(Registry::Enchantment, id).is_some())?;
        Some((id.to_owned(), Value::Int(it.int("lvl")?.clamp(1, 255))))
    };
    Some(enchantments.iter().filter_map(level).collect::<Compound>().into())
}

fn potion(data: &mut Compound) -> Option<Value> {
    let fields = [("potion", "Potion"), ("custom_color", "CustomPotionColor")];
    let contents: Compound =
        fields.into_iter().filter_map(|(new, old)| Some((new.to_owned(), data.remove(old)?))).collect();
    (!contents.is_empty()).then(|| contents.into())
}

/// The profile of a head, whose owner is a name or a compound.
pub(crate) fn profile(owner: &Value) -> Option<Compound> {
    let owner = match owner {
        Value::String(name) => &compound! { "Name" => name.as_str() },
        Value::Compound(owner) => owner,
        _ => return None,
    };
    let mut profile = Compound::new();
    let is_name =
        |name: &&str| (1..=16).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_graphic());
    if let Some(name) = owner.string("Name").filter(is_name) {
        profile.insert("name", name);
    }
    if let id @ [_, _, _, _] = owner.ints("Id") {
        profile.insert("id", id.to_vec());
    }
    let texture = owner.compound("Properties").and_then(|all| all.compounds("textures").first());
    if let Some(value) = texture.and_then(|texture| texture.string("Value")) {
        profile
            .insert("properties", List::Compound(vec![compound! { "name" => "textures", "value" => value }]));
    }
    Some(profile)
}

/// The layers of a banner, from the data of its block.
pub(crate) fn banner_layers(banner: &Compound) -> Option<List> {
    let layer = |layer: &Compound| {
        let color = DYES.get(usize::try_from(layer.int("Color")?).ok()?)?;
        Some(
            compound! { "pattern" => picture::namespaced(banner_pattern(layer.string("Pattern")?)?), "color" => *color },
        )
    };
    banner
        .contains_key("Patterns")
        .then(|| List::Compound(banner.compounds("Patterns").iter().filter_map(layer).collect()))
}

fn fireworks(rocket: &Compound) -> Compound {
    let burst = |old: &Compound| {
        let shape = old.int("Type").and_then(|shape| BURSTS.get(usize::try_from(shape).ok()?));
        compound! {
            "shape" => *shape.unwrap_or(&BURSTS[0]),
            "colors" => old.ints("Colors").to_vec(),
            "fade_colors" => old.ints("FadeColors").to_vec(),
            "has_trail" => old.int("Trail") == Some(1),
            "has_twinkle" => old.int("Flicker") == Some(1),
        }
    };
    compound! {
        "flight_duration" => rocket.int("Flight").unwrap_or(0),
        "explosions" => List::Compound(rocket.compounds("Explosions").iter().map(burst).collect()),
    }
}

fn tooltip(hidden: i32, hides_all: bool) -> Compound {
    let parts =
        HIDDEN.iter().zip(0..).filter(|(_, bit)| hidden >> bit & 1 != 0).flat_map(|(parts, _)| *parts);
    compound! {
        "hide_tooltip" => hides_all,
        "hidden_components" => List::String(parts.map(|part| (*part).to_owned()).collect()),
    }
}
