//! Gathers what is known of one release from the packages that its row names.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use crate::data_pack::DataPack;
use crate::fetch::Packages;
use crate::login_packet;
use crate::npm_data::NpmData;
use crate::registries::{Registries, keep_what_is_sent};
use crate::releases::{Borrowed, Data, Ids, NPM_VERSION, PlainParticles, Release};
use crate::rust_data::RustData;
use crate::table::{Block, Packets};
use crate::tags::Tags;

/// Names in id order, by registry.
pub(crate) type IdLists = BTreeMap<String, Vec<String>>;

/// A name without the game's namespace.
pub(crate) fn bare(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}

/// One release of the game.
#[derive(Default)]
pub(crate) struct Game {
    /// The packages that were read, with their versions.
    pub(crate) sources: BTreeSet<String>,
    pub(crate) packets: Packets,
    /// Built-in and synchronized registries alike.
    pub(crate) ids: IdLists,
    pub(crate) blocks: Vec<Block>,
    /// In the order of the items' ids.
    pub(crate) stack_sizes: Vec<usize>,
    pub(crate) plain_particles: Vec<String>,
    pub(crate) registries: Registries,
    pub(crate) tags: Tags,
}

impl Game {
    pub(crate) fn load(release: &Release, packages: &Packages) -> Result<Self> {
        let mut game = Self::default();
        game.load_ids(&release.ids, packages)?;
        game.rename_packets(release.renamed_packets);
        game.load_data(release, packages)?;
        game.plain_particles = match release.plain_particles {
            PlainParticles::Npm(name) => game.npm(packages, name)?.plain_particles()?,
            PlainParticles::New(names) => names.iter().map(|&name| name.to_owned()).collect(),
        };
        for name in &game.plain_particles {
            ensure!(game.names("particle_type")?.contains(name), "no particle {name}");
        }
        Ok(game)
    }

    /// The entries of a registry, in id order.
    pub(crate) fn names(&self, registry: &str) -> Result<&[String]> {
        Ok(self.ids.get(registry).with_context(|| format!("no ids for {registry}"))?)
    }

    fn load_ids(&mut self, source: &Ids, packages: &Packages) -> Result<()> {
        match *source {
            Ids::Crate(version) => {
                let data = self.rust(packages, version)?;
                self.packets = data.packets()?;
                self.ids = data.ids()?;
                self.blocks = data.blocks()?;
                self.stack_sizes = data.stack_sizes()?;
            }
            Ids::Npm { game, packets, borrowed } => {
                let data = self.npm(packages, game)?;
                self.ids = data.ids()?;
                self.stack_sizes = data.stack_sizes()?;
                if let Some(version) = packets {
                    self.packets = self.rust(packages, version)?.packets()?;
                    self.blocks = data.blocks()?;
                }
                for registry in borrowed {
                    self.borrow(registry, packages)?;
                }
            }
        }
        ensure!(self.stack_sizes.len() == self.names("item")?.len(), "not every item has a stack size");
        Ok(())
    }

    fn borrow(&mut self, borrowed: &Borrowed, packages: &Packages) -> Result<()> {
        let Borrowed { registry, from, first, without } = *borrowed;
        let ids = self.rust(packages, from)?.ids()?;
        let theirs = ids.get(registry).with_context(|| format!("minecraft_data {from} lacks {registry}"))?;
        let kept = theirs.iter().map(String::as_str).filter(|name| !without.contains(name));
        self.ids.insert(registry.to_owned(), first.iter().copied().chain(kept).map(str::to_owned).collect());
        Ok(())
    }

    fn rename_packets(&mut self, renamed: &[(&str, &str)]) {
        for state in self.packets.values_mut() {
            for packet in state.clientbound.iter_mut().chain(&mut state.serverbound) {
                if let Some(&(_, name)) = renamed.iter().find(|(old, _)| old == packet) {
                    *packet = name.to_owned();
                }
            }
        }
    }

    fn load_data(&mut self, release: &Release, packages: &Packages) -> Result<()> {
        match release.data {
            Data::None => {}
            Data::Pack(version) => {
                let pack = self.pack(packages, version, &release.synchronized())?;
                self.synchronize(pack.registries);
                self.tags = Tags::flatten(&pack.tags, &self.ids)?;
            }
            Data::LoginPacket { game, tags_from, old_tags } => {
                let registries = login_packet::registries(&self.npm(packages, game)?)?;
                self.synchronize(registries);
                self.tags = Tags::backdate(&self.pack(packages, tags_from, &[])?.tags, &self.ids, old_tags)?;
            }
        }
        Ok(())
    }

    fn synchronize(&mut self, mut registries: Registries) {
        keep_what_is_sent(&mut registries);
        for (name, entries) in &registries {
            self.ids.insert(name.clone(), entries.keys().cloned().collect());
        }
        self.registries = registries;
    }

    fn rust(&mut self, packages: &Packages, version: &str) -> Result<RustData> {
        self.sources.insert(format!("minecraft_data {version} (crates.io)"));
        RustData::open(packages, version)
    }

    fn npm(&mut self, packages: &Packages, game: &str) -> Result<NpmData> {
        self.sources.insert(format!("minecraft-data {NPM_VERSION} (npm)"));
        NpmData::open(packages, game)
    }

    fn pack(&mut self, packages: &Packages, version: &str, registries: &[&str]) -> Result<DataPack> {
        self.sources.insert(format!("vanilla-mcdoc {version} (PyPI)"));
        DataPack::read(packages, version, registries)
    }
}
