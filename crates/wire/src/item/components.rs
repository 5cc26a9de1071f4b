//! The components that Keyfall can send, and how each is laid out.
//!
//! An owner may write others, such as `food`. They are stored with the item, and mean nothing in a hub.

use anyhow::{Context, Result};
use keyfall_anvil::{DYES, banner_pattern_code};
use valence_nbt::Value;
use valence_protocol::{Encode, VarInt};

use super::STORED_STACK_MAX;
use super::shape::Shape::{self, *};
use crate::{Registry, Version, names};

pub(super) const BURSTS: [&str; 5] = ["small_ball", "large_ball", "star", "creeper", "burst"];

/// The game refuses more lines of lore, and more bursts.
const MANY: usize = 256;
const NUMBER: Shape = Number(0, i32::MAX);
const COLORS: Shape = ListOf(&Color, MANY);

const BURST: Shape = Record(&[
    ("shape", Word(&BURSTS)),
    ("colors", COLORS),
    ("fade_colors", COLORS),
    ("has_trail", Flag),
    ("has_twinkle", Flag),
]);
const PROPERTY: Shape =
    Record(&[("name", Chars(64)), ("value", Chars(32_767)), ("signature", Maybe(&Chars(1024)))]);
/// A set of blocks, and nothing about their states, data or components.
const PREDICATE: Shape = Record(&[("blocks", Maybe(&Blocks)), ("", Zeros(4))]);

fn shape(name: &str) -> Option<Shape> {
    Some(match name {
        "banner_patterns" => {
            ListOf(&Record(&[("pattern", Holder(Registry::BannerPattern)), ("color", Word(&DYES))]), MANY)
        }
        "can_break" => ListOf(&PREDICATE, MANY),
        "custom_data" => Data,
        "custom_model_data" => Record(&[
            ("floats", ListOf(&Float, MANY)),
            ("flags", ListOf(&Flag, MANY)),
            ("strings", ListOf(&Chars(32_767), MANY)),
            ("colors", COLORS),
        ]),
        "custom_name" | "item_name" => Text,
        "damage" | "repair_cost" => NUMBER,
        "dyed_color" => Color,
        "enchantment_glint_override" => Flag,
        "enchantments" | "stored_enchantments" => Levels,
        "fireworks" => Record(&[("flight_duration", Number(0, 255)), ("explosions", ListOf(&BURST, MANY))]),
        "item_model" | "tooltip_style" => Id,
        "lore" => ListOf(&Text, MANY),
        "max_damage" => Number(1, i32::MAX),
        "max_stack_size" => Number(1, 99),
        "ominous_bottle_amplifier" => Number(0, 4),
        // Neither effects of its own nor a name.
        "potion_contents" => Record(&[
            ("potion", Maybe(&Entry(Registry::Potion))),
            ("custom_color", Maybe(&Color)),
            ("", Zeros(2)),
        ]),
        // A profile that the client may complete, and nothing in place of its skin, cape, elytra or model.
        "profile" => Record(&[
            ("", Zeros(1)),
            ("name", Maybe(&Chars(16))),
            ("id", Maybe(&Uuid)),
            ("properties", ListOf(&PROPERTY, 16)),
            ("", Zeros(4)),
        ]),
        "rarity" => Word(&["common", "uncommon", "rare", "epic"]),
        "tooltip_display" => Record(&[
            ("hide_tooltip", Flag),
            ("hidden_components", ListOf(&Entry(Registry::Component), MANY)),
        ]),
        "trim" => Record(&[
            ("material", Holder(Registry::TrimMaterial)),
            ("pattern", Holder(Registry::TrimPattern)),
        ]),
        "unbreakable" => Zeros(0),
        _ => return None,
    })
}

/// Appends a component's type and its value. After an error, `out` holds the start of them.
pub(super) fn write(version: Version, name: &str, value: &Value, out: &mut Vec<u8>) -> Result<()> {
    let (shape, id) = shape(name).zip(version.id(Registry::Component, name)).context("it is not sent")?;
    VarInt(id).encode(&mut *out)?;
    shape.write(Some(value), &|registry, name| version.id(registry, name), out)
}

pub(super) fn read(version: Version, name: &str, mut bytes: &[u8]) -> Option<Value> {
    shape(name)?.read(version, &mut bytes).ok().flatten().filter(|_| bytes.is_empty())
}

/// Says what is wrong with a component that an owner has written. No version's tables are needed for that.
pub(super) fn check(name: &str, value: &Value) -> Result<()> {
    let exists = |registry, name: &str| match registry {
        Registry::BannerPattern => banner_pattern_code(name).is_some(),
        _ => names::exists(registry, name),
    };
    let shape = if name == "max_stack_size" { Some(Number(1, STORED_STACK_MAX.into())) } else { shape(name) };
    let Some(shape) = shape else { return Ok(()) };
    shape.write(Some(value), &|registry, name| exists(registry, name).then_some(0), &mut Vec::new())
}
