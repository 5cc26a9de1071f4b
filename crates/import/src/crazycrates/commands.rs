//! Commands. Those with a certain meaning become part of the reward, and so of the opening's transaction.

use keyfall_config::{Names, quoted};
use keyfall_core::Money;

use super::ids::Ids;
use super::item::{self, amount};
use super::notes::{Notes, one_line};
use super::output::Reward;
use super::{CanRun, text};

const COMMAND_CHARS_MAX: usize = 1024;
const NAMESPACES: [&str; 3] = ["minecraft:", "essentials:", "crazycrates:"];

pub(crate) struct Translator<'a> {
    pub(crate) ids: &'a Ids<'a>,
    pub(crate) names: &'a Names,
    pub(crate) era: crate::legacy_items::Era,
    /// Without markup.
    pub(crate) crate_name: &'a str,
    pub(crate) can_run: &'a CanRun<'a>,
}

impl Translator<'_> {
    /// Adds what a command did to a reward that has its name already.
    pub(crate) fn add(&self, command: &str, reward: &mut Reward, notes: &mut Notes) {
        if !fits(command, notes) {
            return;
        }
        let name = text::plain(&reward.name);
        let values = [
            ("player", "%player%"),
            ("player_name", "%player%"),
            ("reward", &name),
            ("reward_stripped", &name),
            ("crate", self.crate_name),
            ("prefix", ""),
        ];
        let command = text::fill(&one_line(command), &values);
        let command = command.trim().trim_start_matches('/');
        let Some(command) = &item::modern_command(command, self.era, self.names, notes) else { return };
        let lower = command.to_lowercase();
        let bare = NAMESPACES.iter().find_map(|namespace| lower.strip_prefix(namespace)).unwrap_or(&lower);

        let is_translated = match bare.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Some(()),
            ["eco" | "economy", "give", "%player%", money] => money
                .parse::<Money>()
                .ok()
                .filter(|it| *it > Money::ZERO)
                .map(|it| reward.money.push(it.to_string())),
            ["give", "%player%", item, count] => self.give(item, count, reward),
            // Essentials gives a whole stack when there is no amount.
            ["give", "%player%", item] if lower.starts_with("minecraft:") => self.give(item, "1", reward),
            [
                "crates" | "crate" | "crazycrates" | "crazycrate" | "cc",
                "give",
                kind,
                name,
                count,
                "%player%",
            ] => self.give_keys(kind, name, count, reward, notes),
            ["broadcast" | "bc" | "say", _, ..] => {
                let words = command.split_once(char::is_whitespace).map(|(_, words)| text::plain(words));
                if let Some(words) = words.filter(|words| !words.is_empty()) {
                    self.keep(&format!("say {words}"), reward, notes);
                }
                Some(())
            }
            _ => None,
        };
        if is_translated.is_none() {
            notes.add(format_args!("kept the command {}", quoted(command)));
            self.keep(command, reward, notes);
        }
    }

    fn keep(&self, command: &str, reward: &mut Reward, notes: &mut Notes) {
        if !fits(command, notes) {
            return;
        }
        if let Err(cause) = (self.can_run)(command) {
            notes.lose(format_args!("the command {} cannot run: {cause}", quoted(command)));
        } else if text::has_placeholder(command, &["player"]) {
            notes.add(format_args!("Keyfall fills in only %player% in the command {}", quoted(command)));
        }
        reward.commands.push(command.to_owned());
    }

    fn give(&self, item: &str, count: &str, reward: &mut Reward) -> Option<()> {
        let item = self.names.item(item).filter(|id| *id != "air")?;
        reward.items.push(format!("{} {}", item.to_uppercase(), amount(count)?));
        Some(())
    }

    fn give_keys(
        &self,
        kind: &str,
        name: &str,
        count: &str,
        reward: &mut Reward,
        notes: &mut Notes,
    ) -> Option<()> {
        let (id, count) = (self.ids.of(name)?, amount(count)?);
        let keys = match kind {
            "virtual" | "v" => &mut reward.keys,
            "physical" | "p" => &mut reward.key_items,
            _ => return None,
        };
        if self.ids.exists(&id) {
            let sum = keys.entry(id).or_default();
            *sum = sum.saturating_add(count);
        } else {
            notes.lose(format_args!(
                "pays account keys of \"{id}\" by a command, which cannot run until that crate exists"
            ));
            reward.commands.push(format!("keys give %player% {id} {count}"));
        }
        Some(())
    }
}

fn fits(command: &str, notes: &mut Notes) -> bool {
    let fits = command.chars().count() <= COMMAND_CHARS_MAX;
    if !fits {
        notes.lose(format_args!("the command {} is over {COMMAND_CHARS_MAX} characters", quoted(command)));
    }
    fits
}
