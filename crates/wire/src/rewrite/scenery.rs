//! What the lobby holds that Valence's chunks cannot say.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use keyfall_anvil::BlockSpec;
use valence_protocol::{BlockPos, BlockState};

use crate::tables::State;
use crate::{PerVersion, Registry, Version};

/// The names of Valence's biomes, and the blocks that are newer than Valence, for which its chunks hold stand-ins.
///
/// A client is shown such a block for as long as its stand-in is still there.
#[derive(Clone, Default)]
pub struct Scenery {
    /// By Valence's number.
    biomes: Vec<String>,
    kinds: Vec<Arc<Newer>>,
    /// The place in `kinds` of each block's name and properties.
    places: HashMap<(String, Vec<(String, String)>), u16>,
    /// For each block of a section, its place in `kinds` or else one past them.
    sections: HashMap<[i32; 3], Arc<[u16]>>,
}

struct Newer {
    name: String,
    properties: Vec<(String, String)>,
    stand_in: BlockState,
    /// `None` inside for a version that lacks it too.
    found: PerVersion<OnceLock<Option<Original>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Original {
    pub(super) state: State,
    pub(super) block_entity: Option<i32>,
}

/// The newer blocks of one section.
pub(super) struct Originals<'a> {
    kinds: &'a [Arc<Newer>],
    places: &'a [u16],
}

impl Scenery {
    /// A lobby without newer blocks. `biomes` are in the order of Valence's numbers.
    pub fn new(biomes: Vec<String>) -> Self {
        Self { biomes, ..Self::default() }
    }

    /// Notes the blocks of a section that have an original. `palette` gives the state that Valence has for each
    /// block as it was read, and `blocks` are places in it; none means that all have the first.
    pub fn add_section(&mut self, section: [i32; 3], palette: &[(&BlockSpec, BlockState)], blocks: &[u16]) {
        let places: Vec<u16> =
            palette.iter().map(|(spec, state)| self.place(spec, *state).unwrap_or(u16::MAX)).collect();
        if places.iter().any(|place| *place != u16::MAX) {
            let entries = (0..4096).map(|index| blocks.get(index).copied().unwrap_or(0));
            self.sections.insert(section, entries.map(|entry| places[usize::from(entry)]).collect());
        }
    }

    /// Notes what one block stands in for from now on, if anything.
    pub fn set(&mut self, BlockPos { x, y, z }: BlockPos, spec: Option<&BlockSpec>, stand_in: BlockState) {
        let place = spec.and_then(|spec| self.place(spec, stand_in)).unwrap_or(u16::MAX);
        let section =
            self.sections.entry([x >> 4, y >> 4, z >> 4]).or_insert_with(|| [u16::MAX; 4096].into());
        Arc::make_mut(section)[index(x, y, z)] = place;
    }

    fn place(&mut self, spec: &BlockSpec, stand_in: BlockState) -> Option<u16> {
        let (name, properties) = (spec.original.clone()?, spec.properties.clone());
        let next = u16::try_from(self.kinds.len()).ok().filter(|next| *next != u16::MAX)?;
        Some(*self.places.entry((name.clone(), properties.clone())).or_insert_with(|| {
            self.kinds.push(Arc::new(Newer { name, properties, stand_in, found: PerVersion::default() }));
            next
        }))
    }

    /// The number of the state that a client is to see where Valence has `state`.
    pub(crate) fn state(&self, version: Version, BlockPos { x, y, z }: BlockPos, state: BlockState) -> i32 {
        let original = self
            .originals_in([x >> 4, y >> 4, z >> 4])
            .and_then(|all| all.at(version, index(x, y, z), state));
        original.map_or_else(|| version.block_state(state), |original| original.state.id.cast_signed())
    }

    /// The newer block for which `state` stands in, if it does.
    pub fn original(&self, BlockPos { x, y, z }: BlockPos, state: BlockState) -> Option<BlockSpec> {
        let newer = self.originals_in([x >> 4, y >> 4, z >> 4])?.newer(index(x, y, z), state)?;
        Some(BlockSpec {
            name: state.to_kind().to_str().to_owned(),
            properties: newer.properties.clone(),
            original: Some(newer.name.clone()),
        })
    }

    pub(super) fn originals_in(&self, section: [i32; 3]) -> Option<Originals<'_>> {
        Some(Originals { kinds: &self.kinds, places: self.sections.get(&section)? })
    }

    pub(super) fn biome(&self, version: Version, id: u32) -> u32 {
        let named = self.biomes.get(id as usize).and_then(|name| version.id(Registry::Biome, name));
        named.or_else(|| version.id(Registry::Biome, "plains")).unwrap_or_default().cast_unsigned()
    }
}

/// A block's place in its section.
fn index(x: i32, y: i32, z: i32) -> usize {
    ((y & 15) << 8 | (z & 15) << 4 | x & 15) as usize
}

impl<'a> Originals<'a> {
    pub(super) fn at(&self, version: Version, index: usize, state: BlockState) -> Option<Original> {
        let newer = self.newer(index, state)?;
        *newer.found[version].get_or_init(|| newer.find(version))
    }

    fn newer(&self, index: usize, state: BlockState) -> Option<&'a Newer> {
        self.kinds
            .get(usize::from(self.places[index]))
            .map(Arc::as_ref)
            .filter(|newer| newer.stand_in == state)
    }
}

impl Newer {
    fn find(&self, version: Version) -> Option<Original> {
        let properties = self.properties.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let state = version.tables().blocks.find(&self.name, properties)?;
        // A block entity is named like its blocks, without their material: `oak_shelf` has a `shelf`.
        let mut endings =
            std::iter::successors(Some(self.name.as_str()), |name| Some(name.split_once('_')?.1));
        Some(Original {
            state,
            block_entity: endings.find_map(|name| version.id(Registry::BlockEntity, name)),
        })
    }
}
