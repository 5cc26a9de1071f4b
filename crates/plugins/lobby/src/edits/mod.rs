use valence::prelude::*;

pub(crate) struct EditsPlugin;

impl Plugin for EditsPlugin {
    fn build(&self, _: &mut App) {}
}
