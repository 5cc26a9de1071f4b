//! The owner's own menus, messages and commands.

mod commands;
mod files;
mod messages;

use keyfall_host::files::Loader;
use valence::prelude::*;

pub(crate) use self::files::{is_open, open};

pub(crate) struct MenusPlugin;

impl Plugin for MenusPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((files::FilesPlugin, messages::MessagesPlugin, commands::CommandsPlugin));
    }
}

/// Warns of each line that calls `action` without one name, or with one that `find` refuses.
fn check_calls(loader: &Loader<'_>, action: &str, find: impl Fn(&str) -> Result<(), String>) {
    for call in loader.calls_of(action) {
        let found = match &call.arguments[..] {
            // A placeholder has a value only once somebody clicks.
            [name] if name.contains('%') => Ok(()),
            [name] => find(name),
            _ => Err(format!("{action} takes one name, like \"{action} rules\"")),
        };
        if let Err(problem) = found {
            call.place.warn(problem);
        }
    }
}
