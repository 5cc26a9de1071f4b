//! How long a block takes to break, as a client of Minecraft 1.20.1 works it out.

use std::collections::HashMap;
use std::sync::LazyLock;

const KINDS: [&str; 4] = ["pickaxe", "shovel", "axe", "hoe"];

/// Each material of a tool, with its rank among those that blocks ask for, and its speed.
const MATERIALS: [(&str, u8, f32); 6] = [
    ("wooden", 1, 2.0),
    ("golden", 1, 12.0),
    ("stone", 2, 4.0),
    ("iron", 3, 6.0),
    ("diamond", 4, 8.0),
    ("netherite", 5, 9.0),
];

static BLOCKS: LazyLock<HashMap<&str, Hardness>> =
    LazyLock::new(|| include_str!("blocks.txt").lines().filter_map(read_blocks).flatten().collect());

fn read_blocks(line: &'static str) -> Option<impl Iterator<Item = (&'static str, Hardness)>> {
    let (traits, blocks) = line.split_once(':')?;
    let mut traits = traits.split(' ');
    let (kind, hardness, least) = (traits.next()?, traits.next()?.parse().ok()?, traits.next()?);
    let rank = MATERIALS.iter().find(|(material, ..)| *material == least).map_or(0, |&(_, rank, _)| rank);
    Some(blocks.split_whitespace().map(move |block| (block, Hardness { kind, hardness, rank })))
}

/// A pickaxe, shovel, axe or hoe, as far as digging goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Tool {
    pub(super) kind: &'static str,
    pub(super) rank: u8,
    pub(super) speed: f32,
    /// Its level of Efficiency.
    pub efficiency: u8,
    /// Its level of Fortune.
    pub fortune: u8,
    /// Whether it has Silk Touch.
    pub silk_touch: bool,
}

impl Tool {
    /// The tool with this id, such as `iron_pickaxe`, without enchantments.
    pub fn of(material: &str) -> Option<Self> {
        let (material, kind) = material.split_once('_')?;
        let kind = KINDS.into_iter().find(|known| *known == kind)?;
        let (_, rank, speed) = MATERIALS.into_iter().find(|(known, ..)| *known == material)?;
        Some(Self { kind, rank, speed, efficiency: 0, fortune: 0, silk_touch: false })
    }

    /// Whether both are pickaxes, both are shovels, and so on.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

/// How a block resists digging.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hardness {
    kind: &'static str,
    hardness: f32,
    /// 0 if it drops for a bare hand.
    rank: u8,
}

impl Hardness {
    /// That of a whole block which some tool suits, by its id.
    pub fn of(block: &str) -> Option<Self> {
        BLOCKS.get(block).copied()
    }

    /// The ids that [`of`](Self::of) knows.
    pub fn blocks() -> impl Iterator<Item = &'static str> {
        BLOCKS.keys().copied()
    }

    /// Whether the block drops anything for this tool, or for a bare hand.
    pub fn yields_to(self, tool: Option<&Tool>) -> bool {
        self.rank == 0 || tool.is_some_and(|tool| tool.kind == self.kind && tool.rank >= self.rank)
    }

    /// The ticks that it takes a player who stands on dry ground. With 1, it breaks at the first touch.
    pub fn ticks(self, tool: Option<&Tool>) -> u32 {
        let speed = tool.filter(|tool| tool.kind == self.kind).map_or(1.0, |tool| match tool.efficiency {
            0 => tool.speed,
            level => tool.speed + f32::from(level).powi(2) + 1.0,
        });
        // In the client's order and precision, so that both agree on what breaks at once.
        let each_tick = speed / self.hardness / if self.yields_to(tool) { 30.0 } else { 100.0 };
        if each_tick >= 1.0 { 1 } else { ((each_tick.recip() - 1e-3).ceil() as u32).max(2) }
    }
}
