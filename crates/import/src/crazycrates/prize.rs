//! One prize becomes one reward.

use keyfall_config::{Context, Node, quoted};
use serde_yaml::Mapping;

use super::commands::Translator;
use super::item::Item;
use super::notes::Notes;
use super::output::{Reward, TIER};
use super::section::{Section, is_used};
use super::text;

const FALLBACK_ICON: &str = "PAPER";
const PULLS_MAX: i64 = 1_000_000_000;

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
    pub(crate) fn convert(
        &self,
        entry: Node<'_>,
        weight: f64,
        pulls: u32,
        defined: &mut Mapping,
        notes: &mut Notes,
    ) -> Reward {
        let prize = Section::new(entry);
        let (settings, display) = (prize.section("Settings"), Item::display(&prize));
        let name = prize.text("DisplayName").and_then(|name| text::name(&name, notes));
        let (lore, old_lore) = (prize.lines("DisplayLore"), prize.lines("Lore"));
        let message = text::message(&prize.lines("Messages"), notes);
        let mut reward = Reward {
            name: name.clone().unwrap_or_else(|| display.title()),
            icon: display.icon(self.cx).unwrap_or_else(|| {
                notes.add(format_args!("its icon {} is no item of the game", quoted(&display.title())));
                FALLBACK_ICON.to_owned()
            }),
            description: text::lore(if lore.is_empty() { &old_lore } else { &lore }, notes),
            tier: TIER,
            weight,
            message: if message.is_empty() { self.message.clone() } else { message },
            ..Reward::default()
        };

        let (mut items, commands) = (Item::list(&prize.take("Items"), notes), prize.lines("Commands"));
        items.extend(Item::list(&prize.take("Editor-Items"), notes));
        if items.is_empty() && commands.iter().all(|command| command.trim().is_empty()) {
            items.push(Item::display_as_prize(&prize, &settings, notes).named(name));
        }
        reward.items = items.iter().filter_map(|item| item.pay(defined, self.cx, notes)).collect();
        for command in self.commands.iter().chain(&commands) {
            self.translator.add(command, &mut reward, notes);
        }
        if reward.pays_nothing() {
            notes.lose(format_args!("nothing is left of this prize, so {FALLBACK_ICON} stands in for it"));
            reward.items.push(format!("{FALLBACK_ICON} 1"));
        }
        let own = broadcast(&settings, notes);
        for line in if own.is_empty() { &self.broadcast } else { &own } {
            self.translator.add(&format!("say {line}"), &mut reward, notes);
        }

        restrict(&prize, &settings, pulls, &mut reward, notes);
        account_for_the_rest(&prize, &settings, weight, notes);
        reward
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

fn restrict(prize: &Section<'_>, settings: &Section<'_>, pulls: u32, reward: &mut Reward, notes: &mut Notes) {
    if let Some(most @ 0..) = settings.take("Max-Pulls").integer() {
        let left = (most - i64::from(pulls)).clamp(0, PULLS_MAX);
        reward.limit.insert("server", left);
        if pulls > 0 {
            notes.add(format_args!("{pulls} of its {most} pulls were made, so its limit is {left}"));
        }
    }
    reward.barred_by = prize.lines("BlackListed-Permissions");
    reward.barred_by.retain(|node| !node.trim().is_empty());
    if is_used(&prize.take("Alternative-Prize")) && !reward.barred_by.is_empty() {
        notes.add("left out Alternative-Prize; a player who is barred draws among the other prizes");
    }
}

fn account_for_the_rest(prize: &Section<'_>, settings: &Section<'_>, weight: f64, notes: &mut Notes) {
    // The odds were worked out from these.
    let [by_weight, chance, ..] = ["Weight", "Chance", "MaxRange", "Tiers"].map(|key| prize.take(key));
    if let Some(chance) = chance.number().filter(|chance| chance.fract() != 0.0 && !by_weight.exists()) {
        notes.add(format_args!("CrazyCrates read its Chance of {chance} as {}", chance.trunc()));
    }
    if weight == 0.0 {
        notes.add("it could never be won, so its weight is 0");
    }
    if prize.peek("DisplayAmount").string().is_some_and(|amount| amount == "1") {
        prize.take("DisplayAmount");
    }
    notes.leave_out([prize.rest(), settings.rest()].concat());
}
