//! The host's own commands.

mod deliveries;
mod history;
mod items;
mod vanilla;

use keyfall_config::Values;
use valence::prelude::*;

use crate::HostApp;
use crate::commands::{Call, Command, Refusal};
use crate::files::server_phrase;

/// A form's syntax, the key of its help text, and its handler.
type Form = (&'static str, &'static str, fn(&mut World, &Call) -> Result<(), Refusal>);

pub(crate) struct AdminPlugin;

impl Plugin for AdminPlugin {
    fn build(&self, app: &mut App) {
        for form in [vanilla::FORMS, items::FORMS, deliveries::FORMS, history::FORMS].concat() {
            app.add_command(command(form));
        }
        for name in ["help", "list", "claim", "history"] {
            app.allow_everyone(&format!("keyfall.command.{name}"));
        }
    }
}

/// Each stands behind the node `keyfall.command.<name>`.
fn command((syntax, about, run): Form) -> Command {
    let name = syntax.split([' ', '|']).next().unwrap_or_default();
    Command::new(syntax, run)
        .about(move |world| server_phrase(world, about, Values::new()))
        .permission(&format!("keyfall.command.{name}"))
        .suggest("mode", |_| items::MODES.map(|(name, _)| name.to_owned()).into())
}

/// The page that an argument asks for, counted from 0.
fn page(call: &Call) -> Result<u32, Refusal> {
    Ok(call.integer("page", 1..=10_000)?.unwrap_or(1) - 1)
}
