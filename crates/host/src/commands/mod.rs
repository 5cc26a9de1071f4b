//! Commands, the same for players, menus and the console.
//!
//! A plugin adds one [`Command`] for each form of a command. Parsing, usage errors, `help`, the tree that
//! clients colour their input by, and completion all come from that list.

mod call;
mod completion;
mod console;
mod delivered;
mod exchange;
mod help;
mod sender;
mod syntax;
mod tree;

use std::sync::Arc;

use keyfall_config::{Values, closest};
use keyfall_store::Gift;
use valence::prelude::*;

pub use self::call::{Call, Refusal};
pub(crate) use self::completion::suggest;
pub(crate) use self::console::close;
#[doc(hidden)]
pub use self::console::{Console, Replies};
pub(crate) use self::delivered::run_delivered;
#[doc(hidden)]
pub use self::delivered::{release, withhold};
pub(crate) use self::exchange::{Exchange, Transcript};
pub(crate) use self::help::help;
pub use self::sender::Sender;
use self::syntax::Syntax;
use crate::HostApp;
use crate::app::now;
use crate::files::{Phrase, server_phrase};
use crate::players::{Joined, Player, Rights};
use crate::rate::Rate;

pub(crate) struct CommandsPlugin;

impl Plugin for CommandsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CommandList>()
            .add_plugins(console::ConsolePlugin)
            .add_hook(|world, joined: &Joined| run_delivered(world, joined.player))
            .add_systems(Update, tree::send_trees);
    }
}

type Handler = Box<dyn Fn(&mut World, &Call) -> Result<(), Refusal> + Send + Sync>;
type Lookup<T> = Box<dyn Fn(&World) -> T + Send + Sync>;

type Plan = Box<dyn Fn(&World, &Call) -> Result<Gift, Refusal> + Send + Sync>;

/// What a form is to those who reach the server from outside.
enum Role {
    Changes,
    Reports,
    Gives(Option<Plan>),
}

/// One form of a command.
pub struct Command {
    syntax: Syntax,
    permission: Option<String>,
    about: Option<Lookup<Phrase>>,
    suggestions: Vec<(&'static str, Lookup<Vec<String>>)>,
    role: Role,
    run: Handler,
}

impl Command {
    /// A form that anyone may run, written like `hats|hat give <player> [amount:integer]`.
    ///
    /// Bare words are literals, with their aliases after `|`. `<name>` is an argument and `[name]` an
    /// optional one. An argument is a word, unless its name ends in `:integer`, `:number`, `:id` (a word
    /// that may hold a colon), `:any` (a word of any characters), `:item` or `:text` (the rest of the line). `[ref:<id>]` is for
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
            role: Role::Changes,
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

    /// Marks a form whose replies are its purpose. Over RCON any other form answers a success with `OK`,
    /// because stores send a command again if its reply holds a word such as "error".
    #[must_use]
    pub fn reports(mut self) -> Self {
        self.role = Role::Reports;
        self
    }

    /// Lets the RCON password that may only give run this form.
    #[must_use]
    pub fn gives(mut self) -> Self {
        self.role = Role::Gives(None);
        self
    }

    /// As [`gives`](Self::gives), and says what the form gives to its `player`, so that a vote can pay it in
    /// the transaction that stores the vote.
    #[must_use]
    pub fn gift(
        mut self,
        plan: impl Fn(&World, &Call) -> Result<Gift, Refusal> + Send + Sync + 'static,
    ) -> Self {
        self.role = Role::Gives(Some(Box::new(plan)));
        self
    }

    fn is_open_to(&self, world: &World, sender: &Sender) -> bool {
        (matches!(self.role, Role::Gives(_)) || !sender.may_only_give())
            && self.permission.as_ref().is_none_or(|node| sender.has_permission(world, node))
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
    /// What that tree was made for.
    rights: Option<Rights>,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { commands: Rate::new(40, 5), completions: Rate::new(40, 1), tree: Vec::new(), rights: None }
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

pub(crate) fn run_line(world: &mut World, sender: &Sender, line: &str) {
    run(world, sender, &line.split_whitespace().collect::<Vec<_>>());
}

/// Runs a command that is already cut into words, so that a value in one can never become two arguments.
pub(crate) fn run(world: &mut World, sender: &Sender, words: &[&str]) {
    if words.is_empty() {
        return;
    }
    let outcome = choose(world, sender, words).and_then(|(command, call)| {
        sender.expect_report(matches!(command.role, Role::Reports));
        (command.run)(world, &call)
    });
    if let Err(Refusal(reason)) = outcome {
        sender.refuse(world, &reason);
    }
}

/// What a line would give to `player`, without running it. `None` for a line that does anything else.
pub(crate) fn plan_gift(world: &World, line: &str, player: &str) -> Result<Option<Gift>, Phrase> {
    let plan = |(command, call): (Arc<Command>, Call)| match &command.role {
        Role::Gives(Some(plan)) if call.get("player") == Some(player) && call.get("ref").is_none() => {
            plan(world, &call).map(Some)
        }
        _ => Ok(None),
    };
    let words: Vec<&str> = line.split_whitespace().collect();
    choose(world, &Sender::server(), &words).and_then(plan).map_err(|Refusal(reason)| reason)
}

/// Picks among the forms whose literals go furthest, so that `keys give` is a give that lacks its player,
/// and not a look at the keys of someone called "give".
fn choose(world: &World, sender: &Sender, words: &[&str]) -> Result<(Arc<Command>, Call), Refusal> {
    let refuse = |key, values| Refusal(server_phrase(world, key, values));
    let (name, rest) = words.split_first().unwrap_or((&"", &[]));
    let words = &[&[name.trim_start_matches('/')], rest].concat();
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
