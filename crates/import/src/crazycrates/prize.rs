//! One prize becomes one reward.

use keyfall_config::{Context, Node, quoted};
use serde_yaml::Mapping;

use super::commands::Translator;
use super::item::{Item, amount};
use super::odds::DEFAULT_CHANCE;
use super::section::Section;
use super::text;
use crate::crates::model::{Payout, Prize};
use crate::crates::notes::Notes;

const FALLBACK_ICON: &str = "PAPER";

/// What a crate says about all of its prizes.
pub(crate) struct Prizes<'a> {
    pub(crate) cx: &'a Context,
    pub(crate) translator: Translator<'a>,
    /// They run before each prize's own.
    pub(crate) commands: Vec<String>,
    /// For a prize that has none.
    pub(crate) message: Vec<String>,
    /// For a prize that has none.
    pub(crate) broadcast: Vec<String>,
}

impl Prizes<'_> {
    /// `pulls` is how often it has been won. Items that need a definition are added to `defined`.
    ///
    /// The second prize is what a barred player got in its place.
    pub(crate) fn convert(
        &self,
        entry: Node<'_>,
        weight: f64,
        pulls: u32,
        defined: &mut Mapping,
        notes: &mut Notes,
    ) -> (Prize, Option<Prize>) {
        let prize = Section::new(entry);
        let (settings, display) = (prize.section("Settings"), Item::display(&prize));
        let name = prize.text("DisplayName").and_then(|name| text::name(&name, notes));
        let (lore, old_lore) = (prize.lines("DisplayLore"), prize.lines("Lore"));
        let mut reward = Prize {
            name: name.clone().unwrap_or_else(|| display.title()),
            icon: display.icon(self.cx).unwrap_or_else(|| {
                notes.add(format_args!("its icon {} is no item of the game", quoted(&display.title())));
                FALLBACK_ICON.to_owned()
            }),
            icon_amount: prize.text("DisplayAmount").as_deref().and_then(amount),
            description: text::lore(if lore.is_empty() { &old_lore } else { &lore }, notes),
            weight,
            ..Prize::default()
        };

        let (mut items, commands) = (Item::list(&prize.take("Items"), notes), prize.lines("Commands"));
        items.extend(Item::list(&prize.take("Editor-Items"), notes));
        if items.is_empty() && commands.iter().all(|command| command.trim().is_empty()) {
            items.push(Item::display_as_prize(&prize, &settings, notes).named(name));
        }
        self.pay(&prize, &items, &commands, &mut reward, defined, notes);
        let own = broadcast(&settings, notes);
        self.announce(if own.is_empty() { &self.broadcast } else { &own }, &mut reward);

        restrict(&prize, &settings, pulls, &mut reward, notes);
        let alternative = self.alternative(&prize.section("Alternative-Prize"), &reward, defined, notes);
        account_for_the_rest(&prize, &settings, weight, notes);
        (reward, alternative)
    }

    fn alternative(
        &self,
        old: &Section<'_>,
        of: &Prize,
        defined: &mut Mapping,
        notes: &mut Notes,
    ) -> Option<Prize> {
        if of.barred_by.is_empty() || old.take("Toggle").bool() != Some(true) {
            return None;
        }
        let items = Item::list(&old.take("Items"), notes);
        let mut prize = Prize {
            name: format!("In place of {}", text::plain(&of.name)),
            icon: items.first().and_then(|item| item.icon(self.cx)).unwrap_or_else(|| of.icon.clone()),
            ..Prize::default()
        };
        self.pay(old, &items, &old.lines("Commands"), &mut prize, defined, notes);
        self.announce(&self.broadcast, &mut prize);
        notes.leave_out(old.rest());
        Some(prize)
    }

    fn pay(
        &self,
        old: &Section<'_>,
        items: &[Item],
        commands: &[String],
        prize: &mut Prize,
        defined: &mut Mapping,
        notes: &mut Notes,
    ) {
        let message = text::message(&old.lines("Messages"), notes);
        prize.message = if message.is_empty() { self.message.clone() } else { message };
        prize.payouts =
            items.iter().filter_map(|item| item.pay(defined, self.cx, notes)).map(Payout::Item).collect();
        for command in self.commands.iter().chain(commands) {
            prize.payouts.extend(self.translator.command(command, &prize.name, notes));
        }
    }

    fn announce(&self, lines: &[String], prize: &mut Prize) {
        prize.payouts.extend(lines.iter().map(|line| self.translator.broadcast(line, &prize.name)));
    }
}

/// The lines of `Settings.Broadcast`, if it is on.
pub(crate) fn broadcast(settings: &Section<'_>, notes: &mut Notes) -> Vec<String> {
    let broadcast = settings.section("Broadcast");
    if broadcast.take("Toggle").bool() != Some(true) {
        return Vec::new();
    }
    let lines = broadcast.lines("Messages").into_iter().filter(|line| !line.trim().is_empty()).collect();
    notes.leave_out(broadcast.rest());
    lines
}

fn restrict(prize: &Section<'_>, settings: &Section<'_>, pulls: u32, reward: &mut Prize, notes: &mut Notes) {
    if let Some(most @ 0..) = settings.take("Max-Pulls").integer() {
        let left = (most - i64::from(pulls)).max(0);
        reward.server_limit = Some(left);
        if pulls > 0 {
            notes.add(format_args!("{pulls} of its {most} pulls were made, so its limit is {left}"));
        }
    }
    reward.barred_by = prize.lines("BlackListed-Permissions");
    reward.barred_by.retain(|node| !node.trim().is_empty());
}

fn account_for_the_rest(prize: &Section<'_>, settings: &Section<'_>, weight: f64, notes: &mut Notes) {
    // The odds were worked out from these.
    let [by_weight, chance, ..] = ["Weight", "Chance", "MaxRange", "Tiers"].map(|key| prize.take(key));
    if let Some(chance) = chance.number().filter(|chance| chance.fract() != 0.0 && !by_weight.exists()) {
        notes.add(format_args!("CrazyCrates read its Chance of {chance} as {}", chance.trunc()));
    }
    if weight > 0.0 && !by_weight.exists() && !chance.exists() {
        notes.add(format_args!(
            "it has no Chance, which counts as {DEFAULT_CHANCE}; versions of mid 2024 took 50"
        ));
    }
    if weight == 0.0 {
        notes.add("it could never be won, so its weight is 0");
    }
    notes.leave_out([prize.rest(), settings.rest()].concat());
}
