//! Turns a palette entry of any version into a block of 1.20.1.

use valence_nbt::{Compound, Value};

use crate::chunk::DataVersion;
use crate::nbt::{Fields, vanilla};
use crate::stand_in::stand_in;
use crate::summary::UnknownBlocks;

const PROPERTIES_MAX: usize = 16;
const WORD_CHARS_MAX: usize = 64;

/// A block and its state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockSpec {
    /// A block of 1.20.1, without a namespace.
    pub name: String,
    /// Names and values as they were saved. The block may lack some of either; those are to be ignored.
    pub properties: Vec<(String, String)>,
    /// The block that was saved, if `name` only stands in for it.
    pub original: Option<String>,
}

/// The 1.20.1 name of a block or item that was called something else before or after.
pub(crate) fn renamed(name: &str) -> &str {
    match name {
        "sign" => "oak_sign",
        "wall_sign" => "oak_wall_sign",
        "grass_path" => "dirt_path",
        "short_grass" => "grass",
        "iron_chain" => "chain",
        "rose_red" => "red_dye",
        "cactus_green" => "green_dye",
        "dandelion_yellow" => "yellow_dye",
        "zombie_pigman_spawn_egg" => "zombified_piglin_spawn_egg",
        "turtle_scute" => "scute",
        same => same,
    }
}

/// Reads palette entries, and remembers which needed a stand-in.
pub(crate) struct Blocks<'a> {
    known: &'a dyn Fn(&str) -> bool,
    unknown: UnknownBlocks,
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(known: &'a dyn Fn(&str) -> bool) -> Self {
        Self { known, unknown: UnknownBlocks::default() }
    }

    pub(crate) fn into_unknown(self) -> UnknownBlocks {
        self.unknown
    }

    pub(crate) fn read(&mut self, entry: &Value, version: DataVersion) -> Option<BlockSpec> {
        // The newest versions spell the fields in lower case, and write a default state as its id alone.
        let (id, properties) = match entry {
            Value::String(id) => (id.as_str(), None),
            Value::Compound(state) => (
                state.string("Name").or_else(|| state.string("id"))?,
                state.compound("Properties").or_else(|| state.compound("properties")),
            ),
            _ => return None,
        };
        Some(self.convert(id, properties.map(string_pairs).unwrap_or_default(), version))
    }

    /// Reads a block as commands write it, like `minecraft:oak_log[axis=x]`.
    pub(crate) fn parse(&mut self, text: &str, version: DataVersion) -> BlockSpec {
        let (id, properties) = text.split_once('[').unwrap_or((text, ""));
        let pairs = properties.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('='));
        let pairs = pairs.take(PROPERTIES_MAX).map(|(name, value)| (word(name), word(value)));
        self.convert(&word(id), pairs.collect(), version)
    }

    fn convert(&mut self, id: &str, properties: Vec<(String, String)>, version: DataVersion) -> BlockSpec {
        let name = renamed(vanilla(id)).to_owned();
        let mut block = BlockSpec { name, properties, original: None };
        block.keep_meaning(version);

        if block.name.contains(':') || !(self.known)(&block.name) {
            let stand_in = stand_in(&block.name, self.known);
            self.unknown.note(&block.name, &stand_in);
            block.replace(stand_in);
        }
        block
    }
}

/// A schematic's palette is copied into each of its sections, so an entry must stay small.
fn word(text: &str) -> String {
    text.trim().chars().take(WORD_CHARS_MAX).collect()
}

impl BlockSpec {
    /// Reads a block as commands write it, like `oak_log[axis=x]`. One that is not `known` gets a stand-in.
    pub fn parse(text: &str, known: &dyn Fn(&str) -> bool) -> Self {
        Blocks::new(known).parse(text, DataVersion::OURS)
    }

    /// Rewrites the states that would look different if 1.20.1 took them literally.
    fn keep_meaning(&mut self, version: DataVersion) {
        match self.name.as_str() {
            "stone_slab" if version < DataVersion::PLAIN_STONE_SLAB => self.name = "smooth_stone_slab".into(),
            "cauldron" if self.property("level").is_some_and(|level| level != "0") => {
                self.name = "water_cauldron".into();
            }
            // This is the part that creeps up a wall. As a carpet it would float.
            "pale_moss_carpet" if self.property("bottom") == Some("false") => self.replace("air".into()),
            name if name.ends_with("_wall") => self.give_wall_sides_a_height(),
            _ => {}
        }
    }

    fn replace(&mut self, stand_in: String) {
        self.original = Some(std::mem::replace(&mut self.name, stand_in));
    }

    /// Before 1.16 the side of a wall was only there or not.
    fn give_wall_sides_a_height(&mut self) {
        for (property, value) in &mut self.properties {
            match (property.as_str(), value.as_str()) {
                ("north" | "east" | "south" | "west", "true") => *value = "low".into(),
                ("north" | "east" | "south" | "west", "false") => *value = "none".into(),
                _ => {}
            }
        }
    }

    fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|(property, _)| property == name).map(|(_, value)| value.as_str())
    }
}

fn string_pairs(properties: &Compound) -> Vec<(String, String)> {
    properties.keys().filter_map(|key| Some((key.clone(), properties.string(key)?.to_owned()))).collect()
}
