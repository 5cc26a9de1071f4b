//! The HTTP API, for other servers, sites and bots.

use valence::prelude::*;

/// The plugin.
pub struct WebPlugin;

impl Plugin for WebPlugin {
    fn build(&self, _: &mut App) {}
}
