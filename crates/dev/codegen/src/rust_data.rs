//! Reads the crate `minecraft_data`: packets, built-in registries, block states and stack sizes.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::fetch::Packages;
use crate::game::IdLists;
use crate::sections::Sections;
use crate::table::{Block, Directions, Packets};

/// The crate drops every namespace, but these argument types are not in `minecraft`.
const BRIGADIER: [&str; 6] = ["bool", "float", "double", "integer", "long", "string"];

/// One version of the crate.
pub(crate) struct RustData(PathBuf);

impl RustData {
    pub(crate) fn open(packages: &Packages, version: &str) -> Result<Self> {
        Ok(Self(packages.rust_data(version)?))
    }

    pub(crate) fn packets(&self) -> Result<Packets> {
        let file = self.read("packet.txt")?;
        let mut packets = Packets::new();
        for state in ["login", "configuration", "play"] {
            let clientbound = file.names(&format!("clientbound/{state}"))?.to_vec();
            let serverbound = file.names(&format!("serverbound/{state}"))?.to_vec();
            packets.insert(state, Directions { clientbound, serverbound });
        }
        Ok(packets)
    }

    pub(crate) fn ids(&self) -> Result<IdLists> {
        let Sections(mut ids) = self.read("registries.txt")?;
        for name in ids.get_mut("command_argument_type").into_iter().flatten() {
            if BRIGADIER.contains(&name.as_str()) {
                name.insert_str(0, "brigadier:");
            }
        }
        Ok(ids)
    }

    /// In the order of the items' ids.
    pub(crate) fn stack_sizes(&self) -> Result<Vec<usize>> {
        self.read("item.txt")?.numbers("item_max_count")
    }

    pub(crate) fn blocks(&self) -> Result<Vec<Block>> {
        let file = self.read("block_state.txt")?;
        let keys = file.names("block_state_property_key")?;
        let values = file.names("block_state_property_value")?;
        let mut properties = Vec::new();
        for row in file.lists("block_state_property")? {
            let (key, choices) = row.split_first().context("a property has no name")?;
            properties.push((at(keys, *key)?, pick(values, choices)?));
        }
        let sets = file.lists("block_state_properties")?;
        let set_of_block = file.numbers("block_state")?;
        // Each default state is stored as the gap after the previous default state.
        let gaps = file.numbers("block_to_default_block_state")?;

        let mut blocks = Vec::new();
        let (mut first, mut after_default) = (0, 0);
        for (id, name) in self.read("registries.txt")?.names("block")?.iter().enumerate() {
            let properties = pick(&properties, &at(&sets, at(&set_of_block, id)?)?)?;
            let default = after_default + at(&gaps, id)?;
            after_default = default + 1;
            let block = Block { name: name.clone(), first, default, properties };
            first += block.states();
            blocks.push(block);
        }
        Ok(blocks)
    }

    fn read(&self, file: &str) -> Result<Sections> {
        let path = self.0.join(file);
        let read = || Sections::parse(&fs::read_to_string(&path)?);
        read().with_context(|| format!("reading {}", path.display()))
    }
}

fn at<T: Clone>(rows: &[T], index: usize) -> Result<T> {
    rows.get(index).cloned().with_context(|| format!("no row {index} among {}", rows.len()))
}

fn pick<T: Clone>(rows: &[T], indices: &[usize]) -> Result<Vec<T>> {
    indices.iter().map(|&index| at(rows, index)).collect()
}
