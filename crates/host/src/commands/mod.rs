//! Commands, the same for players, menus and the console.
//!
//! A plugin adds one [`Command`] for each form of a command. Parsing, usage errors, `help`, the tree that
//! clients colour their input by, and completion all come from that list.

mod call;
mod completion;
mod console;
mod help;
mod syntax;
mod tree;

use std::sync::Arc;

use keyfall_config::{Values, closest};
use valence::prelude::*;

pub use self::call::{Call, Refusal, Sender};
pub(crate) use self::completion::suggest;
pub(crate) use self::console::close;
pub use self::console::{Console, Replies};
pub(crate) use self::help::help;
use self::syntax::Syntax;
use crate::app::now;
use crate::files::{Phrase, server_phrase};
use crate::players::Player;
use crate::rate::Rate;

pub(crate) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CommandList>()
            .init_resource::<crate::permissions::Permissions>()
            .add_plugins(console::ConsolePlugin)
            .add_systems(Update, tree::send_trees);
    }
}

type Handler = Box<dyn Fn(&mut World, &Call) -> Result<(), Refusal> + Send + Sync>;
type Lookup<T> = Box<dyn Fn(&World) -> T + Send + Sync>;

/// One form of a command.
pub struct Command {
    syntax: Syntax,
    permission: Option<String>,
    about: Option<Lookup<Phrase>>,
    suggestions: Vec<(&'static str, Lookup<Vec<String>>)>,
    run: Handler,
}

impl Command {
    /// A form that anyone may run, written like `hats|hat give <player> [amount:integer]`.
    ///
    /// Bare words are literals, with their aliases after `|`. `<name>` is an argument and `[name]` an
    /// optional one. An argument is a word, unless its name ends in `:integer`, `:number`, `:id` (a word
    /// that may hold a colon), `:item` or `:text` (the rest of the line). `[ref:<id>]` is for
    /// [`Call::reference`]. One called `player` or `target` completes
    /// to the names of those online.
    pub fn new(
        syntax: &str,
        run: impl Fn(&mut World, &Call) -> Result<(), Refusal> + Send + Sync + 'static,
    ) -> Self {
        Self {
            syntax: Syntax::parse(syntax),
            permission: None,
            about: None,
            suggestions: Vec::new(),
            run: Box::new(run),
        }
    }

    /// Hides and refuses this form for players without the node.
    #[must_use]
    pub fn permission(mut self, node: &str) -> Self {
        self.permission = Some(node.to_owned());
        self
    }

    /// What `help` says this form does. Without it, `help` leaves the form out.
    #[must_use]
    pub fn about(mut self, about: impl Fn(&World) -> Phrase + Send + Sync + 'static) -> Self {
        self.about = Some(Box::new(about));
        self
    }

    /// What an argument completes to.
    #[must_use]
    pub fn suggest(
        mut self,
        argument: &'static str,
        words: impl Fn(&World) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        self.suggestions.push((argument, Box::new(words)));
        self
    }

    fn is_open_to(&self, world: &World, sender: &Sender) -> bool {
        self.permission.as_ref().is_none_or(|node| sender.has_permission(world, node))
    }
}

#[derive(Resource, Default)]
pub(crate) struct CommandList(Vec<Arc<Command>>);

impl CommandList {
    pub(crate) fn add(&mut self, command: Command) {
        self.0.push(Arc::new(command));
    }
}

fn open_to<'w>(world: &'w World, sender: &'w Sender) -> impl Iterator<Item = &'w Arc<Command>> {
    world.resource::<CommandList>().0.iter().filter(move |command| command.is_open_to(world, sender))
}

/// How fast a player may type, and the tree they last got.
#[derive(Component)]
pub(crate) struct Keyboard {
    commands: Rate,
    completions: Rate,
    tree: Vec<bool>,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { commands: Rate::new(40, 5), completions: Rate::new(40, 1), tree: Vec::new() }
    }
}

pub(crate) fn typed(world: &mut World, player: Entity, line: &str) {
    let (now, sender) = (now(world), Sender::from(player));
    let op = Player::get(world, player).is_some_and(|player| player.account().op);
    if op || world.get_mut::<Keyboard>(player).is_some_and(|mut keyboard| keyboard.commands.allows(now)) {
        run_line(world, &sender, line);
    } else {
        sender.refuse(world, &server_phrase(world, "too-fast", Values::new()));
    }
}

fn run_line(world: &mut World, sender: &Sender, line: &str) {
    run(world, sender, &line.split_whitespace().collect::<Vec<_>>());
}

/// Runs a command that is already cut into words, so that a value in one can never become two arguments.
pub(crate) fn run(world: &mut World, sender: &Sender, words: &[&str]) {
    let Some((name, rest)) = words.split_first() else { return };
    let words = [&[name.trim_start_matches('/')], rest].concat();
    let outcome = choose(world, sender, &words).and_then(|(command, call)| (command.run)(world, &call));
    if let Err(Refusal(reason)) = outcome {
        sender.refuse(world, &reason);
    }
}

/// Picks among the forms whose literals go furthest, so that `keys give` is a give that lacks its player,
/// and not a look at the keys of someone called "give".
fn choose(world: &World, sender: &Sender, words: &[&str]) -> Result<(Arc<Command>, Call), Refusal> {
    let refuse = |key, values| Refusal(server_phrase(world, key, values));
    let all = &world.resource::<CommandList>().0;
    let furthest = all.iter().map(|command| command.syntax.literals_matched(words)).max().unwrap_or_default();
    if furthest == 0 {
        let near =
            closest(words[0], open_to(world, sender).map(|command| command.syntax.name())).unwrap_or("help");
        return Err(refuse(
            "unknown-command",
            Values::new().with("command", words[0]).with("suggestion", near),
        ));
    }

    let meant: Vec<_> =
        all.iter().filter(|command| command.syntax.literals_matched(words) == furthest).collect();
    let mut open = meant.iter().filter(|command| command.is_open_to(world, sender)).peekable();
    let fits = |command: &&Arc<Command>| command.syntax.bind(words).is_some();
    if let Some((command, arguments)) =
        open.clone().find_map(|command| Some((command, command.syntax.bind(words)?)))
    {
        return Ok((Arc::clone(command), Call::new(world, sender.clone(), arguments)));
    }
    if open.peek().is_none() || meant.iter().any(fits) {
        return Err(refuse("no-permission", Values::new()));
    }
    let usages: Vec<String> = open.map(|command| format!("/{}", command.syntax)).collect();
    Err(refuse("usage", Values::new().with("usage", usages.join("\n  "))))
}
