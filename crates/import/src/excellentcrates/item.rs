//! Items, which the plugin saves whole: as binary NBT in base 32, or as SNBT under one of three keys.
//!
//! Each is written again as the game's `give` takes it today, so that no component is lost on the way.

use keyfall_anvil::{Fields, read_nbt, safe_text, tag_of_components};
use keyfall_config::{Node, Styled, quoted};
use keyfall_wire::item::{ServerVersion, ShownItem, parse_data};
use serde_yaml::Mapping;
use valence_nbt::{Compound, List, Value};

use super::{json_text, markup};
use crate::crates::notes::Notes;
use crate::crates::output::map;

const SAVED_BYTES_MAX: usize = 256 * 1024;
/// As many as Keyfall reads of a `material`.
const MATERIAL_CHARS_MAX: usize = 8192;
const COUNT_MAX: i32 = 100_000;
/// The game has had neither since 1.21.5.
const OLD_TOOLTIPS: [&str; 2] = ["minecraft:hide_additional_tooltip", "minecraft:hide_tooltip"];

pub(super) struct Stack {
    pub(super) id: String,
    pub(super) count: u32,
    /// In Keyfall's markup, as is the lore.
    pub(super) name: Option<String>,
    pub(super) lore: Vec<String>,
    /// Whether it hid a part of its tooltip in a way that is not carried over.
    shows_more: bool,
    /// Its data, as Keyfall stores it.
    tag: Compound,
}

impl Stack {
    /// An item in any of the plugin's shapes, or why it cannot be paid.
    pub(super) fn read(node: &Node<'_>) -> Result<Self, String> {
        let mut saved = saved(node)?;
        let written = saved.string("id").ok_or("it names no item")?;
        let id = node.context().names.item(written).filter(|id| *id != "air");
        let id = id.ok_or_else(|| format!("the game has no item {}", quoted(written)))?.to_owned();
        let count = saved.int("count").or(saved.int("Count")).unwrap_or(1);
        if !(1..=COUNT_MAX).contains(&count) {
            return Err(format!("its amount is not from 1 to {COUNT_MAX}"));
        }

        let mut shows_more = false;
        let mut tag = match saved.remove("components") {
            Some(Value::Compound(mut components)) => {
                shows_more = drop_old_tooltips(&mut components);
                tag_of_components(&components)
            }
            _ => saved.compound("tag").cloned().unwrap_or_default(),
        };
        shorten_words(&mut tag);
        let (name, lore) = words(&tag);
        Ok(Self { id, count: count.unsigned_abs(), name, lore, shows_more, tag })
    }

    /// The line that pays this item. One that is more than a material is added to `defined`.
    pub(super) fn pay(&self, defined: &mut Mapping, notes: &mut Notes) -> Result<String, String> {
        if self.shows_more {
            notes.add(format_args!("{} shows a part of its tooltip that was hidden", self.id));
        }
        let whole = material(&self.id, self.tag.clone())?;
        if whole == self.id {
            return Ok(format!("{} {}", self.id.to_uppercase(), self.count));
        }
        let definition = if whole.chars().count() <= MATERIAL_CHARS_MAX {
            map([("material", whole.into())])
        } else {
            notes.add(format_args!(
                "the name and lore of {} keep only their words, colours and styles",
                self.id
            ));
            self.with_markup()?
        };
        let id = format!("{}-{}", self.id, defined.len() + 1);
        defined.insert(id.as_str().into(), definition.into());
        Ok(format!("item:{id} {}", self.count))
    }

    /// A definition whose name and lore an owner can edit.
    pub(super) fn with_markup(&self) -> Result<Mapping, String> {
        let escaped = |text: &String| text.replace('%', "%%");
        let mut keys = map([("material", self.look()?.into())]);
        keys.extend(self.name.iter().map(|name| ("name".into(), escaped(name).into())));
        keys.extend(
            (!self.lore.is_empty()).then(|| ("lore".into(), self.lore.iter().map(escaped).collect())),
        );
        Ok(keys)
    }

    /// The material with every component but the name and the lore.
    pub(super) fn look(&self) -> Result<String, String> {
        let mut tag = self.tag.clone();
        if let Some(Value::Compound(display)) = tag.get_mut("display") {
            display.retain(|key, _| key != "Name" && key != "Lore");
        }
        let look = material(&self.id, tag)?;
        if look.chars().count() > MATERIAL_CHARS_MAX {
            return Err(format!("its components take over {MATERIAL_CHARS_MAX} characters"));
        }
        Ok(look)
    }
}

/// Like `mace[rarity=epic]`.
fn material(id: &str, tag: Compound) -> Result<String, String> {
    let argument = ShownItem::new(id, 1, tag).give_argument(ServerVersion::default())?;
    let Some(start) = argument.find('[') else { return Ok(id.to_owned()) };
    parse_data(&argument[start..])?;
    Ok(format!("{id}{}", argument[start..].replace('%', "%%")))
}

fn saved(node: &Node<'_>) -> Result<Compound, String> {
    if !node.is_map() {
        let bytes = from_base32(&bounded(node)?).ok_or("it is not in the plugin's base 32")?;
        return read_nbt(&bytes).ok_or_else(|| "its data is damaged or nested too deeply".to_owned());
    }
    let data = node.get("Data");
    let texts = [node.get("ItemTag"), node.get("Tag").get("Value"), data.get("Value")];
    if let Some(text) = texts.iter().find(|text| text.exists()) {
        let text = bounded(text)?;
        if !text.starts_with('{') {
            return Err("its data does not start with `{`".to_owned());
        }
        return parse_data(&text).map_err(|why| format!("its data cannot be read: {why}"));
    }
    let plugin = node.get("Handler").string().or(node.get("Provider").string());
    let id = node.get("ItemId").string().or(data.get("ID").string());
    Err(match plugin.zip(id) {
        Some((plugin, id)) => format!("it is {} of the plugin {}", quoted(&id), quoted(&plugin)),
        None => "it has no data".to_owned(),
    })
}

fn bounded(node: &Node<'_>) -> Result<String, String> {
    let text = node.string().ok_or("it has no data")?;
    if text.len() > SAVED_BYTES_MAX {
        return Err(format!("its data is over {} KiB", SAVED_BYTES_MAX / 1024));
    }
    Ok(text.trim().to_owned())
}

/// The digits are one big number, so the bytes line up with its end.
fn from_base32(digits: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut pending, mut bits) = (Vec::new(), 0_u32, 0);
    for digit in digits.chars().rev() {
        pending |= digit.to_digit(32)? << bits;
        bits += 5;
        if bits >= 8 {
            bytes.push(pending as u8);
            (pending, bits) = (pending >> 8, bits - 8);
        }
    }
    bytes.push(pending as u8);
    Some(bytes.into_iter().rev().skip_while(|byte| *byte == 0).collect())
}

fn drop_old_tooltips(components: &mut Compound) -> bool {
    let mut dropped = false;
    for name in OLD_TOOLTIPS {
        dropped |= components.remove(name).is_some();
    }
    for (_, component) in components.iter_mut() {
        if let Value::Compound(fields) = component {
            dropped |= fields.remove("show_in_tooltip") == Some(Value::Byte(0));
        }
    }
    dropped
}

/// Plugins repeat every style in every part of a text, and RCON takes only a short command.
fn shorten_words(tag: &mut Compound) {
    let Some(Value::Compound(display)) = tag.get_mut("display") else { return };
    let shorten = |json: &mut String| *json = json_text::shortest(safe_text(&json.as_str().into()));
    if let Some(Value::String(name)) = display.get_mut("Name") {
        shorten(name);
    }
    if let Some(Value::List(List::String(lore))) = display.get_mut("Lore") {
        lore.iter_mut().for_each(shorten);
    }
}

fn words(tag: &Compound) -> (Option<String>, Vec<String>) {
    let text = |value: &Value| markup::of(&Styled::from_json(&safe_text(value).to_string()));
    let display = tag.compound("display");
    let name = display.and_then(|it| it.get("Name")).or_else(|| tag.compound("components")?.get("item_name"));
    let lore = display.map(|it| it.elements("Lore")).unwrap_or_default();
    (name.map(text).filter(|name| !name.is_empty()), lore.iter().map(text).collect())
}
