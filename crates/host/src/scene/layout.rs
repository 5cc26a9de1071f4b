//! Reads the file with which an owner styles a stage.

use std::ops::RangeInclusive;

use keyfall_config::Node;
use valence::prelude::*;

use crate::files::Loader;

const TICKS_PER_SECOND: f64 = 20.0;

/// An owner's file over the shipped one. Keys are paths like `reel.up`.
pub struct Layout<'a>([Node<'a>; 3]);

impl<'a> Layout<'a> {
    /// Hands the file at `path` in the server folder to `read`.
    pub fn load<T>(loader: &Loader<'_>, path: &str, read: impl FnOnce(&Layout<'_>) -> T) -> T {
        Self::load_over(loader, path, path, read)
    }

    /// As [`load`](Self::load), for a file that takes the keys it lacks from the one at `base`.
    pub fn load_over<T>(
        loader: &Loader<'_>,
        path: &str,
        base: &str,
        read: impl FnOnce(&Layout<'_>) -> T,
    ) -> T {
        let (top, owner, shipped) = (loader.document(path), loader.document(base), loader.shipped(base));
        read(&Layout([top.root(), owner.root(), shipped.root()]))
    }

    /// The owner's value, or else the shipped one.
    pub fn get(&self, path: &str) -> Node<'a> {
        let [top, owner, shipped] = self.layers(path);
        if top.exists() { top } else { owner.or(shipped) }
    }

    /// `distance`, for a [`Room`](super::Room).
    pub fn distance(&self) -> f32 {
        self.number("distance", 2.0..=6.0)
    }

    /// A number. One outside `range` gives a warning and the nearest end of it.
    pub fn number(&self, path: &str, range: RangeInclusive<f64>) -> f32 {
        let node = self.get(path);
        held(&node, node.number(), range) as f32
    }

    /// A time, held within `seconds`, in ticks.
    pub fn ticks(&self, path: &str, seconds: RangeInclusive<f64>) -> u32 {
        let node = self.get(path);
        (held(&node, node.seconds(), seconds) * TICKS_PER_SECOND).round() as u32
    }

    /// A block by its name. An unknown one gives a warning and the shipped block.
    pub fn block(&self, path: &str) -> BlockState {
        let read = |node: &Node<'_>| {
            let written = node.string()?;
            let name = written.trim().to_lowercase();
            let kind = BlockKind::from_str(name.strip_prefix("minecraft:").unwrap_or(&name));
            if kind.is_none() {
                let hint = keyfall_config::suggest(&name, BlockKind::ALL.map(BlockKind::to_str));
                node.warn(format!("Minecraft 1.20.1 has no block {written:?}, so the default is used{hint}"));
            }
            kind
        };
        let [.., shipped] = self.layers(path);
        [self.get(path), shipped].iter().find_map(read).map_or(BlockState::STONE, BlockKind::to_state)
    }

    fn layers(&self, path: &str) -> [Node<'a>; 3] {
        self.0.clone().map(|root| path.split('.').fold(root, |node, key| node.get(key)))
    }
}

fn held(node: &Node<'_>, value: Option<f64>, range: RangeInclusive<f64>) -> f64 {
    let (min, max) = range.into_inner();
    let value = value.unwrap_or(min);
    if !(min..=max).contains(&value) {
        node.warn(format!("this is held between {min} and {max}"));
    }
    value.max(min).min(max)
}
