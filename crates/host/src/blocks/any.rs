//! A block of any version of the game.

use std::collections::BTreeMap;
use std::fmt;

use keyfall_anvil::BlockSpec;
use keyfall_wire::item::ShownItem;
use keyfall_wire::names;
use valence::prelude::*;

use crate::terrain::{Containers, Terrain, state_of};

/// A block of any supported version, with its properties. It is written like `oak_log[axis=x]`.
///
/// One that was read from the world also has its sign's text or its chest's items, which are not written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnyBlock {
    pub(super) state: BlockState,
    /// The block for which `state` stands in, if 1.20.1 lacks it.
    pub(super) newer: Option<BlockSpec>,
    pub(super) data: Compound,
    pub(super) contents: BTreeMap<usize, ShownItem>,
}

impl AnyBlock {
    /// The block at a position. Outside the lobby there is only air.
    pub fn at(world: &World, position: BlockPos) -> Self {
        let terrain = world.resource::<Terrain>();
        let Some(block) = world.get::<ChunkLayer>(terrain.layer).and_then(|layer| layer.block(position))
        else {
            return Self::default();
        };
        Self {
            state: block.state,
            newer: terrain.scenery.original(position, block.state),
            data: block.nbt.cloned().unwrap_or_default(),
            contents: world.resource::<Containers>().0.get(&position).cloned().unwrap_or_default(),
        }
    }

    /// Reads a block as it is written. `None` if no version has it, or 1.20.1 has it without such a property.
    pub fn parse(text: &str) -> Option<Self> {
        let spec = BlockSpec::parse(text, &|name| BlockKind::from_str(name).is_some());
        let mut block = Self { state: state_of(&spec), ..Self::default() };
        let exists = match &spec.original {
            Some(name) => names::is_block(name),
            None => spec.properties.iter().all(|(name, value)| block.get(name) == Some(value)),
        };
        let is_whole = text.contains('[') == text.ends_with(']');
        block.newer = spec.original.is_some().then_some(spec);
        (exists && is_whole).then_some(block)
    }

    /// Its id, without `minecraft:`. A mod's block goes by the name of its stand-in.
    pub fn name(&self) -> &str {
        self.newer_name().unwrap_or(self.state.to_kind().to_str())
    }

    /// The block as 1.20.1 has it, which is a stand-in of a similar shape for a newer one.
    pub fn state(&self) -> BlockState {
        self.state
    }

    /// The value of a property.
    pub fn get(&self, property: &str) -> Option<&str> {
        let own = self.newer.iter().flat_map(|newer| &newer.properties).find(|(name, _)| name == property);
        own.map(|(_, value)| value.as_str())
            .or_else(|| Some(self.state.get(PropName::from_str(property)?)?.to_str()))
    }

    /// The same block with another value of a property. One that it cannot have does not show.
    #[must_use]
    pub fn with(mut self, property: &str, value: &str) -> Self {
        if let Some((name, value)) = PropName::from_str(property).zip(PropValue::from_str(value)) {
            self.state = self.state.set(name, value);
        }
        if let Some(BlockSpec { properties, .. }) = &mut self.newer {
            match properties.iter_mut().find(|(name, _)| name == property) {
                Some((_, old)) => value.clone_into(old),
                None => properties.push((property.to_owned(), value.to_owned())),
            }
        }
        self
    }

    pub(super) fn newer_name(&self) -> Option<&str> {
        self.newer.as_ref()?.original.as_deref().filter(|name| names::is_block(name))
    }
}

impl fmt::Display for AnyBlock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let of_state = self
            .state
            .to_kind()
            .props()
            .iter()
            .filter_map(|name| Some((name.to_str(), self.state.get(*name)?.to_str())));
        let own = self.newer_name().and(self.newer.as_ref()).into_iter().flat_map(|newer| &newer.properties);
        let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        // These come from the owner's world, and must not break the line that they are written into.
        let own = own
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .filter(|(name, value)| is_word(name) && is_word(value));
        let properties: BTreeMap<&str, &str> = of_state.chain(own).collect();
        let pairs: Vec<String> = properties.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if pairs.is_empty() {
            out.write_str(self.name())
        } else {
            write!(out, "{}[{}]", self.name(), pairs.join(","))
        }
    }
}
