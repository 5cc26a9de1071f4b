//! Messages for Discord. Each is a delivery of the server's own, addressed to one of its targets.

mod faults;

use keyfall_config::{Node, Styled, Values};
use keyfall_core::{CrateId, RewardId, TierId};
use keyfall_host::commands::Targets;
use keyfall_host::files::Loader;
use keyfall_host::money::Currencies;
use keyfall_keycrate::Crates;
use keyfall_store::{Deed, FeedEntry, Goods, ReadFeed};
use valence::prelude::*;

pub(crate) use self::faults::DiscordPlugin;
use crate::reward::{find_crate, item_values};
use crate::{config, key_shop, phrase};

const TIERS_MAX: usize = 32;
/// Discord's limit for a message.
const MESSAGE_CHARS_MAX: usize = 2000;
const VALUE_CHARS_MAX: usize = 300;
/// Beyond this many wins at once, the rest are only counted.
const WINS_AT_ONCE_MAX: usize = 20;
/// More purchases than this at once are a backlog, and one transaction could not hold them all.
const PURCHASES_AT_ONCE_MAX: usize = 500;

/// The name of the target for each kind of message, if it is sent.
pub(crate) struct Discord {
    wins: Option<String>,
    purchases: Option<String>,
    faults: Option<String>,
    tiers: Vec<TierId>,
}

impl Discord {
    /// A tier that no crate has would keep the channel silent.
    pub(crate) fn check(world: &World, loader: &Loader<'_>) {
        let (discord, file) = (&config(world).discord, loader.document(config::PATH));
        let crates = || world.get_resource::<Crates>().into_iter().flat_map(Crates::iter);
        let is_known = |tier: &&TierId| crates().any(|of| of.has_tier(tier));
        for tier in discord.tiers.iter().filter(|tier| discord.wins.is_some() && !is_known(tier)) {
            file.root().get("discord").get("tiers").warn(format!("no crate has a reward of the tier {tier}"));
        }
    }

    pub(crate) fn read(node: &Node<'_>, loader: &Loader<'_>) -> Self {
        let targets = Targets::read(loader);
        let target = |key| {
            let node = node.get(key);
            let name =
                node.string().map(|name| name.trim().to_lowercase()).filter(|name| !name.is_empty())?;
            match targets.find(&name) {
                Ok(target) if target.is_discord() => return Some(name),
                Ok(_) => node.error(format!(
                    "the target {name} would run these as commands; name one with `discord: true`"
                )),
                Err(why) => node.error(why),
            }
            None
        };
        let (wins, list) = (target("wins"), node.get("tiers"));
        let tier = |node: &Node<'_>| {
            node.string()?.trim().parse().map_err(|why| node.error(format!("this is no tier: {why}"))).ok()
        };
        let tiers: Vec<TierId> = list.items().iter().filter_map(tier).collect();
        if tiers.len() > TIERS_MAX || (wins.is_some() && tiers.is_empty()) {
            node.error(format!("list 1 to {TIERS_MAX} tiers whose wins are sent, like tiers: [legendary]"));
        }
        Self { wins, purchases: target("purchases"), faults: target("faults"), tiers }
    }

    /// What the ledger has to be searched for.
    pub(crate) fn interests(&self) -> ReadFeed {
        ReadFeed {
            tiers: if self.wins.is_some() { self.tiers.clone() } else { Vec::new() },
            purchases: self.purchases.is_some(),
            causes: self.purchases.iter().map(|_| key_shop::CAUSE.to_owned()).collect(),
            ..ReadFeed::default()
        }
    }
}

/// The deliveries that tell of wins and purchases.
pub(crate) fn news(world: &World, entries: &[FeedEntry]) -> Vec<String> {
    let (mut wins, mut purchases) = (Vec::new(), Vec::new());
    for FeedEntry { player, deed, .. } in entries {
        let values = Values::new().with("player", escape(player));
        match deed {
            Deed::Voted => {}
            Deed::Won(id, reward) => {
                let values = values.with("reward", escape(&reward_name(world, id, reward)));
                wins.push(("discord-win", values.with("crate", escape(&crate_name(world, id)))));
            }
            Deed::Bought { store, goods } => {
                let values = values.with("goods", escape(&describe(world, goods)));
                purchases.push(match store {
                    Some(store) => ("discord-store", values.with("store", escape(store))),
                    None => ("discord-shop", values),
                });
            }
        }
    }
    let (discord, mut posts) = (&config(world).discord, Vec::new());
    let kinds =
        [(&discord.wins, wins, WINS_AT_ONCE_MAX), (&discord.purchases, purchases, PURCHASES_AT_ONCE_MAX)];
    for (target, mut lines, most) in kinds {
        let Some(target) = target else { continue };
        if lines.len() > most {
            let rest = lines.drain(most..).len();
            lines.push(("discord-more", Values::new().with("amount", rest)));
        }
        posts.extend(lines.into_iter().filter_map(|(key, values)| post(world, target, key, values)));
    }
    posts
}

/// One message as a delivery. `None` if the owner has left it blank.
fn post(world: &World, target: &str, key: &'static str, values: Values) -> Option<String> {
    let text = phrase(world, key, values).render().plain().replace(char::is_control, " ");
    let text: String = text.trim().chars().take(MESSAGE_CHARS_MAX).collect();
    (!text.is_empty()).then(|| format!("@{target} {text}"))
}

fn crate_name(world: &World, id: &CrateId) -> String {
    find_crate(world, id.as_str()).map_or_else(|| id.to_string(), |of| of.name().plain())
}

fn reward_name(world: &World, id: &CrateId, reward: &RewardId) -> String {
    let name = find_crate(world, id.as_str()).and_then(|of| of.describe(reward.as_str())?.get("reward_name"));
    name.map_or_else(|| reward.to_string(), ToString::to_string)
}

fn describe(world: &World, goods: &Goods) -> String {
    let part = |key, values| phrase(world, key, values).render();
    let text = match goods {
        Goods::Keys(id, amount) => {
            part("part-keys", Values::new().with("amount", *amount).with("crate", crate_name(world, id)))
        }
        Goods::Reward(id, reward) => Styled::literal(&reward_name(world, id, reward)),
        Goods::Money(price) => world.resource::<Currencies>().show([price]),
        Goods::Items(material, amount) => part("part-items", item_values(material, *amount)),
        Goods::Grant(what) => Styled::literal(what),
    };
    text.plain()
}

/// Keeps a text from being read as markdown, a link, a mention or a placeholder.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars().take(VALUE_CHARS_MAX) {
        if "\\*_~`|<>[]()#-:@%".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_text_is_no_markdown_link_or_mention() {
        assert_eq!(escape("__Al__ <@&1> @everyone"), r"\_\_Al\_\_ \<\@&1\> \@everyone");
        assert_eq!(escape(r"\*[a](https://b)"), r"\\\*\[a\]\(https\://b\)");
    }
}
