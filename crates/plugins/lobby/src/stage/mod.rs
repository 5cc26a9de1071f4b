//! Holograms and NPCs. Both are fixtures: a text at a place, which for an NPC has a figure below it.

mod clicks;
mod commands;
mod editing;
mod fixture;
mod npc;
mod sight;
mod turns;

use keyfall_host::HostApp;
use valence::prelude::*;

pub(crate) struct StagePlugin;

impl Plugin for StagePlugin {
    fn build(&self, app: &mut App) {
        app.add_config(fixture::Fixtures::read).add_hook(clicks::clicked);
        turns::add(app);
        commands::add(app);
    }
}
