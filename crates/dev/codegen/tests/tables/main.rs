//! Checks the committed tables, in themselves and against data from other sources.

// Helpers of tests fail the way tests do.
#![allow(clippy::unwrap_used)]

mod consistency;
mod reference;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Table {
    packets: BTreeMap<String, Value>,
    ids: BTreeMap<String, Vec<String>>,
    blocks: Vec<Block>,
    registries: Vec<Registry>,
    tags: Vec<Tags>,
}

#[derive(Deserialize)]
struct Block {
    name: String,
    first: usize,
    default: usize,
    properties: Vec<(String, Vec<String>)>,
}

#[derive(Deserialize)]
struct Registry {
    name: String,
    entries: Vec<(String, Value)>,
}

#[derive(Deserialize)]
struct Tags {
    name: String,
    tags: Vec<(String, Vec<usize>)>,
}

impl Table {
    /// The entries of a built-in or synchronized registry, if the table lists them.
    fn names(&self, registry: &str) -> Option<Vec<String>> {
        match self.registries.iter().find(|it| it.name == registry) {
            Some(found) => Some(found.entries.iter().map(|(name, _)| name.clone()).collect()),
            None => self.ids.get(registry).cloned(),
        }
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

/// Every committed table, by protocol.
fn tables() -> BTreeMap<u32, Table> {
    let mut tables = BTreeMap::new();
    for file in fs::read_dir(workspace().join("crates/wire/data")).unwrap() {
        let file = file.unwrap();
        if let Some(protocol) = file.file_name().to_string_lossy().strip_suffix(".json.gz") {
            let json = std::io::read_to_string(GzDecoder::new(File::open(file.path()).unwrap())).unwrap();
            tables.insert(protocol.parse().unwrap(), serde_json::from_str(&json).unwrap());
        }
    }
    assert!(!tables.is_empty());
    tables
}
