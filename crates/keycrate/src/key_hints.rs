//! How a player without keys can get some.

use keyfall_core::CrateId;
use keyfall_host::chat;
use keyfall_host::files::Phrase;
use valence::prelude::*;

type Hint = fn(&World, &CrateId) -> Option<Phrase>;

/// The lines that follow "you have no keys". A plugin that pays keys adds one, so the advice is always true.
#[derive(Resource, Default)]
pub struct KeyHints(Vec<Hint>);

impl KeyHints {
    /// `hint` says how this plugin pays a crate's keys, if it does.
    pub fn add(app: &mut App, hint: Hint) {
        app.world.get_resource_or_insert_with(Self::default).0.push(hint);
    }

    pub(crate) fn tell(world: &mut World, player: Entity, id: &CrateId) {
        let hints = world.get_resource::<Self>().into_iter().flat_map(|hints| &hints.0);
        for line in hints.filter_map(|hint| hint(world, id)).collect::<Vec<_>>() {
            chat::tell(world, player, &line);
        }
    }
}
