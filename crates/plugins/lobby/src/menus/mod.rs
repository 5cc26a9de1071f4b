use valence::prelude::*;

pub(crate) struct MenusPlugin;

impl Plugin for MenusPlugin {
    fn build(&self, _: &mut App) {}
}
