//! The plugin's own placeholders and commands.

use keyfall_config::quoted;

use super::keys::KeyRing;
use crate::crates::model::Payout;
use crate::crates::notes::Notes;
use crate::crazycrates::item::amount;
use crate::crazycrates::text;

/// The names of the plugin's command, unless its settings give others.
pub(super) const LABELS: &str = "excellentcrates,ecrates,crates,crate,case,cases";

pub(super) struct Translator<'a> {
    pub(super) keys: &'a KeyRing<'a>,
    /// In lower case, with commas between them.
    pub(super) labels: &'a str,
    /// The placeholders that have one value for this reward.
    pub(super) values: &'a [(&'a str, &'a str)],
}

impl Translator<'_> {
    pub(super) fn command(&self, line: &str, notes: &mut Notes) -> Option<Payout> {
        let line = text::fill(&line.replace("[CONSOLE]", ""), self.values);
        let command = line.trim().trim_start_matches('/');
        let lower = command.to_lowercase();
        if ["player:", "[player]"].iter().any(|prefix| lower.starts_with(prefix)) {
            notes.lose(format_args!(
                "{} ran as the player, and Keyfall runs only a console's",
                quoted(command)
            ));
            return None;
        }
        let words = lower.strip_prefix("excellentcrates:").unwrap_or(&lower).split_whitespace();
        let words: Vec<_> = words.filter(|word| !["-s", "-sf"].contains(word)).collect();
        let (label, arguments) = words.split_first()?;
        if !self.labels.split(',').any(|known| known.trim() == *label) {
            return Some(Payout::Command(command.to_owned()));
        }
        self.own_command(arguments)
            .inspect_err(|why| notes.lose(format_args!("{} {why}", quoted(command))))
            .ok()
    }

    fn own_command(&self, arguments: &[&str]) -> Result<Payout, &'static str> {
        let no_match = "is a command of ExcellentCrates that Keyfall has no match for";
        let (verb, key, count) = match *arguments {
            ["key", verb @ ("give" | "take"), "%player%", key, ref count @ ..] => (verb, key, count),
            ["key", verb @ "giveall", key, ref count @ ..] => (verb, key, count),
            _ => return Err(no_match),
        };
        let count = count.first().map_or(Some(1), |count| amount(count)).ok_or(no_match)?;
        let of = self.keys.home(key).ok_or("names a key that pays for no imported crate")?.clone();
        match (verb, self.keys.is_virtual(key)) {
            ("give", true) => Ok(Payout::Keys { of, count }),
            ("give", false) => Ok(Payout::KeyItems { of, count }),
            ("take", true) => Ok(Payout::HubCommand(format!("keys take %player% {of} {count}"))),
            ("giveall", true) => Ok(Payout::HubCommand(format!("keys giveall {of} {count}"))),
            _ => Err(no_match),
        }
    }
}
