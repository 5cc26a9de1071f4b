//! The plugin's own placeholders and commands.

use keyfall_config::{Names, quoted};

use super::item::{self, amount};
use super::text;
use crate::crates::Ids;
use crate::crates::model::Payout;
use crate::crates::notes::Notes;
use crate::legacy_items::Era;

const LABELS: [&str; 5] = ["crates", "crate", "crazycrates", "crazycrate", "cc"];

pub(crate) struct Translator<'a> {
    pub(crate) ids: &'a Ids<'a>,
    pub(crate) names: &'a Names,
    pub(crate) era: Era,
    pub(crate) file_name: &'a str,
    /// Without markup.
    pub(crate) crate_name: &'a str,
}

impl Translator<'_> {
    /// What a command of the prize with this name pays.
    pub(crate) fn command(&self, command: &str, prize: &str, notes: &mut Notes) -> Option<Payout> {
        let command = self.fill(command, prize, self.file_name);
        let command = command.trim().trim_start_matches('/');
        let command = item::modern_command(command, self.era, self.names, notes)?;
        let lower = command.to_lowercase();
        let words: Vec<_> = lower.strip_prefix("crazycrates:").unwrap_or(&lower).split_whitespace().collect();
        let Some((_, arguments)) = words.split_first().filter(|(label, _)| LABELS.contains(label)) else {
            return Some(Payout::Command(command));
        };
        let payout = self.own_command(arguments);
        if payout.is_none() {
            notes.lose(format_args!(
                "{} is a command of CrazyCrates that Keyfall has no match for",
                quoted(&command)
            ));
        }
        payout
    }

    pub(crate) fn broadcast(&self, line: &str, prize: &str) -> Payout {
        Payout::Broadcast(self.fill(line, prize, self.crate_name))
    }

    fn own_command(&self, arguments: &[&str]) -> Option<Payout> {
        let arguments =
            arguments.strip_suffix(&["-s"]).or(arguments.strip_suffix(&["--silent"])).unwrap_or(arguments);
        let [verb, kind, name, count, ref whom @ ..] = *arguments else { return None };
        let (of, count) = (self.ids.of(name)?, amount(count)?);
        let is_virtual = match kind {
            "virtual" | "v" => true,
            "physical" | "p" => false,
            _ => return None,
        };
        Some(match (verb, whom, is_virtual) {
            ("give", ["%player%"], true) => Payout::Keys { of, count },
            ("give", ["%player%"], false) => Payout::KeyItems { of, count },
            ("take", ["%player%"], true) => Payout::HubCommand(format!("keys take %player% {of} {count}")),
            ("giveall", [], true) => Payout::HubCommand(format!("keys giveall {of} {count}")),
            _ => return None,
        })
    }

    /// `of` is what `%crate%` means here.
    fn fill(&self, text: &str, prize: &str, of: &str) -> String {
        let prize = text::plain(prize);
        let values = [
            ("player", "%player%"),
            ("player_name", "%player%"),
            ("reward", &prize),
            ("reward_stripped", &prize),
            ("crate", of),
            ("crate_fancy", self.crate_name),
            ("prefix", ""),
        ];
        text::fill(text, &values)
    }
}
