use valence::prelude::*;

pub(crate) struct BoardsPlugin;

impl Plugin for BoardsPlugin {
    fn build(&self, _: &mut App) {}
}
