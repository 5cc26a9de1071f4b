use valence::prelude::*;

pub(crate) struct StagePlugin;

impl Plugin for StagePlugin {
    fn build(&self, _: &mut App) {}
}
