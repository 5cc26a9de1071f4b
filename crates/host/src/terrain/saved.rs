//! Builds the lobby from the owner's own world or schematic.

use std::collections::HashSet;

use keyfall_anvil::{Area, BlockEntity, BlockSpec, Section};
use keyfall_wire::{Scenery, names};
use valence::block::{BlockKind, PropName, PropValue};
use valence::prelude::*;

use super::containers::Containers;
use super::save::{PATH, Source};
use super::{FLOOR, HEIGHT, SkyLight};
use crate::settings::{Spawn, WorldSettings};

/// A chunk travels as one packet, and a client takes none over 2 MiB.
const CHUNK_DATA_BYTES_MAX: usize = 1024 * 1024;
/// A client draws a chunk only when it has the neighbours too.
const MARGIN: i32 = 1;

/// What a world is read into.
pub(super) struct Site<'a> {
    pub(super) layer: &'a mut ChunkLayer,
    pub(super) scenery: &'a mut Scenery,
    pub(super) containers: &'a mut Containers,
    pub(super) light: &'a mut SkyLight,
}

/// Fills the layer, and returns the world's own spawn and its lowest block. `None` if there was nothing to read.
pub(super) fn build(
    save: &Source,
    settings: &WorldSettings,
    biomes: &BiomeRegistry,
    Site { layer, scenery, containers, light }: Site<'_>,
) -> Option<(Spawn, f64)> {
    let (saved, yaw) = save.spawn().map_or(([0, FLOOR, 0], 0.0), |spawn| (spawn.position, spawn.yaw));
    let middle = settings.spawn.map_or(saved.into(), |spawn| BlockPos::from_pos(spawn.position));
    let area = Area { center: [middle.x >> 4, middle.z >> 4], radius: settings.radius };

    let (mut filled, mut lowest) = (HashSet::new(), None::<i32>);
    let mut summary = save.read(area, &|name| BlockKind::from_str(name).is_some(), &mut |read| {
        let mut chunk = UnloadedChunk::with_height(HEIGHT);
        for section in &read.sections {
            let palette: Vec<_> = section.palette.iter().map(|spec| (spec, state(spec))).collect();
            scenery.add_section([read.x, section.y, read.z], &palette, &section.blocks);
            fill(&mut chunk, section, &palette, biomes);
            if palette.iter().any(|(spec, block)| !block.is_air() || spec.original.is_some()) {
                light.add(BlockPos::new(read.x * 16, section.y * 16, read.z * 16));
                lowest = Some(lowest.map_or(section.y, |lowest| lowest.min(section.y)));
            }
        }
        furnish(&mut chunk, read.block_entities, containers);
        layer.insert_chunk([read.x, read.z], chunk);
        filled.insert([read.x, read.z]);
    });
    let newer = summary.excuse_blocks(names::is_block);
    if newer > 0 {
        tracing::info!(
            "{PATH} has {newer} {} of block that 1.20.1 lacks; a game that lacks one shows a stand-in",
            if newer == 1 { "kind" } else { "kinds" }
        );
    }
    summary.problems().iter().for_each(|problem| tracing::warn!("{PATH}: {problem}"));
    let Some(lowest) = lowest else {
        tracing::warn!(
            "{PATH} has no blocks within {} chunks of {}, {}, so this is the built-in lobby; set world.spawn to where you built",
            area.radius,
            middle.x,
            middle.z
        );
        layer.clear_chunks();
        return None;
    };
    tracing::info!("Read {} chunks from {PATH}", summary.chunks);

    let around = |[x, z]: &[i32; 2]| {
        let (x, z) = (*x, *z);
        (-MARGIN..=MARGIN).flat_map(move |dx| (-MARGIN..=MARGIN).map(move |dz| [x + dx, z + dz]))
    };
    for position in filled.iter().chain([&area.center]).flat_map(around) {
        if layer.chunk(position).is_none() {
            layer.insert_chunk(position, UnloadedChunk::new());
        }
    }
    let spawn = Spawn { position: standing_place(layer, saved.into()), look: Look::new(yaw, 0.0) };
    Some((spawn, f64::from(lowest * 16)))
}

fn fill(
    chunk: &mut UnloadedChunk,
    section: &Section,
    palette: &[(&BlockSpec, BlockState)],
    biomes: &BiomeRegistry,
) {
    let level = (section.y - FLOOR / 16) as u32;
    chunk.fill_block_state_section(level, palette.first().map_or(BlockState::AIR, |(_, block)| *block));
    for (at, &entry) in (0..).zip(&section.blocks).filter(|(_, entry)| **entry != 0) {
        chunk.set_block_state(at % 16, level * 16 + at / 256, at / 16 % 16, palette[usize::from(entry)].1);
    }

    let biome = |name: &String| biomes.index_of(Ident::new(name.as_str()).ok()?.as_str_ident());
    let known: Vec<BiomeId> =
        section.biome_palette.iter().map(|name| biome(name).unwrap_or_default()).collect();
    chunk.fill_biome_section(level, known.first().copied().unwrap_or_default());
    for (at, &entry) in (0..).zip(&section.biomes) {
        chunk.set_biome(at % 4, level * 4 + at / 16, at / 4 % 4, known[usize::from(entry)]);
    }
}

/// A property or value that the block does not have in 1.20.1 keeps its default.
pub(crate) fn state(spec: &BlockSpec) -> BlockState {
    let plain = BlockKind::from_str(&spec.name).map_or(BlockState::STONE, BlockKind::to_state);
    let known = |(name, value): &(String, String)| PropName::from_str(name).zip(PropValue::from_str(value));
    spec.properties.iter().filter_map(known).fold(plain, |state, (name, value)| state.set(name, value))
}

fn furnish(chunk: &mut UnloadedChunk, entities: Vec<BlockEntity>, containers: &mut Containers) {
    let mut room = CHUNK_DATA_BYTES_MAX;
    for BlockEntity { position, mut data } in entities {
        let [x, y, z] = [position[0] & 15, position[1] - FLOOR, position[2] & 15].map(|axis| axis as u32);
        if chunk.block_state(x, y, z).block_entity_kind().is_none() {
            continue;
        }
        containers.take_from(position.into(), &mut data);
        match room.checked_sub(data.written_size("")) {
            Some(left) => room = left,
            None => data.clear(),
        }
        chunk.set_block_entity(x, y, z, Some(data));
    }
}

/// The place in the column of `wanted` that is nearest to it, with ground underfoot and room for a player.
fn standing_place(layer: &ChunkLayer, wanted: BlockPos) -> DVec3 {
    let is_solid = |y| {
        layer
            .block([wanted.x, y, wanted.z])
            .is_some_and(|block| block.state.collision_shapes().next().is_some())
    };
    let start = wanted.y.clamp(FLOOR, FLOOR + HEIGHT as i32);
    let heights = FLOOR..=FLOOR + HEIGHT as i32;
    let fits = heights.filter(|&y| is_solid(y - 1) && !is_solid(y) && !is_solid(y + 1));
    // Without a level.dat there is no height to keep to, and the top is better than a cave.
    let y = if start == FLOOR { fits.max() } else { fits.min_by_key(|y| y.abs_diff(start)) };
    DVec3::new(f64::from(wanted.x) + 0.5, y.unwrap_or(start.max(0)).into(), f64::from(wanted.z) + 0.5)
}
