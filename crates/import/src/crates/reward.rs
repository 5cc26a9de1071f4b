//! Decides where each part of a prize is paid, and finds the parts that cannot be.

use keyfall_config::quoted;
use keyfall_core::CrateId;

use super::model::Payout;
use super::notes::{Notes, one_line};
use super::output::Reward;
use super::{Writer, commands};
use crate::crazycrates::text;

const COMMAND_CHARS_MAX: usize = 1024;
/// Keyfall refuses a reward that pays nothing, even in a closed crate.
const STAND_IN: &str = "PAPER";

impl Writer<'_> {
    pub(super) fn pay_all(&self, payouts: Vec<Payout>, reward: &mut Reward, notes: &mut Notes) {
        let (broadcasts, rest): (Vec<_>, Vec<_>) =
            payouts.into_iter().partition(|it| matches!(it, Payout::Broadcast(_)));
        rest.into_iter().for_each(|payout| self.pay(payout, reward, notes));
        if reward.pays_nothing() {
            notes.lose(format_args!("nothing is left of this prize, so {STAND_IN} stands in for it"));
            reward.items.push(format!("{STAND_IN} 1"));
        }
        broadcasts.into_iter().for_each(|payout| self.pay(payout, reward, notes));
    }

    fn pay(&self, payout: Payout, reward: &mut Reward, notes: &mut Notes) {
        match payout {
            Payout::Item(line) => reward.items.push(line),
            Payout::Money(amount) => reward.money.push(amount.to_string()),
            Payout::Keys { of, count } if self.ids.exists(&of) => {
                add(reward.keys.entry(of).or_default(), count)
            }
            Payout::KeyItems { of, count } if self.ids.exists(&of) => {
                add(reward.key_items.entry(of).or_default(), count);
            }
            Payout::Keys { of, count } => self.owe_keys("give", &of, count, reward, notes),
            Payout::KeyItems { of, count } => self.owe_keys("item", &of, count, reward, notes),
            Payout::Broadcast(words) => {
                let words = text::plain(&words);
                if text::has_placeholder(&words, &["player"]) {
                    let words = quoted(&words);
                    notes.add(format_args!(
                        "left out the broadcast {words}, whose placeholder has no value here"
                    ));
                } else if !words.is_empty() {
                    self.pay(Payout::HubCommand(format!("say {words}")), reward, notes);
                }
            }
            Payout::HubCommand(command) => {
                // The server does not know the new crates yet. The check by loading sees such a command.
                let is_new = |word| self.ids.is_imported(word);
                if !command.split(' ').any(is_new)
                    && let Err(cause) = (self.can_run)(&command)
                {
                    notes.lose(format_args!("the command {} cannot run: {cause}", quoted(&command)));
                }
                reward.commands.extend(fits(&command, notes).then(|| self.on_hub(&command)));
            }
            Payout::Command(command) => {
                self.pay_command(one_line(&command).trim().trim_start_matches('/'), reward, notes);
            }
        }
    }

    fn pay_command(&self, command: &str, reward: &mut Reward, notes: &mut Notes) {
        if command.is_empty() || !fits(command, notes) {
            return;
        }
        if let Some(gift) = commands::gift(command, &self.server.names) {
            return self.pay(gift, reward, notes);
        }
        if let Some(words) = commands::broadcast(command).filter(|_| self.server.target.is_none()) {
            return self.pay(Payout::Broadcast(words.to_owned()), reward, notes);
        }
        let (shown, target) = (quoted(command), &self.server.target);
        if command.starts_with('@') {
            return notes.lose(format_args!("{shown} is no command"));
        }
        let sent = target.as_ref().map_or(command.to_owned(), |target| format!("@{target} {command}"));
        match (self.can_run)(&sent) {
            _ if text::has_placeholder(command, &["player"]) => {
                notes.lose(format_args!("Keyfall fills in only %player% in the command {shown}"));
            }
            Err(cause) if target.is_some() => {
                notes.lose(format_args!("the command {shown} cannot run: {cause}"))
            }
            Err(_) => notes.lose(format_args!(
                "the hub cannot run {shown}; give --target NAME to send it to the server that can"
            )),
            Ok(()) if target.is_none() => {
                notes.add(format_args!("kept the command {shown}, which now runs on the hub"))
            }
            Ok(()) => {}
        }
        reward.commands.push(command.to_owned());
    }

    /// A command may name a crate that does not exist, as long as its own crate is closed.
    fn owe_keys(&self, verb: &str, of: &CrateId, count: u32, reward: &mut Reward, notes: &mut Notes) {
        notes.lose(format_args!(
            "pays keys of \"{of}\" by a command, which cannot run until that crate exists"
        ));
        reward.commands.push(self.on_hub(&format!("keys {verb} %player% {of} {count}")));
    }

    fn on_hub(&self, command: &str) -> String {
        if self.server.target.is_some() { format!("@hub {command}") } else { command.to_owned() }
    }
}

fn add(sum: &mut u32, count: u32) {
    *sum = sum.saturating_add(count);
}

fn fits(command: &str, notes: &mut Notes) -> bool {
    let fits = command.chars().count() <= COMMAND_CHARS_MAX;
    if !fits {
        notes.lose(format_args!("the command {} is over {COMMAND_CHARS_MAX} characters", quoted(command)));
    }
    fits
}
