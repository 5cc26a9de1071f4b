//! The other servers that a reward can be paid on, and the commands that pay it there.

use std::collections::BTreeSet;

use keyfall_config::{Node, Styled, Values, parse_bool, suggest};
use keyfall_core::{Currency, Item, Price, command_line};
use keyfall_remote::target::COMMAND_BYTES_MAX;
use keyfall_store::split_target;
use keyfall_wire::item::{ServerVersion, ShownItem};
use valence::prelude::*;

use crate::files::{Loader, server_phrase};
use crate::{chat, items, settings};

const TARGETS_MAX: usize = 64;
const MONEY_COMMAND: &str = "eco give %player% %amount%";
/// The game refuses to give more at once.
const STACKS_IN_ONE_GIVE_MAX: u32 = 100;
/// As long as a name can be, with a Bedrock player's prefix.
const LONGEST_NAME: &str = ".sixteen_letters_";

/// `targets` in `config/server.yml`, as far as rewards need it. The `admin` plugin reads how to reach each.
#[derive(Resource, Clone, Debug)]
pub struct Targets(Vec<Target>);

/// One other server.
#[derive(Clone, Debug)]
pub struct Target {
    name: String,
    /// What players call it; `None` for a webhook, which is no place that they could go to.
    shown: Option<Styled>,
    is_discord: bool,
    version: ServerVersion,
    /// The command for each currency. One under `None` serves the rest.
    money: Vec<(Option<Currency>, String)>,
}

impl Targets {
    /// The targets of the load that is running.
    pub fn read(loader: &Loader<'_>) -> Self {
        let mut targets = Self(Vec::new());
        for (name, node) in loader.document(settings::PATH).root().get("targets").entries() {
            let target = Target::read(settings::checked_word(&name, &node), &node);
            if targets.get(&target.name).is_some() {
                node.error(format!("there is a target {} already; names ignore letter case", target.name));
            } else if targets.0.len() == TARGETS_MAX {
                node.error(format!("there are {TARGETS_MAX} targets at most"));
            } else {
                targets.0.push(target);
            }
        }
        targets
    }

    /// The target of this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&Target> {
        self.0.iter().find(|target| target.name.eq_ignore_ascii_case(name))
    }

    /// As [`get`](Self::get), or else what to tell the owner.
    pub fn find(&self, name: &str) -> Result<&Target, String> {
        self.get(name).ok_or_else(|| {
            let near = suggest(name, self.0.iter().map(|target| target.name.as_str()));
            format!("{} has no {name:?} under `targets`{near}", settings::PATH)
        })
    }

    /// Says why a command that names a target could not be sent.
    pub fn check(&self, command: &str) -> Result<(), String> {
        let Some((name, rest)) = split_target(command) else { return Ok(()) };
        let target = self.find(&name)?;
        if rest.is_empty() {
            return Err(format!("say what {name} is to run, like @{name} give %player% diamond"));
        }
        target.check_length(rest)
    }

    /// Tells a player on which servers their prize is paid.
    pub fn tell_of(world: &mut World, player: Entity, names: &BTreeSet<String>) {
        for name in names {
            if let Some(shown) = world.resource::<Self>().get(name).and_then(Target::shown) {
                let phrase = server_phrase(world, "prize-elsewhere", Values::new().with("server", shown));
                chat::tell(world, player, &phrase);
            }
        }
    }
}

impl Target {
    fn read(name: String, node: &Node<'_>) -> Self {
        let shown = node.get("display-name").template().map(|it| it.render(&Values::new()));
        let (version, money) = (node.get("version"), node.get("money-command"));
        let money = if money.is_map() {
            let read = |(id, line): (String, Node<'_>)| {
                let currency =
                    id.parse().map_err(|error| line.error(format!("{id:?} is no currency's id: {error}")));
                Some((Some(currency.ok()?), money_command(&line)))
            };
            money.entries().into_iter().filter_map(read).collect()
        } else {
            let line = money_command(&money);
            vec![((!line.contains("%currency%")).then(Currency::default), line)]
        };
        Self {
            shown: node.get("rcon").exists().then(|| shown.unwrap_or_else(|| Styled::literal(&name))),
            is_discord: node.get("discord").string().and_then(|it| parse_bool(&it)).unwrap_or_default(),
            version: (version
                .string()
                .and_then(|it| it.trim().parse().map_err(|why: String| version.error(why)).ok()))
            .unwrap_or_default(),
            money,
            name,
        }
    }

    /// What players call it, if it is a server that they can join.
    pub fn shown(&self) -> Option<Styled> {
        self.shown.clone()
    }

    /// Whether it is a channel on Discord, which shows what it is sent and runs nothing.
    pub fn is_discord(&self) -> bool {
        self.is_discord
    }

    /// A command, as the delivery queue sends it there.
    pub fn address(&self, command: &str) -> String {
        format!("@{} {command}", self.name)
    }

    /// The commands that give items there, or why none could.
    pub fn give_items(&self, item: &Item, count: u32) -> Result<Vec<String>, String> {
        self.check_pays()?;
        let Item::Thing(thing) = item else { return Err("a key works only on the hub".to_owned()) };
        let shown = ShownItem::new(&thing.material, 1, items::data(item).unwrap_or_default());
        let (argument, most) =
            (shown.give_argument(self.version)?, u32::from(shown.stack_size()) * STACKS_IN_ONE_GIVE_MAX);
        let give = |count: u32| format!("minecraft:give %player% {argument} {count}");
        self.check_length(&give(most))?;
        Ok((0..count)
            .step_by(most as usize)
            .map(|given| self.address(&give(most.min(count - given))))
            .collect())
    }

    /// The command that pays money there, or why none could.
    pub fn give_money(&self, Price { amount, currency }: &Price) -> Result<String, String> {
        self.check_pays()?;
        let serves =
            |(only, _): &&(Option<Currency>, String)| only.as_ref().is_none_or(|only| only == currency);
        let (_, line) = self.money.iter().find(serves).ok_or_else(|| {
            format!(
                "targets.{}.money-command in {} does not say how to pay {currency}",
                self.name,
                settings::PATH
            )
        })?;
        Ok(self
            .address(&line.replace("%amount%", &amount.to_string()).replace("%currency%", currency.as_str())))
    }

    fn check_pays(&self) -> Result<(), String> {
        if self.is_discord {
            return Err(format!("{} is a channel on Discord, where nothing can be paid", self.name));
        }
        Ok(())
    }

    fn check_length(&self, command: &str) -> Result<(), String> {
        let bytes = command.replace("%player%", LONGEST_NAME).len();
        if self.shown.is_some() && bytes > COMMAND_BYTES_MAX {
            return Err(format!(
                "its command for {} has {bytes} bytes, and RCON takes {COMMAND_BYTES_MAX}; shorten its text",
                self.name
            ));
        }
        Ok(())
    }
}

fn money_command(node: &Node<'_>) -> String {
    let line = node.string().map_or_else(|| MONEY_COMMAND.to_owned(), |line| command_line::normalise(&line));
    if !line.contains("%player%") || !line.contains("%amount%") || line.contains(char::is_control) {
        node.error(format!("this is one line with %player% and %amount% in it, like '{MONEY_COMMAND}'"));
    }
    line
}
