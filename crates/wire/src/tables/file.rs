//! A version's generated file.

use std::collections::HashMap;
use std::io::Read;

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde_json::Value as Json;

use super::blocks::Block;
use crate::Version;
use crate::packets::Phase;

#[derive(Deserialize)]
pub(crate) struct File {
    /// By phase and then by direction, the names in the order of their ids.
    packets: HashMap<String, HashMap<String, Vec<String>>>,
    /// The registries that are built into the game.
    ids: HashMap<String, Vec<String>>,
    pub(super) blocks: Vec<Block>,
    /// Those that a server has to send.
    pub(crate) registries: Vec<Synchronized>,
    pub(crate) tags: Vec<Tags>,
}

#[derive(Deserialize)]
pub(crate) struct Synchronized {
    pub(crate) name: String,
    pub(crate) entries: Vec<(String, Json)>,
}

/// The tags of one registry.
#[derive(Deserialize)]
pub(crate) struct Tags {
    pub(crate) name: String,
    pub(crate) tags: Vec<(String, Vec<i32>)>,
}

impl File {
    pub(crate) fn unpack(version: Version) -> Self {
        let mut json = Vec::new();
        GzDecoder::new(version.packed_tables()).read_to_end(&mut json).expect("the built-in tables inflate");
        serde_json::from_slice(&json).expect("the built-in tables have the form that codegen writes")
    }

    pub(super) fn packet(&self, direction: &str, (phase, name): (Phase, &str)) -> Option<i32> {
        let phase = match phase {
            Phase::Login => "login",
            Phase::Configuration => "configuration",
            Phase::Play => "play",
        };
        self.packets.get(phase)?.get(direction)?.iter().zip(0..).find(|(it, _)| *it == name).map(|(_, id)| id)
    }

    /// The names of a registry in the order of their ids; none if the version lacks it.
    pub(super) fn names(&self, registry: &str) -> Vec<&str> {
        let synchronized = self.registries.iter().filter(|it| it.name == registry);
        let entries = synchronized.flat_map(|it| &it.entries).map(|(name, _)| name);
        self.ids.get(registry).into_iter().flatten().chain(entries).map(String::as_str).collect()
    }
}
