//! Which blocks differ from the lobby as it came, and how to take that back.

use std::collections::{HashMap, VecDeque};

use keyfall_host::blocks::{self, AnyBlock};
use keyfall_host::files::Folder;
use valence::prelude::*;

use super::EDITS_MAX;
use super::file::Saved;
use super::saver::Saver;

/// How many clicks can be undone.
pub(super) const HISTORY_MAX: usize = 1000;

/// The blocks that one click sets, or that it found there.
pub(super) type Step = Vec<(BlockPos, AnyBlock)>;

/// It exists while edits are turned on.
#[derive(Resource)]
pub(super) struct Edits {
    pub(super) path: String,
    pub(super) saver: Saver,
    /// What the lobby has under each edit. `None` where a saved edit could not be laid, which is kept all the same.
    under: HashMap<BlockPos, Option<AnyBlock>>,
    history: VecDeque<Step>,
}

impl Edits {
    /// Lays saved edits over the lobby.
    pub(super) fn lay(world: &mut World, path: String, saved: Saved) -> Self {
        let lay =
            |(&position, block): (_, &AnyBlock)| (position, blocks::replace(world, position, block.clone()));
        let under: HashMap<_, _> = saved.blocks.iter().map(lay).collect();
        let missed = under.values().filter(|under| under.is_none()).count();
        if missed > 0 {
            tracing::warn!(
                "{path}: {missed} of its blocks are outside the loaded world or in use, and were left out"
            );
        }
        let saver = Saver::start(world.resource::<Folder>().path().join(&path), saved);
        Self { path, saver, under, history: VecDeque::new() }
    }

    /// Shows the lobby as it came, and leaves the file as it is.
    pub(super) fn lift(self, world: &mut World) {
        for (position, block) in self.under {
            block.and_then(|block| blocks::replace(world, position, block));
        }
    }

    pub(super) fn count(&self) -> usize {
        self.under.len()
    }

    pub(super) fn has_room_for(&self, step: &Step) -> bool {
        self.count() + step.iter().filter(|(position, _)| !self.under.contains_key(position)).count()
            <= EDITS_MAX
    }

    /// Carries out a click, so that it can be undone.
    pub(super) fn apply(&mut self, world: &mut World, step: Step) {
        let found = step
            .into_iter()
            .filter_map(|(position, block)| Some((position, self.set(world, position, block)?)));
        let found = found.collect();
        if self.history.len() == HISTORY_MAX {
            self.history.pop_front();
        }
        self.history.push_back(found);
    }

    /// Takes the latest clicks back. Returns how many there were, and how many of their blocks are in use and stay.
    pub(super) fn undo(&mut self, world: &mut World, clicks: usize) -> (usize, usize) {
        let steps = self.history.split_off(self.history.len().saturating_sub(clicks));
        (steps.len(), self.restore(world, steps.into_iter().flatten().rev()))
    }

    /// Takes every edit back, but for the blocks that are in use.
    pub(super) fn reset(&mut self, world: &mut World) {
        self.history.clear();
        for (position, under) in self.under.clone() {
            match under {
                Some(block) => drop(self.set(world, position, block)),
                None => self.forget(position),
            }
        }
    }

    fn restore(&mut self, world: &mut World, blocks: impl Iterator<Item = (BlockPos, AnyBlock)>) -> usize {
        blocks.map(|(position, block)| self.set(world, position, block)).filter(Option::is_none).count()
    }

    /// Returns the block that was there, unless the place is claimed.
    fn set(&mut self, world: &mut World, position: BlockPos, block: AnyBlock) -> Option<AnyBlock> {
        let found = blocks::replace(world, position, block.clone())?;
        if *self.under.entry(position).or_default().get_or_insert_with(|| found.clone()) == block {
            self.forget(position);
        } else {
            self.saver.note(position, Some(block));
        }
        Some(found)
    }

    fn forget(&mut self, position: BlockPos) {
        self.under.remove(&position);
        self.saver.note(position, None);
    }
}
