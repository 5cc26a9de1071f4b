//! Exchanges the keys that are left when a season is over.
//!
//! The player has to ask for it, since a clock that is wrong for a while must not cost anyone their keys.

use std::sync::Arc;

use keyfall_config::{Node, Styled, Values};
use keyfall_core::{CrateId, Keys, Money, Price};
use keyfall_host::files::{Loader, Phrase};
use keyfall_host::money::Currencies;
use keyfall_host::players::{Joined, Player};
use keyfall_host::{chat, storage};
use keyfall_store::{Gift, Transaction};
use valence::prelude::*;

use super::Phase;
use crate::settings::{KEYS_AT_ONCE_MAX, money_of};
use crate::{Crate, Crates, key_item, standing};

/// In whose name the exchange is booked.
const PLUGIN: &str = "crates";

/// What `every` so many keys become.
pub(super) struct Leftover {
    every: u32,
    keys: Vec<(CrateId, u32)>,
    money: Option<Price>,
}

impl Leftover {
    pub(super) fn read(node: &Node<'_>, loader: &Loader<'_>) -> Option<Self> {
        let count = |node: &Node<'_>| node.integer_in(1..=KEYS_AT_ONCE_MAX.into()).map(|count| count as u32);
        let keys = node.get("keys").entries().into_iter().filter_map(|(id, amount)| {
            let id = id.trim().parse().map_err(|_| amount.error(format!("no crate {id:?}"))).ok()?;
            Some((id, count(&amount)?))
        });
        let leftover = Self {
            every: count(&node.get("every")).unwrap_or(1),
            keys: keys.collect(),
            money: money_of(node, loader),
        };
        if leftover.keys.is_empty() && leftover.money.is_none() {
            if node.exists() {
                node.error("say what the keys become, like {every: 2, keys: {vote: 1}} or {money: 50}");
            }
            return None;
        }
        Some(leftover)
    }

    /// What it pays `times` over, unless no account could hold that.
    fn gifts(&self, times: u32) -> Option<Vec<Gift>> {
        let keys = self.keys.iter().map(|(id, count)| {
            Some(Gift::Keys { crate_id: id.clone(), amount: Keys::new(count.checked_mul(times)?)? })
        });
        let money = self.money.iter().map(|Price { amount, currency }| {
            let amount = Money::from_hundredths(amount.hundredths().checked_mul(times.into())?)?;
            Some(Gift::Money(Price { amount, currency: currency.clone() }))
        });
        keys.chain(money).collect()
    }
}

/// Keys must not turn into those of a crate that does not exist, or that ends too and pays them back.
pub(super) fn check(world: &World, loader: &Loader<'_>) {
    let crates = world.resource::<Crates>();
    for of in crates.iter() {
        let file = loader.document(&of.spec.config_path());
        for (id, _) in of.settings.season.leftover.iter().flat_map(|leftover| &leftover.keys) {
            let node = file.root().get("crate").get("leftover");
            match crates.get(id.as_str()) {
                None => node.error(format!("no crate \"{id}\"")),
                Some(other) if leads_to(crates, other, of.id()) => {
                    node.error(format!(
                        "keys of \"{id}\" could be exchanged back into these; name a crate that stays open"
                    ));
                }
                Some(_) => {}
            }
        }
    }
}

fn leads_to(crates: &Crates, from: &Crate, to: &CrateId) -> bool {
    let (mut seen, mut open) = (vec![from.id()], vec![from]);
    while let Some(of) = open.pop() {
        for (id, _) in of.settings.season.leftover.iter().flat_map(|leftover| &leftover.keys) {
            if !seen.contains(&id) {
                seen.push(id);
                open.extend(crates.get(id.as_str()).map(|next| &**next));
            }
        }
    }
    seen.contains(&to)
}

/// How many of `held` keys can be exchanged now, and for what.
fn deal(world: &World, of: &Crate, held: u32) -> Option<(u32, Vec<Gift>)> {
    let season = &of.settings.season;
    let leftover = season.leftover.as_ref().filter(|_| season.phase(world) == Phase::Over)?;
    let times = Some(held / leftover.every).filter(|times| *times > 0)?;
    Some((times * leftover.every, leftover.gifts(times)?))
}

fn describe(player: Player<'_>, of: &Crate, (keys, gifts): &(u32, Vec<Gift>)) -> Values {
    let (world, mut words) = (player.world(), Styled::default());
    for gift in gifts {
        words.append(Styled::literal(if words.is_empty() { "" } else { " + " }));
        words.append(match gift {
            Gift::Keys { crate_id, amount } => {
                let other = world.resource::<Crates>().get(crate_id.as_str()).map_or(of, |other| other);
                other.phrase("crate-keys-for", Values::new().with("amount", amount.get())).render_for(player)
            }
            Gift::Money(price) => world.resource::<Currencies>().show([price]),
            _ => Styled::default(),
        });
    }
    Values::new().with("amount", *keys).with("exchanged", words).with("crate_id", of.id().as_str())
}

/// Tells a player what their keys would become, if they have enough.
pub(super) fn advice(player: Player<'_>, of: &Crate) -> Option<Phrase> {
    let held = standing::keys(player, of).get() + standing::key_items(player, of);
    Some(of.phrase("crate-leftover", describe(player, of, &deal(player.world(), of, held)?)))
}

pub(super) fn remind(world: &mut World, joined: &Joined) {
    let Some(player) = Player::get(world, joined.player) else { return };
    let lines: Vec<Phrase> = world.resource::<Crates>().iter().filter_map(|of| advice(player, of)).collect();
    lines.iter().for_each(|line| chat::tell(world, joined.player, line));
}

/// Exchanges as many of the player's keys as it can, key items included.
pub(crate) fn exchange(world: &mut World, player: Entity, of: Arc<Crate>) {
    if Player::get(world, player).and_then(|owner| advice(owner, &of)).is_none() {
        return chat::tell(world, player, &of.phrase("crate-no-leftover", Values::new()));
    }
    key_item::deposit(world, player, vec![of.id().clone()], move |world, _| {
        let Some(owner) = Player::get(world, player) else { return };
        let Some(deal) = deal(world, &of, standing::keys(owner, &of).get()) else {
            return chat::tell(world, player, &of.phrase("crate-no-leftover", Values::new()));
        };
        let (values, (keys, gifts)) = (describe(owner, &of, &deal), deal);
        let transaction = Transaction::new(PLUGIN, "exchange", owner.account().uuid)
            .take_keys(of.id().clone(), Keys::new(keys).unwrap_or(Keys::MAX))
            .give_all(gifts);
        storage::submit(world, transaction, move |world, result| {
            let key = if result.is_ok_and(|committed| committed.outcome.is_ok()) {
                "crate-exchanged"
            } else {
                "crate-failed"
            };
            chat::tell(world, player, &of.phrase(key, values));
        });
    });
}
