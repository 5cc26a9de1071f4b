//! What the parts of the hub share: `config/lobby.yml` and the plugin's messages.

use keyfall_config::{Node, Values};
use keyfall_host::files::{Loader, Messages, Phrase};
use keyfall_host::{HostApp, blocks};
use valence::prelude::*;

pub(crate) const PATH: &str = "config/lobby.yml";
pub(crate) const TICKS_PER_SECOND: i64 = 20;

pub(crate) struct ConfigPlugin;

impl Plugin for ConfigPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(PATH, include_str!("../../../../config/lobby.yml"))
            .add_default_file("messages/en/lobby.yml", include_str!("../../../../messages/en/lobby.yml"))
            .add_default_file("messages/es/lobby.yml", include_str!("../../../../messages/es/lobby.yml"))
            .add_config(|_, loader| LobbyMessages(loader.messages(&["lobby"], &[])));
    }
}

/// Reads one part of the file. It is off, and this gives `None`, if it is missing or says `enabled: false`.
pub(crate) fn part<T>(loader: &Loader<'_>, key: &str, read: impl FnOnce(&Node<'_>) -> T) -> Option<T> {
    let file = loader.document(PATH);
    let node = file.root().get(key);
    if !node.exists() {
        return None;
    }
    // One that is off is read too, so that its mistakes show and its keys are known.
    let part = read(&node);
    node.get("enabled").bool().unwrap_or(true).then_some(part)
}

/// Whether an entry stands in this lobby. The shipped ones say `island-only`, since their places mean nothing in
/// another world.
pub(crate) fn stands_here(world: &World, entry: &Node<'_>) -> bool {
    !entry.get("island-only").bool().unwrap_or(false) || blocks::is_built_in(world)
}

/// The node that an entry asks of a player, if any.
pub(crate) fn permission(entry: &Node<'_>) -> Option<String> {
    let node = entry.get("permission").string()?.trim().to_lowercase();
    (!node.is_empty()).then_some(node)
}

/// Rounded up, so that nobody is told to wait for no time.
pub(crate) fn seconds(ticks: i64) -> i64 {
    (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND
}

#[derive(Resource)]
struct LobbyMessages(Messages);

/// A message of `messages/<language>/lobby.yml`.
pub(crate) fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<LobbyMessages>().0.phrase(key, values)
}
