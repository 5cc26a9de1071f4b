//! `config/loot/chests.yml`.

use std::collections::HashSet;
use std::sync::Arc;

use keyfall_config::{Effect, Menu, Node, Styled};
use keyfall_host::files::Loader;
use keyfall_host::loot::{Reader, Table};
use valence::prelude::*;

use crate::places;
use crate::waits::Cooldown;

pub(super) const PATH: &str = "config/loot/chests.yml";
pub(super) const FOUND_MENU: &str = "menus/loot/found.yml";
pub(super) const PREVIEW_MENU: &str = "menus/loot/preview.yml";
pub(super) const CHESTS_MAX: usize = 256;
pub(super) const BLOCKS_MAX: usize = 16;
/// The keys in which a slip is an error.
const GUARDED: &[&str] = &["chests", "cooldown", "permission", "loot", "items", "material", "enchantments"];

#[derive(Resource)]
pub(crate) struct Chests {
    pub(super) all: Vec<Chest>,
    /// The table of a chest that is made in the game.
    pub(super) blank: Table,
    pub(super) on_loot: Effect,
    pub(super) found: Arc<Menu>,
    pub(super) preview: Arc<Menu>,
}

#[derive(Clone)]
pub(crate) struct Chest {
    pub(super) id: String,
    pub(super) name: Styled,
    /// Whether it is meant for this server's world. If not, it has no blocks.
    pub(super) is_here: bool,
    pub(super) blocks: Vec<BlockPos>,
    pub(super) cooldown: Cooldown,
    pub(super) permission: Option<String>,
    pub(super) table: Table,
}

impl Chests {
    pub(super) fn load(world: &World, loader: &Loader<'_>) -> Self {
        let (file, shipped) = (loader.document(PATH), loader.shipped(PATH));
        file.guard(GUARDED);
        let (tables, mut taken) = (Reader::new(loader, &file.root()), HashSet::new());
        let read = |(id, entry): (String, Node<'_>)| {
            let is_here = places::belongs_here(world, &entry);
            let blocks = entry.get("blocks");
            Chest {
                name: places::read_name(&entry, &id),
                is_here,
                blocks: if is_here { read_blocks(&blocks, &mut taken) } else { Vec::new() },
                cooldown: Cooldown::read(&entry.get("cooldown")),
                permission: entry.get("permission").string().filter(|node| !node.trim().is_empty()),
                table: tables.table(&entry.get("loot")),
                id,
            }
        };
        Self {
            all: places::entries(&file.root().get("chests"), "chest", CHESTS_MAX)
                .into_iter()
                .map(read)
                .collect(),
            blank: tables.empty_table(),
            on_loot: Effect::read(&file.root().get("on-loot").or(shipped.root().get("on-loot"))),
            found: Arc::new(loader.menu(FOUND_MENU)),
            preview: Arc::new(loader.menu(PREVIEW_MENU)),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Chest> {
        self.all.iter()
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = BlockPos> {
        self.iter().flat_map(|chest| chest.blocks.iter().copied())
    }

    pub(super) fn at(&self, block: BlockPos) -> Option<&Chest> {
        self.iter().find(|chest| chest.blocks.contains(&block))
    }

    pub(super) fn get_mut(&mut self, id: &str) -> Option<&mut Chest> {
        self.all.iter_mut().find(|chest| chest.id == id)
    }
}

fn read_blocks(list: &Node<'_>, taken: &mut HashSet<BlockPos>) -> Vec<BlockPos> {
    if list.items().len() > BLOCKS_MAX {
        list.error(format!("a chest has {BLOCKS_MAX} blocks at most"));
    }
    let read = |entry: &Node<'_>| {
        let block = places::read_block(entry)?;
        if !taken.insert(block) {
            entry.error("this block is bound twice; remove it from one of the two places");
        }
        Some(block)
    };
    list.items().iter().filter_map(read).collect()
}
