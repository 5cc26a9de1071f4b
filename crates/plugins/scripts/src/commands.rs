//! The commands that scripts declare, and `scripts`.

use std::collections::BTreeMap;
use std::sync::Arc;

use keyfall_config::{Value, Values};
use keyfall_host::clock::now;
use keyfall_host::commands::{self, Call, Command, Outcome, Sender, Status};
use keyfall_host::files::Phrase;
use serde_json::{Map, json};
use valence::prelude::*;

use crate::load::{Config, Script, is_word};
use crate::protocol::CommandOptions;
use crate::text::Shown;
use crate::{events, live, phrase, storage};

/// How long the console waits for a script to finish a command.
const PATIENCE_TICKS: i64 = 200;
const WORDS_MAX: usize = 16;

/// One form of a script's command.
pub(crate) struct Form {
    /// Its first word, and that word's aliases.
    pub(crate) names: Vec<String>,
    syntax: String,
    /// The name and the kind of each.
    arguments: Vec<(String, String)>,
    options: CommandOptions,
    handler: usize,
}

impl Form {
    pub(crate) fn parse(syntax: &str, options: CommandOptions, handler: usize) -> Result<Self, String> {
        let syntax = syntax.trim().trim_start_matches('/');
        let (words, mut arguments) = (Vec::from_iter(syntax.split_whitespace()), Vec::new());
        let is_literal = |word: &str| word.split('|').all(is_word);
        let Some(name) = words.first().filter(|name| is_literal(name) && words.len() <= WORDS_MAX) else {
            return Err(format!(
                "a command has up to {WORDS_MAX} words, and begins with a name of letters, digits, - or _"
            ));
        };
        for (at, word) in words.iter().enumerate() {
            if at > 0 && words[at - 1].starts_with('[') && !word.starts_with('[') {
                return Err(format!("{word:?} cannot follow an optional argument"));
            }
            if is_literal(word) {
                continue;
            }
            let within = |open, close| word.strip_prefix(open)?.strip_suffix(close);
            let inner = within('<', '>').or(within('[', ']')).unwrap_or_default();
            let (name, kind) = inner.split_once(':').unwrap_or((inner, "word"));
            let is_last = at + 1 == words.len();
            let is_kind =
                !inner.contains(':') || ["integer", "number"].contains(&kind) || (kind == "text" && is_last);
            if !is_word(name) || !is_kind {
                return Err(format!(
                    "{word:?} is no argument; write <name> or [name], with :integer, :number or, for the last one, :text"
                ));
            }
            arguments.push((name.to_owned(), kind.to_owned()));
        }
        if options.everyone && options.permission.is_some() {
            return Err("a command is for everyone or has a permission, not both".into());
        }
        let names = name.split('|').map(str::to_lowercase).collect();
        Ok(Self { names, syntax: syntax.to_owned(), arguments, options, handler })
    }

    fn to_command(self: &Arc<Self>, script: &Arc<Script>) -> Command {
        let (form, script) = (self.clone(), script.clone());
        let mut command =
            Command::new(&self.syntax, move |world, call| form.run(world, call, &script)).reports();
        if let Some(description) = self.options.description.clone() {
            command = command.about(move |world| said(world, description.as_str().into()));
        }
        if self.options.everyone {
            return command;
        }
        let usual = || format!("keyfall.command.{}", self.names[0]);
        command.permission(&self.options.permission.clone().unwrap_or_else(usual).to_lowercase())
    }

    fn run(&self, world: &mut World, call: &Call, script: &Arc<Script>) -> Outcome {
        let player = if self.options.console { call.sender().player() } else { Some(call.player()?) };
        let mut args = Map::new();
        for (name, kind) in &self.arguments {
            let Some(text) = call.get(name) else { continue };
            let value = match kind.as_str() {
                "integer" => json!(call.integer(name, 0..=1_000_000_000)?),
                "number" => json!(text.parse::<f64>().ok()),
                _ => json!(text),
            };
            args.insert(name.clone(), value);
        }
        let (who, now) = (player.and_then(|player| events::who(world, player)), now(world));
        let Some(running) = live::running(world, script) else { return Err(stopped(world, script).into()) };
        let waiting = player.is_none().then(|| running.calls.add(call.sender().clone(), now));
        running.post(&json!(["call", self.handler, { "player": who, "args": args, "call": waiting }]));
        Ok(if waiting.is_some() { Status::Pending } else { Status::Done })
    }
}

pub(crate) fn declare(world: &mut World, scripts: &[Arc<Script>]) {
    let forms =
        scripts.iter().flat_map(|script| script.declared.commands.iter().map(|it| it.to_command(script)));
    commands::declare(world, "scripts", forms.collect());
}

/// The consoles that wait for a script's command to end, each with the tick at which it gives up.
#[derive(Default)]
pub(crate) struct Calls {
    waiting: BTreeMap<u64, (Sender, i64)>,
    last: u64,
}

impl Calls {
    fn add(&mut self, sender: Sender, now: i64) -> u64 {
        self.last += 1;
        self.waiting.insert(self.last, (sender, now + PATIENCE_TICKS));
        self.last
    }

    pub(crate) fn take_due(&mut self, now: i64) -> Vec<Sender> {
        self.waiting.extract_if(.., |_, (_, due)| *due <= now).map(|(_, (sender, _))| sender).collect()
    }
}

pub(crate) fn reply(world: &mut World, script: &Arc<Script>, call: u64, line: &Shown) {
    let waiting = live::running(world, script).and_then(|it| it.calls.waiting.get(&call).cloned());
    if let Some((sender, _)) = waiting {
        sender.reply(world, &said(world, line.to_value(&world.resource::<Config>().theme, None)));
    }
}

pub(crate) fn finish(world: &mut World, script: &Arc<Script>, call: u64) {
    if let Some((sender, _)) = live::running(world, script).and_then(|it| it.calls.waiting.remove(&call)) {
        sender.resume(world, Ok(Status::Done));
    }
}

pub(crate) fn give_up(world: &mut World, script: &Script, senders: Vec<Sender>) {
    for sender in senders {
        let reason = phrase(world, "unfinished", Values::new().with("script", &script.name));
        sender.resume(world, Err(reason.into()));
    }
}

pub(crate) fn stopped(world: &World, script: &Script) -> Phrase {
    phrase(world, "stopped", Values::new().with("script", &script.name))
}

fn said(world: &World, text: Value) -> Phrase {
    phrase(world, "said", Values::new().with("text", text))
}

/// `scripts`.
pub(crate) fn list() -> Command {
    let run = |world: &mut World, call: &Call| {
        let mut rows: Vec<Phrase> = live::all(world).iter().map(|running| row(world, running)).collect();
        if rows.is_empty() {
            rows.push(phrase(world, "none", Values::new()));
        }
        rows.iter().for_each(|row| call.sender().reply(world, row));
        Ok(Status::Done)
    };
    let about = |world: &World| phrase(world, "help", Values::new());
    Command::new("scripts", run).permission("keyfall.command.scripts").about(about).reports()
}

fn row(world: &World, running: &live::Running) -> Phrase {
    let (script, cost) = (&running.script, running.script.instance.cost());
    let values = Values::new()
        .with("script", &script.name)
        .with("time", format!("{:.1}", cost.time.as_secs_f64() * 1e3))
        .with("events", running.events)
        .with("transactions", running.transactions)
        .with("memory", cost.memory >> 10)
        .with("waiting", cost.queued + script.mailbox.len() + storage::waiting(world, script));
    match &running.fault {
        Some(fault) => phrase(world, "row-stopped", values.with("cause", fault)),
        None => phrase(world, "row-running", values),
    }
}
