//! A version's numbers for the states of blocks.

use std::collections::HashMap;

use serde::Deserialize;
use valence_protocol::BlockState;

use super::newer_name;
use crate::Version;

/// Blocks that are always under water.
const SUBMERGED: [&str; 7] =
    ["water", "lava", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"];

/// A block's states are the product of its properties, of which the last varies fastest.
#[derive(Deserialize)]
pub(super) struct Block {
    name: String,
    first: u32,
    default: u32,
    properties: Vec<(String, Vec<String>)>,
}

/// A state, with what a section has to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) id: u32,
    pub(crate) is_solid: bool,
    pub(crate) has_fluid: bool,
}

pub(crate) struct Blocks {
    by_name: HashMap<String, Block>,
    /// By Valence's number.
    of_valence: Vec<State>,
    /// How many states there are.
    pub(crate) count: usize,
}

impl Blocks {
    pub(super) fn new(blocks: Vec<Block>) -> Self {
        let count = blocks.last().map_or(0, |last| last.first + last.states()) as usize;
        let by_name = blocks.into_iter().map(|block| (block.name.clone(), block)).collect();
        let mut blocks = Self { by_name, of_valence: Vec::new(), count };
        if count > 0 {
            let states = (0..=BlockState::max_raw()).filter_map(BlockState::from_raw);
            blocks.of_valence = states.map(|state| blocks.find_valence(state).unwrap_or_default()).collect();
        }
        blocks
    }

    /// The state of that name. A property that the block lacks is ignored, and one that is left out has its default.
    pub(crate) fn find<'a>(
        &self,
        name: &str,
        properties: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    ) -> Option<State> {
        let block = self.by_name.get(newer_name(name))?;
        let (mut id, mut stride, mut has_fluid) = (block.first, 1, SUBMERGED.contains(&name));
        for (property, values) in block.properties.iter().rev() {
            let wanted = properties.clone().find(|(name, _)| name == property);
            let wanted = wanted.and_then(|(_, value)| values.iter().position(|known| known == value));
            let index = wanted.unwrap_or(((block.default - block.first) / stride) as usize % values.len());
            has_fluid |= property == "waterlogged" && values[index] == "true";
            id += index as u32 * stride;
            stride *= values.len() as u32;
        }
        Some(State { id, is_solid: !matches!(name, "air" | "cave_air" | "void_air"), has_fluid })
    }

    pub(crate) fn of(&self, state: BlockState) -> State {
        self.of_valence.get(usize::from(state.to_raw())).copied().unwrap_or_default()
    }

    fn find_valence(&self, state: BlockState) -> Option<State> {
        let kind = state.to_kind();
        let properties =
            kind.props().iter().filter_map(|name| Some((name.to_str(), state.get(*name)?.to_str())));
        self.find(kind.to_str(), properties)
    }
}

impl Block {
    fn states(&self) -> u32 {
        self.properties.iter().map(|(_, values)| values.len() as u32).product()
    }
}

impl Version {
    /// Its number for a state of Valence's.
    pub fn block_state(self, state: BlockState) -> i32 {
        if self.is_modern() { self.tables().blocks.of(state).id as i32 } else { state.to_raw().into() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_state_of_valence_has_a_state_of_its_own_in_every_version() {
        for version in Version::ALL {
            let states = (0..=BlockState::max_raw()).filter_map(BlockState::from_raw);
            let ids: HashSet<i32> = states.map(|state| version.block_state(state)).collect();
            assert_eq!(ids.len(), usize::from(BlockState::max_raw()) + 1, "{version:?}");
        }
    }
}
