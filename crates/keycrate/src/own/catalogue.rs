//! `rewards` in the file of an owner's crate.

use std::sync::Arc;

use keyfall_config::{Styled, Values};
use keyfall_core::loot::{Loot, LootEntry, Percent};
use keyfall_host::files::{Messages, Stakes};
use keyfall_host::loot::Reader;
use keyfall_host::money::Currencies;

use super::look;
use super::pay::{Pay, Pays};
use crate::{Catalogue, Reward, Source};

/// A longer list would not fit a tooltip.
const LOOT_LINES_SHOWN_MAX: usize = 12;
/// The keys that say what a reward pays, in which a slip is an error.
const GUARDED: &[&str] = &[
    "rewards",
    "items",
    "material",
    "enchantments",
    "money",
    "amount",
    "currency",
    "keys",
    "keys.*",
    "key-items",
    "key-items.*",
    "unlocks",
    "unlocks.*",
    "commands",
    "loot",
    "loot-mode",
    "target",
];

pub(crate) struct Own {
    rewards: Vec<Reward>,
    pub(crate) pays: Arc<Pays>,
}

impl Catalogue for Own {
    fn read(source: &Source<'_>) -> Self {
        let (file, currencies) = (source.config(), Currencies::read(source.loader()));
        file.guard(GUARDED);
        let is_closed = file.root().get("crate").get("enabled").bool() == Some(false);
        let mut reader = Reader::new(source.loader(), &file.root());
        let usual_target = file.root().get("crate").get("target");
        reader.read_target(&usual_target);
        let (mut rewards, mut pays) = (Vec::new(), Pays::default());
        for (id, entry) in file.root().get("rewards").entries() {
            let reward = source.reward(&id, &entry);
            // The shop of a closed crate still sells.
            let is_for_sale = reward.as_ref().is_some_and(|reward| reward.price.is_some());
            reader.set_stakes(if is_closed && !is_for_sale { Stakes::Closed } else { Stakes::Open });
            let own_target = entry.get("target");
            let target = reader.read_target(if own_target.exists() { &own_target } else { &usual_target });
            let pay = Pay::read(&entry, &reader, &currencies, target);
            let Some(mut reward) = reward else { continue };
            if pay.is_empty() {
                entry.error("this reward pays nothing; give it items, money, keys, key-items, unlocks, commands or loot");
            }
            look::dress(&mut reward, &entry, &pay, &reader);
            if !entry.get("name").exists()
                && let Some(name) = look::name(&entry, &pay, &reader, &currencies, source.messages())
            {
                reward.name = name;
            }
            list_loot(&mut reward, &pay, source.messages());
            pays.0.insert(reward.id.clone(), pay);
            rewards.push(reward);
        }
        Self { rewards, pays: Arc::new(pays) }
    }

    fn rewards(&self) -> Vec<Reward> {
        self.rewards.clone()
    }
}

/// A reward with loot shows the chance of each line.
fn list_loot(reward: &mut Reward, pay: &Pay, messages: &Messages) {
    let chances = pay.loot_chances();
    let lines = chances.iter().take(LOOT_LINES_SHOWN_MAX).map(|(line, chance)| {
        let amount =
            if line.min < line.max { format!("{}-{}", line.min, line.max) } else { line.min.to_string() };
        let key =
            if matches!(line.loot, Loot::Command(_)) { "crate-loot-command" } else { "crate-loot-line" };
        let values = Values::new().with("amount", amount).with("what", name(line));
        messages.phrase(key, values.with("chance", Percent(*chance).to_string()))
    });
    let hidden = chances.len().checked_sub(LOOT_LINES_SHOWN_MAX).filter(|hidden| *hidden > 0);
    for line in lines
        .chain(hidden.map(|count| messages.phrase("crate-loot-more", Values::new().with("amount", count))))
    {
        reward.description.append(Styled::literal(if reward.description.is_empty() { "" } else { "\n" }));
        reward.description.append(line.render());
    }
}

/// What a line pays, without its data: `golden apple`, `splash healing`, `coins`.
pub(super) fn name(line: &LootEntry) -> String {
    match &line.loot {
        Loot::Item(item) => {
            let written = item.to_string().to_lowercase();
            let bare = written.split('{').next().unwrap_or_default().trim_start_matches("item:");
            bare.replace(['_', ':'], " ").chars().take(32).collect()
        }
        Loot::Money(currency) => currency.to_string(),
        Loot::Command(_) => String::new(),
    }
}
