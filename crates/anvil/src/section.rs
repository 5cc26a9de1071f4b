//! The blocks and biomes of a chunk, 16 layers at a time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use valence_nbt::{Compound, List};

use crate::block::{BlockSpec, Blocks};
use crate::chunk::DataVersion;
use crate::damage::Damage;
use crate::nbt::{self, Fields, bare};
use crate::packing::{BIOMES, BLOCKS};

/// The sections of a 1.20.1 overworld.
pub(crate) const HEIGHTS: RangeInclusive<i32> = -4..=19;

/// A cube of 16 by 16 by 16 blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The height in sections, from -4 to 19.
    pub y: i32,
    /// The blocks that occur. Never empty; two entries may be equal once stand-ins are chosen.
    pub palette: Vec<BlockSpec>,
    /// Empty when the palette has one entry, else 4096 valid indices into it, at `x + 16 * z + 256 * y`.
    pub blocks: Vec<u16>,
    /// The biomes that occur, without a namespace; 1.20.1 may not know them. Empty before 1.18.
    pub biome_palette: Vec<String>,
    /// Empty when there are fewer than two biomes, else 64 valid indices, at `x + 4 * z + 16 * y`.
    pub biomes: Vec<u8>,
}

pub(crate) fn read_all(
    stored: &[Compound],
    version: DataVersion,
    blocks: &mut Blocks,
) -> Result<Vec<Section>, Damage> {
    let by_height: BTreeMap<_, _> = stored
        .iter()
        .filter_map(|section| Some((section.int("Y")?, (section, block_states(section)?))))
        .filter(|(y, _)| HEIGHTS.contains(y))
        .collect();

    let read = |(y, (section, (palette, packed))): (i32, (_, (&List, _)))| {
        let indices = BLOCKS.unpack(packed, palette.len()).ok_or(Damage::Section(y))?;
        let specs: Vec<_> =
            nbt::elements(palette).iter().filter_map(|entry| blocks.read(entry, version)).collect();
        if specs.len() != palette.len() {
            return Err(Damage::Section(y));
        }
        // Biomes only tint the grass, which is not worth losing a chunk for.
        let (biome_palette, biomes) = biomes(section).unwrap_or_default();
        Ok(Section { y, palette: specs, blocks: indices, biome_palette, biomes })
    };
    by_height.into_iter().map(read).collect()
}

/// The palette and its packed indices. A section that stores only light has neither.
fn block_states(section: &Compound) -> Option<(&List, &[i64])> {
    let (palette, packed) = match section.compound("block_states") {
        Some(states) => (states.list("palette"), states.longs("data")),
        None => (section.list("Palette"), section.longs("BlockStates")),
    };
    let palette = palette.unwrap_or(&List::End);
    (!palette.is_empty() || !packed.is_empty()).then_some((palette, packed))
}

fn biomes(section: &Compound) -> Option<(Vec<String>, Vec<u8>)> {
    let biomes = section.compound("biomes")?;
    let List::String(palette) = biomes.list("palette")? else { return None };
    let indices = BIOMES.unpack(biomes.longs("data"), palette.len())?;
    Some((
        palette.iter().map(|id| bare(id).to_owned()).collect(),
        indices.into_iter().map(u8::try_from).collect::<Result<_, _>>().ok()?,
    ))
}
