//! Reads the npm package `minecraft-data`: ids, block states, stack sizes and the layouts of particles.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::fetch::Packages;
use crate::game::{IdLists, bare};
use crate::table::Block;

/// The package's files for one release of the game.
pub(crate) struct NpmData {
    root: PathBuf,
    /// The folder of each file, which may be an older release's.
    folders: Value,
}

#[derive(Deserialize)]
struct Named {
    id: usize,
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    stack_size: usize,
}

#[derive(Deserialize)]
struct Attribute {
    resource: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NpmBlock {
    name: String,
    min_state_id: usize,
    max_state_id: usize,
    default_state: usize,
    states: Vec<Property>,
}

#[derive(Deserialize)]
struct Property {
    name: String,
    /// Absent for a boolean.
    values: Option<Vec<String>>,
}

impl NpmData {
    pub(crate) fn open(packages: &Packages, game: &str) -> Result<Self> {
        let root = packages.npm_data()?;
        let paths: Value = read_json(&root.join("dataPaths.json"))?;
        let folders = paths["pc"].get(game).with_context(|| format!("the npm package lacks {game}"))?.clone();
        Ok(Self { root, folders })
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, file: &str) -> Result<T> {
        let folder = self.folders[file].as_str().with_context(|| format!("the npm package lacks {file}"))?;
        read_json(&self.root.join(folder).join(format!("{file}.json")))
    }

    pub(crate) fn ids(&self) -> Result<IdLists> {
        let mut ids = IdLists::new();
        for (registry, file, first_id) in [
            ("item", "items", 0),
            ("block", "blocks", 0),
            // The package counts sounds as packets do, where 0 means that a name follows.
            ("sound_event", "sounds", 1),
            ("particle_type", "particles", 0),
            ("entity_type", "entities", 0),
            ("enchantment", "enchantments", 0),
        ] {
            ids.insert(registry.to_owned(), self.names(file, first_id)?);
        }
        // These have no ids. From 766, when packets began to need them, they are in id order.
        let attributes: Vec<Attribute> = self.read("attributes")?;
        let attributes = attributes.iter().map(|attribute| bare(&attribute.resource).to_owned());
        ids.insert("attribute".to_owned(), attributes.collect());

        let protocol: Value = self.read("protocol")?;
        if let Some(types) = protocol["types"]["SlotComponentType"][1]["mappings"].as_object() {
            let names = (0..types.len()).map(|id| Some(types.get(&id.to_string())?.as_str()?.to_owned()));
            let names = names.collect::<Option<_>>().context("the component types have a gap")?;
            ids.insert("data_component_type".to_owned(), names);
        }
        Ok(ids)
    }

    /// In the order of the items' ids.
    pub(crate) fn stack_sizes(&self) -> Result<Vec<usize>> {
        Ok(self.read::<Vec<Item>>("items")?.iter().map(|item| item.stack_size).collect())
    }

    pub(crate) fn blocks(&self) -> Result<Vec<Block>> {
        let boolean = || vec!["true".to_owned(), "false".to_owned()];
        let mut blocks = Vec::new();
        for npm in self.read::<Vec<NpmBlock>>("blocks")? {
            let properties = npm.states.into_iter().map(|it| (it.name, it.values.unwrap_or_else(boolean)));
            let block = Block {
                name: npm.name,
                first: npm.min_state_id,
                default: npm.default_state,
                properties: properties.collect(),
            };
            ensure!(block.first + block.states() == npm.max_state_id + 1, "{} lacks states", block.name);
            blocks.push(block);
        }
        Ok(blocks)
    }

    /// The particles that need no data.
    pub(crate) fn plain_particles(&self) -> Result<Vec<String>> {
        let protocol: Value = self.read("protocol")?;
        // Older layouts switch on the particle's id, and newer ones on its name.
        let layouts = ["/types/particleData/1/fields", "/types/Particle/1/1/type/1/fields"]
            .iter()
            .find_map(|path| protocol.pointer(path))
            .context("the npm package has no layouts of particles")?;
        let mut plain = Vec::new();
        for (id, name) in self.names("particles", 0)?.into_iter().enumerate() {
            let layout = layouts.get(&name).or(layouts.get(id.to_string()));
            if layout.is_none_or(|layout| layout == "void") {
                plain.push(name);
            }
        }
        Ok(plain)
    }

    fn names(&self, file: &str, first_id: usize) -> Result<Vec<String>> {
        let rows: Vec<Named> = self.read(file)?;
        ensure!(rows.iter().zip(first_id..).all(|(row, id)| row.id == id), "{file} are not in id order");
        Ok(rows.into_iter().map(|row| row.name).collect())
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let context = || format!("reading {}", path.display());
    serde_json::from_slice(&fs::read(path).with_context(context)?).with_context(context)
}
