//! What some rewards cost one player at one moment.

use std::sync::Arc;

use keyfall_config::{Styled, Values};
use keyfall_core::{Price, RewardId};
use keyfall_host::files::Phrase;
use keyfall_host::money::{self, Currencies};
use keyfall_host::players::Player;
use valence::prelude::World;

use crate::Crate;

/// What a reward costs a player. `None` if they own it, may not buy, or it is not for sale.
pub fn price<'a>(player: Player<'_>, of: &'a Crate, reward: &str) -> Option<&'a Price> {
    of.reward(reward)?.price.as_ref().filter(|_| may_buy(player, of) && !of.owns(player, reward))
}

pub(super) fn may_buy(player: Player<'_>, of: &Crate) -> bool {
    player.has_permission(&of.spec.node("buy")) && of.is_in_season(player.world())
}

/// Rewards of one crate at the prices that a player was shown. Those are the prices they are charged,
/// whatever a reload changes in between.
#[derive(Clone)]
pub struct Quote {
    pub(super) of: Arc<Crate>,
    pub(super) items: Vec<(RewardId, Price)>,
    /// One for each currency.
    totals: Vec<Price>,
    pub(super) choices: Vec<(String, Option<String>)>,
}

impl Quote {
    /// Prices those of `rewards` that the player lacks. The error tells them that they lack none, or that one
    /// is not for sale to them.
    pub fn new<'a>(
        player: Player<'_>,
        of: &Arc<Crate>,
        rewards: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Phrase> {
        let mut quote = Self { of: of.clone(), items: Vec::new(), totals: Vec::new(), choices: Vec::new() };
        let mut owned = "";
        for id in rewards {
            if of.owns(player, id) {
                owned = id;
            } else if !quote.includes(id) {
                let added = price(player, of, id).and_then(|price| quote.add(&of.reward(id)?.id, price));
                added.ok_or_else(|| about(of, "purchase-unavailable", id))?;
            }
        }
        if quote.items.is_empty() { Err(about(of, "purchase-already-owned", owned)) } else { Ok(quote) }
    }

    /// Whether this reward is among those to be bought.
    pub fn includes(&self, reward: &str) -> bool {
        self.items.iter().any(|(listed, _)| listed.as_str() == reward)
    }

    /// Has the purchase also change the player's choices in the crate, as `Choose` does, in the same transaction.
    /// An owner's crate has no choices, and ignores them.
    #[must_use]
    pub fn choosing(self, choices: Vec<(String, Option<String>)>) -> Self {
        Self { choices, ..self }
    }

    /// The whole cost as players read it, like `1,500 coins + 50 gems`.
    pub fn total(&self, world: &World) -> Styled {
        world.resource::<Currencies>().show(&self.totals)
    }

    fn add(&mut self, reward: &RewardId, price: &Price) -> Option<()> {
        // Bundles are bought one at a time.
        if self.of.awards.award(reward).is_bundle() && !self.items.is_empty() {
            return None;
        }
        match self.totals.iter_mut().find(|total| total.currency == price.currency) {
            Some(total) => total.amount = total.amount.checked_add(price.amount)?,
            None => self.totals.push(price.clone()),
        }
        self.items.push((reward.clone(), price.clone()));
        Some(())
    }

    /// Refuses what is plain to see, against the crate as it is now. The transaction checks the stored row.
    pub(super) fn check(&self, player: Player<'_>, live: &Crate) -> Result<(), Phrase> {
        for (id, _) in &self.items {
            if live.owns(player, id.as_str()) {
                return Err(about(&self.of, "purchase-already-owned", id.as_str()));
            }
            if price(player, live, id.as_str()).is_none() {
                return Err(about(&self.of, "purchase-unavailable", id.as_str()));
            }
        }
        let is_short =
            |total: &Price| money::balance(player.account(), &total.currency).amount < total.amount;
        if self.totals.iter().any(is_short) {
            return Err(self.phrase(player, "purchase-insufficient-funds"));
        }
        Ok(())
    }

    /// `%item%`, `%price%` and `%balance%`, and the placeholders of the first reward.
    pub(super) fn values(&self, player: Player<'_>) -> Values {
        let mut names = Styled::default();
        for (id, _) in &self.items {
            names.append(Styled::literal(if names.is_empty() { "" } else { " + " }));
            names.append(self.of.name_of(id.as_str()));
        }
        let held: Vec<Price> =
            self.totals.iter().map(|total| money::balance(player.account(), &total.currency)).collect();
        let first = self.items.first().and_then(|(id, _)| self.of.describe(id.as_str()));
        first
            .cloned()
            .unwrap_or_default()
            .with("item", names)
            .with("price", self.total(player.world()))
            .with("balance", player.world().resource::<Currencies>().show(&held))
    }

    pub(super) fn phrase(&self, player: Player<'_>, key: &'static str) -> Phrase {
        self.of.phrase(key, self.values(player))
    }
}

fn about(of: &Crate, key: &'static str, reward: &str) -> Phrase {
    of.phrase(key, Values::new().with("item", of.name_of(reward)))
}
