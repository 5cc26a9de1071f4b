//! `config/loot/mines.yml`.

use keyfall_config::{Effect, Node, Styled, suggest};
use keyfall_core::Item;
use keyfall_core::loot::{Fortune, Hardness, Tool};
use keyfall_host::blocks;
use keyfall_host::files::Loader;
use keyfall_host::loot::{Reader, Table};
use valence::prelude::*;

use crate::places::{self, Region};
use crate::waits::Cooldown;

pub(super) const PATH: &str = "config/loot/mines.yml";
const MINES_MAX: usize = 32;
const VOLUME_MAX: u64 = 32_768;
const ORES_MAX: usize = 32;
const FACTOR_MAX: f64 = 1000.0;
const REGROW_SECONDS: f64 = 20.0;
const REGROW_SECONDS_MAX: f64 = 7.0 * 86_400.0;
const FORTUNE_PER_LEVEL: f64 = 0.2;
/// The keys in which a slip is an error.
const GUARDED: &[&str] = &[
    "mines",
    "from",
    "to",
    "regrow",
    "tool",
    "tool-cooldown",
    "fortune",
    "fortune.*",
    "silk-touch",
    "multiplier",
    "multipliers",
    "multipliers.*",
    "weight",
    "loot",
    "items",
    "material",
    "enchantments",
];
const FORTUNE_MODES: [(&str, Fortune); 5] = [
    ("vanilla", Fortune::Vanilla),
    ("linear", Fortune::Linear),
    ("chance", Fortune::Chance),
    ("off", Fortune::Off),
    ("false", Fortune::Off),
];

#[derive(Resource)]
pub(crate) struct Mines {
    pub(super) all: Vec<Mine>,
    pub(super) on_pay: Effect,
}

pub(crate) struct Mine {
    pub(super) id: String,
    pub(super) name: Styled,
    pub(super) region: Region,
    pub(crate) label_at: Option<BlockPos>,
    pub(super) regrow_ticks: i64,
    pub(super) ores: Vec<Ore>,
    pub(super) starter: Option<Starter>,
    pub(super) fortune: Fortune,
    pub(super) fortune_per_level: f64,
    pub(super) fortune_max: Option<u8>,
    pub(super) silk_touch: bool,
    pub(super) multiplier: f64,
    /// Permission nodes, each with its factor.
    pub(super) multipliers: Vec<(String, f64)>,
}

/// One kind of block that grows in a mine.
pub(super) struct Ore {
    /// As the file spells it.
    pub(super) key: String,
    pub(super) kind: BlockKind,
    pub(super) hardness: Hardness,
    pub(super) weight: f64,
    pub(super) table: Table,
}

/// The tool for a player who comes without one.
pub(super) struct Starter {
    pub(super) item: Item,
    pub(super) tool: Tool,
    pub(super) cooldown: Cooldown,
}

impl Mines {
    pub(super) fn load(world: &World, loader: &Loader<'_>) -> Self {
        let (file, shipped) = (loader.document(PATH), loader.shipped(PATH));
        file.guard(GUARDED);
        let (tables, mut all) = (Reader::new(loader, &file.root()), Vec::<Mine>::new());
        for (id, entry) in places::entries(&file.root().get("mines"), "mine", MINES_MAX) {
            let is_here = places::belongs_here(world, &entry);
            let Some(mine) = Mine::read(id, &entry, &tables).filter(|_| is_here) else { continue };
            if let Some(other) = all.iter().find(|other| other.region.overlaps(mine.region)) {
                entry.error(format!(
                    "this mine shares blocks with the mine \"{}\"; move one of them",
                    other.id
                ));
            }
            all.push(mine);
        }
        Self { all, on_pay: Effect::read(&file.root().get("on-pay").or(shipped.root().get("on-pay"))) }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Mine> {
        self.all.iter()
    }

    pub(super) fn at(&self, block: BlockPos) -> Option<&Mine> {
        self.iter().find(|mine| mine.region.contains(block))
    }
}

impl Mine {
    fn read(id: String, entry: &Node<'_>, tables: &Reader<'_>) -> Option<Self> {
        let (region, fortune) = (read_region(entry), entry.get("fortune"));
        let by_node = entry.get("multipliers").entries().into_iter();
        let regrow = entry.get("regrow").seconds().unwrap_or(REGROW_SECONDS);
        if regrow > REGROW_SECONDS_MAX {
            entry.get("regrow").error("a block regrows within 7 days at most");
        }
        Some(Self {
            name: places::read_name(entry, &id),
            label_at: places::read_block(&entry.get("label")),
            regrow_ticks: (regrow.min(REGROW_SECONDS_MAX) * 20.0).round() as i64,
            ores: read_ores(&entry.get("blocks"), tables),
            starter: read_starter(entry, tables),
            fortune: fortune.get("mode").choice(&FORTUNE_MODES).unwrap_or_default(),
            fortune_per_level: read_factor(&fortune.get("per-level")).unwrap_or(FORTUNE_PER_LEVEL),
            fortune_max: fortune.get("max-level").integer_in(0..=u8::MAX.into()).map(|level| level as u8),
            silk_touch: entry.get("silk-touch").bool().unwrap_or(false),
            multiplier: read_factor(&entry.get("multiplier")).unwrap_or(1.0),
            multipliers: by_node.filter_map(|(node, factor)| Some((node, read_factor(&factor)?))).collect(),
            region: region?,
            id,
        })
    }

    pub(super) fn ore(&self, kind: BlockKind) -> Option<&Ore> {
        self.ores.iter().find(|ore| ore.kind == kind)
    }
}

fn read_region(entry: &Node<'_>) -> Option<Region> {
    let [from, to] = ["from", "to"].map(|key| entry.get(key));
    if !from.exists() || !to.exists() {
        entry.error("a mine needs two opposite corners, like from: '0, 60, 0' and to: '7, 63, 7'");
    }
    let (from, to) = places::read_block(&from).zip(places::read_block(&to))?;
    let region = Region::between(from, to);
    if region.volume() > VOLUME_MAX {
        entry.error(format!("this mine has {} blocks, and {VOLUME_MAX} is the most", region.volume()));
        return None;
    }
    Some(region)
}

/// A block's id as the game spells it.
pub(super) fn block_id(written: &str) -> String {
    written.trim().to_lowercase().trim_start_matches("minecraft:").replace(['-', ' '], "_")
}

fn read_ores(list: &Node<'_>, tables: &Reader<'_>) -> Vec<Ore> {
    let mut ores = Vec::<Ore>::new();
    for (key, entry) in list.entries() {
        let (id, weight) = (block_id(&key), entry.get("weight").number().unwrap_or(1.0));
        let table = tables.table(&entry.get("loot"));
        match BlockKind::from_str(&id).zip(Hardness::of(&id)) {
            None => entry.error(format!(
                "{key:?} is no whole block of 1.20.1 that a pickaxe, shovel, axe or hoe digs{}",
                suggest(&id, Hardness::blocks().collect::<Vec<_>>())
            )),
            Some((kind, _)) if ores.iter().any(|ore| ore.kind == kind) => {
                entry.error(format!("this mine has {id} already; remove one of the two"));
            }
            Some(_) if weight < 0.0 => entry.get("weight").error("a weight cannot be negative"),
            Some((kind, hardness)) => ores.push(Ore { key, kind, hardness, weight, table }),
        }
    }
    if !(1..=ORES_MAX).contains(&list.entries().len()) {
        list.error(format!(
            "a mine has 1 to {ORES_MAX} kinds of block under `blocks`, like stone: {{weight: 60}}"
        ));
    }
    ores
}

fn read_starter(entry: &Node<'_>, tables: &Reader<'_>) -> Option<Starter> {
    let cooldown = Cooldown::read(&entry.get("tool-cooldown"));
    if !entry.get("tool").exists() {
        entry.get("tool-cooldown").skip("needs a \"tool\" beside it");
    }
    let item = tables.item(&entry.get("tool"))?;
    let tool = blocks::as_tool(&item);
    if tool.is_none() {
        entry.get("tool").error("a mine's tool must be a pickaxe, shovel, axe or hoe");
    }
    Some(Starter { item, tool: tool?, cooldown })
}

fn read_factor(node: &Node<'_>) -> Option<f64> {
    let factor = node.number()?;
    if !(0.0..=FACTOR_MAX).contains(&factor) {
        node.error(format!("this must be from 0 to {FACTOR_MAX}, not {factor}"));
    }
    Some(factor)
}
