use valence::prelude::*;

pub(crate) struct LooksPlugin;

impl Plugin for LooksPlugin {
    fn build(&self, _: &mut App) {}
}
