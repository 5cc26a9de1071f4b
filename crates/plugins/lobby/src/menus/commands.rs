//! `commands`: the owner's own, such as `/rules`.

use std::sync::Arc;

use keyfall_config::{Actions, Location, Node};
use keyfall_host::commands::{self, Call, Command, Outcome, Status};
use keyfall_host::files::{Loader, Reloaded};
use keyfall_host::placeholders::Text;
use keyfall_host::{HostApp, menus};
use valence::prelude::*;

use super::files::{self, Menus};
use super::messages;
use crate::config;

const COMMANDS_MAX: usize = 128;
const ALIASES_MAX: usize = 8;
const NAME_CHARS_MAX: usize = 32;

pub(super) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(load)
            .add_config_check(check_menus)
            .add_systems(Startup, declare)
            .add_hook(|world, _: &Reloaded| declare(world));
    }
}

#[derive(Resource)]
struct OwnCommands(Vec<Arc<OwnCommand>>);

struct OwnCommand {
    /// Its name, then its aliases.
    names: Vec<String>,
    permission: Option<String>,
    description: Text,
    message: Option<Text>,
    menu: Option<(String, Location)>,
    actions: Actions,
}

fn load(world: &World, loader: &Loader<'_>) -> OwnCommands {
    let file = loader.document(config::PATH);
    let section = file.root().get("commands");
    let are_on = section.get("enabled").bool().unwrap_or(true);
    let mut entries = section.entries();
    entries.retain(|(name, _)| !name.eq_ignore_ascii_case("enabled"));
    if let Some((_, extra)) = entries.get(COMMANDS_MAX) {
        extra.error(format!("there can be at most {COMMANDS_MAX} commands; remove some"));
    }
    let (names, mut commands) = (Names { world, loader }, Vec::new());
    for (name, entry) in entries.iter().take(COMMANDS_MAX) {
        if entry.get("enabled").bool().unwrap_or(true) && are_on {
            commands.push(Arc::new(OwnCommand::read(loader, names.claim_all(name, entry), entry)));
        } else {
            entry.ignore();
        }
    }
    OwnCommands(commands)
}

/// Gives each name to one command.
struct Names<'w> {
    world: &'w World,
    loader: &'w Loader<'w>,
}

impl Names<'_> {
    fn claim_all(&self, name: &str, entry: &Node<'_>) -> Vec<String> {
        let aliases = entry.get("aliases").items();
        if let Some(extra) = aliases.get(ALIASES_MAX) {
            extra.error(format!("a command has at most {ALIASES_MAX} aliases; remove some"));
        }
        let mut names = vec![self.claim(name, entry)];
        names.extend(aliases.iter().filter_map(|alias| Some(self.claim(&alias.string()?, alias))));
        names
    }

    fn claim(&self, written: &str, node: &Node<'_>) -> String {
        let name = written.trim().trim_start_matches('/').to_lowercase();
        let is_word = name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        if !is_word || !(1..=NAME_CHARS_MAX).contains(&name.chars().count()) {
            node.error(format!(
                "a command's name is one word of up to {NAME_CHARS_MAX} letters, digits, _ and -"
            ));
        } else if commands::is_built_in(self.world, &name) {
            node.error(format!("/{name} is a built-in command; choose another name"));
        } else if !commands::claim(self.loader, &name) {
            node.error(format!("/{name} is declared twice; choose another name"));
        }
        name
    }
}

impl OwnCommand {
    fn read(loader: &Loader<'_>, names: Vec<String>, entry: &Node<'_>) -> Self {
        let menu = entry.get("menu");
        let command = Self {
            names,
            permission: config::permission(entry),
            description: Text::read(loader, &entry.get("description")).unwrap_or_default(),
            message: Text::read(loader, &entry.get("message")),
            menu: menu.string().map(|name| (name, menu.location())),
            actions: loader.actions(entry),
        };
        if command.message.is_none() && command.menu.is_none() && command.actions.is_empty() {
            entry.error(
                "this command does nothing; give it a \"menu\", a \"message\", \"actions\" or \"commands\"",
            );
        }
        command
    }

    fn run(&self, world: &mut World, call: &Call) -> Outcome {
        let player = call.player()?;
        if let Some(message) = &self.message {
            messages::send(world, player, message);
        }
        if let Some((menu, _)) = &self.menu {
            files::open(world, player, menu);
        }
        menus::run(world, player, &self.actions, None);
        Ok(Status::Done)
    }
}

fn check_menus(world: &World, loader: &Loader<'_>) {
    for (name, place) in world.resource::<OwnCommands>().0.iter().filter_map(|own| own.menu.as_ref()) {
        if let Err(problem) = world.resource::<Menus>().check(loader, name) {
            place.error(problem);
        }
    }
}

fn declare(world: &mut World) {
    let as_command = |own: &Arc<OwnCommand>| {
        let handler = Arc::clone(own);
        let command = Command::new(&own.names.join("|"), move |world, call| handler.run(world, call))
            .described(own.description.clone());
        match &own.permission {
            Some(node) => command.permission(node),
            None => command,
        }
    };
    let all = world.resource::<OwnCommands>().0.iter().map(as_command).collect();
    commands::declare(world, "lobby", all);
}
