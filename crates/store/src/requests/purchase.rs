//! A player buys unlocks, or a bundle.

use std::collections::{BTreeMap, HashSet};

use keyfall_core::{CrateId, Currency, Money, Price, RewardId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::error::{Result, within};
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Bundle, Choose, Gift, Request, StoreError};

const ITEMS_MAX: usize = 256;

/// Charges for the listed rewards that are not unlocked yet, and unlocks them: all of them or none.
#[derive(Clone, Debug)]
pub struct Purchase {
    /// Who buys.
    pub player: Uuid,
    /// From which crate.
    pub crate_id: CrateId,
    /// From 1 to 256 rewards, each with a price above nothing. One that is listed twice is bought once.
    pub items: Vec<(RewardId, Price)>,
    /// Changes to the player's choices in that crate, as in a [`Choose`], which are made if anything is bought.
    pub choices: Vec<(String, Option<String>)>,
}

/// What a [`Purchase`] did. Only [`PurchaseOutcome::Bought`] costs anything.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PurchaseOutcome {
    /// The money is spent and the rewards are unlocked.
    Bought {
        /// The total in each currency, in alphabetical order.
        charged: Vec<Price>,
    },
    /// Every reward was unlocked before.
    AlreadyOwned,
    /// Refused: a balance is too low.
    NotEnough {
        /// The total in that currency.
        price: Price,
        /// The balance, unchanged.
        held: Money,
    },
}

impl Request for Purchase {
    type Outcome = PurchaseOutcome;
}

impl Apply<PurchaseOutcome> for Purchase {
    const KIND: &'static str = "purchase";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<PurchaseOutcome> {
        within("rewards in one purchase", self.items.len(), 1..=ITEMS_MAX)?;
        let account = tx.account(self.player)?;
        let mut owned: HashSet<_> = account.unlocked(tx.sql, &self.crate_id)?.into_iter().collect();
        let wanted: Vec<_> = self.items.iter().filter(|(reward, _)| owned.insert(reward.clone())).collect();
        if wanted.is_empty() {
            return Ok(PurchaseOutcome::AlreadyOwned);
        }
        let charged = totals(&wanted)?;
        if let Some(refusal) = shortfall(tx, &account, &charged)? {
            return Ok(refusal);
        }

        let actor = Actor::player(tx.sql, self.player)?;
        let ledger = Ledger::new(tx, &actor);
        for (reward, Price { amount, currency }) in wanted {
            ledger.debit(&account, Asset::Money(currency, *amount), Reason::Purchase)?;
            ledger.credit(&account, Asset::Unlock(&self.crate_id, reward), Reason::Purchase)?;
        }
        if !self.choices.is_empty() {
            Choose { player: self.player, crate_id: self.crate_id.clone(), changes: self.choices.clone() }
                .apply(tx)?;
        }
        Ok(PurchaseOutcome::Bought { charged })
    }
}

/// Charges for a reward that is a [`Bundle`], and pays it. It can be bought again, unless it holds only unlocks.
#[derive(Clone, Debug)]
pub struct BuyBundle {
    /// Who buys.
    pub player: Uuid,
    /// From which crate.
    pub crate_id: CrateId,
    /// The reward, with a price above nothing.
    pub item: (RewardId, Price),
    /// What it pays.
    pub bundle: Bundle,
}

impl Request for BuyBundle {
    type Outcome = PurchaseOutcome;
}

impl Apply<PurchaseOutcome> for BuyBundle {
    const KIND: &'static str = "buy-bundle";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<PurchaseOutcome> {
        let (account, charged) = (tx.account(self.player)?, totals(&[&self.item])?);
        let mut is_new = !self.bundle.commands.is_empty();
        for gift in &self.bundle.gifts {
            is_new |= match gift {
                Gift::Unlock { crate_id, reward } => !account.has_unlocked(tx.sql, crate_id, reward)?,
                _ => true,
            };
        }
        if !is_new {
            return Ok(PurchaseOutcome::AlreadyOwned);
        }
        if let Some(refusal) = shortfall(tx, &account, &charged)? {
            return Ok(refusal);
        }

        let ((reward, Price { amount, currency }), actor) = (&self.item, Actor::player(tx.sql, self.player)?);
        let ledger = Ledger::new(tx, &actor).about(reward.as_str());
        ledger.credit(&account, self.bundle.promise(&self.crate_id), Reason::Purchase)?;
        ledger.debit(&account, Asset::Money(currency, *amount), Reason::Purchase)?;
        self.bundle.pay(tx, &ledger, &account, None)?;
        Ok(PurchaseOutcome::Bought { charged })
    }
}

fn shortfall(tx: &Tx<'_>, account: &Holder, totals: &[Price]) -> Result<Option<PurchaseOutcome>> {
    for price in totals {
        let held = account.money(tx.sql, &price.currency)?;
        if held < price.amount {
            return Ok(Some(PurchaseOutcome::NotEnough { price: price.clone(), held }));
        }
    }
    Ok(None)
}

fn totals(items: &[&(RewardId, Price)]) -> Result<Vec<Price>> {
    let mut totals = BTreeMap::<&Currency, Money>::new();
    for (reward, Price { amount, currency }) in items {
        if *amount == Money::ZERO {
            return Err(StoreError::Invalid(format!("the price of {reward} must be more than 0")));
        }
        let total = totals.entry(currency).or_default();
        *total = total.checked_add(*amount).ok_or_else(|| {
            StoreError::Invalid(format!("one purchase cannot cost more than {} {currency}", Money::MAX))
        })?;
    }
    Ok(totals.into_iter().map(|(currency, amount)| Price { amount, currency: currency.clone() }).collect())
}
