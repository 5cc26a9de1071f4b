use valence::prelude::*;

pub(crate) struct HotbarPlugin;

impl Plugin for HotbarPlugin {
    fn build(&self, _: &mut App) {}
}
