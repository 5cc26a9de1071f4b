//! The framework's presets as the rewards of a crate, and as items.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_characters::{Framework, Preset};
use keyfall_config::{Menu, Node, Styled, Values, suggest};
use keyfall_core::{Counted, CrateId, Inventory, Item, RewardId, Stack};
use keyfall_host::files::{MenuLines, Messages, Phrase};
use keyfall_host::players::Player;
use keyfall_host::{inventory, items};
use keyfall_keycrate::{Catalogue, Crates, Reward, Source};
use valence::prelude::*;

use crate::{ID, WORN, folder, form, profile, sheet, start};

/// The crate's catalogue. It is empty only in a load that has errors, and such a load never goes live.
pub(crate) struct Charms(Option<Arc<Game>>);

/// All that one load made of the plugin's files.
pub(crate) struct Game {
    crate_id: CrateId,
    pub(crate) framework: Framework,
    pub(crate) start: Menu,
    pub(crate) form: Menu,
    pub(crate) sheet: Menu,
    pub(crate) rewards: Vec<Reward>,
    /// The id of each preset that can be worn, by that id in lower case.
    presets: HashMap<RewardId, String>,
    messages: Messages,
    menu_lines: MenuLines,
}

impl Game {
    pub(crate) fn live(world: &World) -> Arc<Self> {
        let charms = world.resource::<Crates>().get(ID).and_then(|of| of.catalogue::<Charms>()?.0.clone());
        charms.expect("the plugin adds its crate, and only a load without errors goes live")
    }

    pub(crate) fn phrase(&self, key: &'static str, values: Values) -> Phrase {
        self.messages.phrase(key, values)
    }

    /// A name from the framework in a player's language, if `menus.yml` translates it.
    pub(crate) fn label<'a>(&'a self, reader: Player<'_>, label: &'a str) -> &'a str {
        self.menu_lines.translate(reader, label)
    }

    /// The preset of an item, unless it is no charm or the owner has removed that preset.
    pub(crate) fn preset(&self, item: &Item) -> Option<&Preset> {
        self.framework.preset(self.presets.get(charm_id(item)?)?)
    }

    /// What to call a charm in a message.
    pub(crate) fn name(&self, item: &Item) -> String {
        let name = self.preset(item).map(|preset| preset.name.clone());
        name.or_else(|| charm_id(item).map(RewardId::to_string)).unwrap_or_default()
    }

    /// `None` if its name and lore are more than an item can carry.
    pub(crate) fn item(&self, reward: &Reward) -> Option<Item> {
        let counted = Counted { crate_id: self.crate_id.clone(), reward: reward.id.clone() };
        items::counted(&reward.to_item()?.item, &counted)
    }

    fn read_reward(&self, source: &Source<'_>, id: &str, entry: &Node<'_>) -> Option<Reward> {
        let mut reward = source.reward(id, entry)?;
        let Some(preset) = self.presets.get(&reward.id).and_then(|id| self.framework.preset(id)) else {
            let hint = suggest(id, self.presets.values().map(String::as_str));
            entry.error(format!("the schemas have no preset \"{id}\" that can be worn{hint}"));
            return None;
        };
        let is_given = |keys: &[&str]| keys.iter().any(|key| entry.get(key).exists());
        let card = preset.card.as_ref();
        if !is_given(&["name"]) {
            reward.name = card.map_or_else(|| Styled::literal(&preset.name), |card| card.name.clone());
        }
        if let Some(card) = card.filter(|_| !is_given(&["description", "lore"])) {
            reward.description = lines(card.lore.iter().cloned());
        }
        if let Some(card) = card.filter(|_| !is_given(&["icon", "material"])) {
            reward.icon.clone_from(&card.icon);
            if items::picture(&card.icon).material == "barrier" {
                entry.warn(format!(
                    "its layout's icon \"{}\" is no item, so it looks like a barrier",
                    card.icon
                ));
            }
        }
        if reward.price.take().is_some() {
            entry.warn("the shop sells unlocks and a charm is an item, so it is not sold; remove its price");
        }
        if self.item(&reward).is_none() {
            entry.error("this cannot be an item: its icon is air, or its name and lore are too long");
        }
        Some(reward)
    }
}

impl Catalogue for Charms {
    fn read(source: &Source<'_>) -> Self {
        let (loader, file) = (source.loader(), source.file("charms.yml"));
        let (entries, form) = (file.root().get("charms"), loader.menu(form::PATH));
        let sheet = loader.menu_with_any_templates(sheet::PATH, &["fields"]);
        let start = loader.menu_with_any_templates(start::PATH, &[start::SECTION]);
        let (Some(framework), Ok(crate_id)) = (folder::load(loader), ID.parse()) else {
            entries.ignore();
            return Self(None);
        };
        let config = source.file("config.yml");
        let payout = config.root().get("crate").get("reward");
        if payout.string().is_some_and(|payout| payout.trim().eq_ignore_ascii_case("unlock")) {
            payout.warn("a charm that is only unlocked cannot be worn; write ITEM");
        }

        let kind = framework.list(WORN).map(|list| &list.of);
        let wearable = framework.presets().iter().filter(|preset| Some(&preset.kind) == kind);
        let presets =
            wearable.filter_map(|preset| Some((preset.id.parse().ok()?, preset.id.clone()))).collect();
        let (messages, menu_lines) = (source.messages().clone(), loader.menu_lines().clone());
        let mut game = Game {
            crate_id,
            framework,
            start,
            form,
            sheet,
            rewards: Vec::new(),
            presets,
            messages,
            menu_lines,
        };
        game.rewards =
            entries.entries().iter().filter_map(|(id, entry)| game.read_reward(source, id, entry)).collect();
        Self(Some(Arc::new(game)))
    }

    fn rewards(&self) -> Vec<Reward> {
        self.0.as_ref().map(|game| game.rewards.clone()).unwrap_or_default()
    }

    fn owns_otherwise(&self, player: Player<'_>, reward: &Reward) -> bool {
        let carried = inventory::of(player.world(), player.entity()).into_iter().flat_map(carried);
        let mut all = profile::worn(player).iter().chain(carried.map(|(_, item)| item));
        all.any(|item| charm_id(item) == Some(&reward.id))
    }

    fn token(&self, reward: &Reward) -> Option<Stack> {
        Some(Stack { item: self.0.as_ref()?.item(reward)?, count: 1 })
    }
}

/// Which charm an item is, whatever its look.
fn charm_id(item: &Item) -> Option<&RewardId> {
    item.counted().filter(|counted| counted.crate_id.as_str() == ID).map(|counted| &counted.reward)
}

/// The charms in an inventory, each with its slot.
pub(crate) fn carried(inventory: &Inventory) -> impl Iterator<Item = (usize, &Item)> {
    let stacks = (0..Inventory::SLOTS).filter_map(|slot| Some((slot, &inventory.slot(slot)?.item)));
    stacks.filter(|(_, item)| charm_id(item).is_some())
}

/// One text with a line for each.
pub(crate) fn lines(lines: impl IntoIterator<Item = Styled>) -> Styled {
    let mut text = Styled::default();
    for (index, line) in lines.into_iter().enumerate() {
        text.append(Styled::literal(if index == 0 { "" } else { "\n" }));
        text.append(line);
    }
    text
}
