//! A version's numbers for the game's names.

mod blocks;
mod file;

use std::collections::HashMap;
use std::sync::OnceLock;

use self::blocks::Blocks;
pub(crate) use self::blocks::State;
pub(crate) use self::file::File;
use crate::{Clientbound, PerVersion, Serverbound, Version};

/// What the game has renamed since 1.20.1. Each is stored under the first name, and found under both.
const RENAMED: [(&str, &str); 4] = [
    ("grass", "short_grass"),
    ("chain", "iron_chain"),
    ("scute", "turtle_scute"),
    ("sweeping", "sweeping_edge"),
];

/// The name under which a thing is stored.
pub(crate) fn stored_name(name: &str) -> &str {
    RENAMED.iter().find(|(_, new)| *new == name).map_or(name, |(old, _)| old)
}

pub(crate) fn newer_name(name: &str) -> &str {
    RENAMED.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new)
}

pub(crate) fn bare(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

macro_rules! registries {
    ($($registry:ident = $name:literal,)*) => {
        /// A list of names that a version numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(missing_docs, reason = "each is named as the game names it")]
        pub enum Registry {
            $($registry),*
        }

        impl Registry {
            const ALL: &[Self] = &[$(Self::$registry),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$registry => $name),*
                }
            }
        }
    };
}

registries! {
    Attribute = "attribute",
    BannerPattern = "banner_pattern",
    Biome = "worldgen/biome",
    Block = "block",
    BlockEntity = "block_entity_type",
    Component = "data_component_type",
    Dimension = "dimension_type",
    Enchantment = "enchantment",
    Entity = "entity_type",
    Item = "item",
    Menu = "menu",
    Parser = "command_argument_type",
    Particle = "particle_type",
    Potion = "potion",
    Sound = "sound_event",
    TrimMaterial = "trim_material",
    TrimPattern = "trim_pattern",
    WorldClock = "world_clock",
}

pub(crate) struct Tables {
    /// By kind.
    pub(crate) clientbound: Vec<Option<i32>>,
    pub(crate) serverbound: Vec<Option<i32>>,
    /// By registry.
    ids: Vec<HashMap<Box<str>, i32>>,
    pub(crate) blocks: Blocks,
}

impl Tables {
    fn unpack(version: Version) -> Self {
        let mut file = File::unpack(version);
        let number =
            |names: Vec<&str>| names.into_iter().map(|name| stored_name(name).into()).zip(0..).collect();
        Self {
            clientbound: Clientbound::ALL
                .iter()
                .map(|kind| file.packet("clientbound", kind.place()))
                .collect(),
            serverbound: Serverbound::ALL
                .iter()
                .map(|kind| file.packet("serverbound", kind.place()))
                .collect(),
            ids: Registry::ALL.iter().map(|registry| number(file.names(registry.name()))).collect(),
            blocks: Blocks::new(std::mem::take(&mut file.blocks)),
        }
    }
}

static TABLES: PerVersion<OnceLock<Tables>> = PerVersion([const { OnceLock::new() }; _]);

impl Version {
    pub(crate) fn tables(self) -> &'static Tables {
        TABLES[self].get_or_init(|| Tables::unpack(self))
    }

    /// Unpacks its tables now, so that the tick will not have to.
    pub fn prepare(self) {
        self.tables();
    }

    /// Whether its tables have been unpacked.
    pub fn is_prepared(self) -> bool {
        TABLES[self].get().is_some()
    }

    /// The number of a name, with or without `minecraft:`, if this version has it.
    pub fn id(self, registry: Registry, name: &str) -> Option<i32> {
        self.tables().ids[registry as usize].get(stored_name(bare(name))).copied()
    }

    /// The name that has this number. It is slow, and only a creative client's items need it.
    pub fn name(self, registry: Registry, id: i32) -> Option<&'static str> {
        self.tables().ids[registry as usize].iter().find(|(_, known)| **known == id).map(|(name, _)| &**name)
    }

    pub(crate) fn count(self, registry: Registry) -> usize {
        self.tables().ids[registry as usize].len()
    }
}
