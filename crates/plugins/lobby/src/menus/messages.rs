//! `messages`, and the action that sends one.
//!
//! The action takes a name and not the text, since its arguments arrive with their placeholders filled in, and
//! what a player has typed must never be read as markup.

use std::collections::BTreeMap;

use keyfall_config::{Node, suggest};
use keyfall_host::files::Loader;
use keyfall_host::placeholders::Text;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, chat};
use valence::prelude::*;

use crate::config;

const SEND: &str = "keyfall:message";
const MESSAGES_MAX: usize = 256;

pub(super) struct MessagesPlugin;

impl Plugin for MessagesPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(|_, loader| {
            Messages::read(loader, &loader.document(config::PATH).root().get("messages"))
        })
        .add_config_check(|world, loader| {
            super::check_calls(loader, SEND, |name| world.resource::<Messages>().find(name).map(drop));
        })
        .add_action(SEND, |world, player, arguments| {
            let Some(name) = arguments.first() else { return false };
            let Ok(text) = world.resource::<Messages>().find(name).cloned() else { return false };
            send(world, player, &text);
            true
        });
    }
}

/// By their names in lower case.
#[derive(Resource)]
struct Messages(BTreeMap<String, Text>);

impl Messages {
    fn read(loader: &Loader<'_>, node: &Node<'_>) -> Self {
        let entries = node.entries();
        if let Some((_, extra)) = entries.get(MESSAGES_MAX) {
            extra.error(format!("there can be at most {MESSAGES_MAX} messages; remove some"));
        }
        let read = |(name, text): &(String, Node<'_>)| Some((name.to_lowercase(), Text::read(loader, text)?));
        Self(entries.iter().filter_map(read).collect())
    }

    fn find(&self, name: &str) -> Result<&Text, String> {
        self.0.get(&name.to_lowercase()).ok_or_else(|| {
            let hint = suggest(name, self.0.keys().map(String::as_str));
            format!("no message {name:?} under \"messages\" in {}{hint}", config::PATH)
        })
    }
}

pub(super) fn send(world: &mut World, player: Entity, text: &Text) {
    if let Some(line) = Player::get(world, player).map(|reader| text.render(reader)) {
        chat::tell_text(world, player, &line);
    }
}
