//! Cuts a schematic into the chunks of a world.

use std::collections::BTreeMap;

use super::place::inside;
use super::{Grid, Schematic};
use crate::block::{BlockSpec, Blocks};
use crate::chunk::Chunk;
use crate::nbt::bare;
use crate::section::Section;
use crate::summary::Summary;
use crate::world::Area;

impl Schematic {
    /// As [`World::read`](crate::World::read).
    pub fn read(&self, area: Area, known: &dyn Fn(&str) -> bool, each: &mut dyn FnMut(Chunk)) -> Summary {
        let (mut summary, mut blocks) = (Summary::default(), Blocks::new(known));
        // One past the file's own entries is the air around the box.
        let entries = self.blocks.palette.iter().map(Option::as_deref).chain([None]);
        let palette: Vec<_> = entries.map(|text| blocks.parse(text.unwrap_or("air"), self.version)).collect();

        let mut entities: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for entity in &self.block_entities {
            let [x, _, z] = entity.position;
            entities.entry([x >> 4, z >> 4]).or_default().insert(entity.position, entity.clone());
        }
        let span = |axis: usize| {
            self.corner[axis] >> 4..=(self.corner[axis] + self.blocks.size[axis] as i32 - 1) >> 4
        };
        for (x, z) in span(0).flat_map(|x| span(2).map(move |z| (x, z))) {
            if !area.contains([x, z]) {
                summary.chunks_outside += 1;
                continue;
            }
            let sections = span(1).map(|y| self.section([x, y, z], &palette)).collect();
            let block_entities = entities.remove(&[x, z]).unwrap_or_default().into_values().collect();
            summary.chunks += 1;
            each(Chunk { x, z, sections, block_entities });
        }
        summary.unknown = blocks.into_unknown();
        summary
    }

    fn section(&self, section: [i32; 3], palette: &[BlockSpec]) -> Section {
        let [x, y, z] = [0, 1, 2].map(|axis| section[axis] * 16 - self.corner[axis]);
        let number = |at: i32| {
            let place = inside([x + at % 16, y + at / 256, z + at / 16 % 16], self.blocks.size);
            place.map_or(palette.len() - 1, |place| self.blocks.at(place))
        };
        let (used, blocks) = renumber((0..4096).map(number));
        let (biome_palette, biomes) =
            self.biomes.as_ref().map(|grid| biomes(grid, [x, y, z])).unwrap_or_default();
        let palette = used.into_iter().map(|number| palette[number].clone()).collect();
        Section { y: section[1], palette, blocks, biome_palette, biomes }
    }
}

/// A world has one biome for each cube of four blocks, which takes that of the block nearest to its middle.
fn biomes(grid: &Grid, start: [i32; 3]) -> (Vec<String>, Vec<u8>) {
    let number = |at: i32| {
        let cube = [at % 4, at / 16, at / 4 % 4];
        let nearest = |axis: usize| (start[axis] + cube[axis] * 4 + 2).clamp(0, grid.size[axis] as i32 - 1);
        grid.at([0, 1, 2].map(|axis| nearest(axis) as usize))
    };
    let (used, cells) = renumber((0..64).map(number));
    let name = |number: usize| bare(grid.palette[number].as_deref().unwrap_or_default()).to_owned();
    (used.into_iter().map(name).collect(), cells.into_iter().map(|cell| cell as u8).collect())
}

/// The numbers that occur, and each cell's place among them. There are no cells if all are alike.
fn renumber(cells: impl Iterator<Item = usize>) -> (Vec<usize>, Vec<u16>) {
    let cells: Vec<usize> = cells.collect();
    let mut used = cells.clone();
    used.sort_unstable();
    used.dedup();
    if used.len() == 1 {
        return (used, Vec::new());
    }
    let places = cells.iter().map(|cell| used.partition_point(|number| number < cell) as u16).collect();
    (used, places)
}
