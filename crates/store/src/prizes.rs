//! Pays what an opening drew.

use std::fmt;

use keyfall_core::{CrateId, Opening, Price, Prize, RewardId, SeededRng};
use serde::{Deserialize, Serialize};

use crate::deliveries::{Parcel, State};
use crate::error::Result;
use crate::gift::{Giver, check_items};
use crate::holder::Holder;
use crate::ledger::{Asset, Drawn, Ledger, Reason};
use crate::sql::params;
use crate::tx::Tx;
use crate::{DeliveryId, Gift, Open, commands};

/// The rewards of a crate that pays gifts and commands instead of unlocks and tokens of its own.
pub trait Bundles: fmt::Debug + Send + Sync {
    /// What one win of a reward pays. It is called inside the opening's transaction.
    fn draw(&self, reward: &RewardId, rng: &mut SeededRng) -> Bundle;

    /// The unlocks of a reward that pays nothing else. It is a duplicate for whoever has them all.
    fn only_unlocks(&self, reward: &RewardId) -> &[(CrateId, RewardId)];
}

/// What one win pays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    /// Paid in the transaction.
    pub gifts: Vec<Gift>,
    /// Queued in the transaction, with `%player%` still in them.
    pub commands: Vec<String>,
}

impl Bundle {
    /// The entry that the audit holds its gifts against. An unlock that the player has already writes none.
    pub(crate) fn promise<'a>(&self, crate_id: &'a CrateId) -> Asset<'a> {
        let entries = self.gifts.iter().filter(|gift| !matches!(gift, Gift::Unlock { .. })).count();
        Asset::Bundle(crate_id, entries as u32)
    }

    pub(crate) fn pay(&self, tx: &Tx<'_>, ledger: &Ledger<'_>, account: &Holder) -> Result<Paid> {
        let (giver, mut paid) =
            (Giver { tx, ledger, holder: account, reason: Reason::Prize }, Paid::default());
        for gift in &self.gifts {
            giver.give(gift)?;
            match gift {
                Gift::Money(price) => paid.money.push(price.clone()),
                Gift::Item { .. } | Gift::KeyItems { .. } => {
                    let newest = "SELECT MAX(id) FROM deliveries WHERE holder = ?1 AND state = 'waiting'";
                    paid.deliveries.push(DeliveryId(tx.sql.number(newest, params![account.as_str()])?));
                }
                _ => {}
            }
        }
        self.commands.iter().try_for_each(|command| commands::queue(tx, account, command))?;
        Ok(paid)
    }
}

/// What came with one prize.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Paid {
    /// The deliveries that its items wait in.
    pub deliveries: Vec<DeliveryId>,
    /// Its money.
    pub money: Vec<Price>,
}

pub(crate) struct Payer<'a> {
    pub(crate) open: &'a Open,
    pub(crate) tx: &'a Tx<'a>,
    pub(crate) ledger: &'a Ledger<'a>,
    pub(crate) account: &'a Holder,
}

impl Payer<'_> {
    /// Pays each prize, and then each milestone.
    pub(crate) fn pay(&self, opening: &Opening, rng: &mut SeededRng) -> Result<Vec<Paid>> {
        let prizes = opening.prizes.iter().map(|prize| (prize, false));
        let all = prizes.chain(opening.milestones.iter().map(|prize| (prize, true)));
        let Some(bundles) = &self.open.bundles else {
            return all.map(|(prize, is_milestone)| self.pay_own(prize, is_milestone)).collect();
        };
        // Every win is booked before any gift, so that the history shows an opening as one line.
        let book = |(prize, is_milestone): (&Prize, bool)| {
            let reason = self.book_refund(prize, is_milestone)?;
            if prize.duplicate {
                return Ok(Bundle::default());
            }
            let bundle = bundles.draw(&prize.reward, rng);
            self.ledger.credit(self.account, bundle.promise(&self.open.crate_id), reason)?;
            Ok(bundle)
        };
        all.map(book)
            .collect::<Result<Vec<_>>>()?
            .iter()
            .map(|bundle| bundle.pay(self.tx, self.ledger, self.account))
            .collect()
    }

    /// Every drawn prize has exactly one `win` or `duplicate` entry, even a duplicate that pays nothing.
    /// Returns the reason for that entry.
    fn book_refund<'p>(&'p self, prize: &'p Prize, is_milestone: bool) -> Result<Reason<'p>> {
        let reason = match (is_milestone, prize.duplicate) {
            (true, _) => Reason::Milestone(self.drawn(prize)),
            (_, true) => Reason::Duplicate(self.drawn(prize)),
            _ => Reason::Win(self.drawn(prize)),
        };
        if prize.duplicate {
            self.ledger.credit(self.account, Asset::Keys(&self.open.crate_id, prize.refund), reason)?;
        }
        Ok(reason)
    }

    fn pay_own(&self, prize: &Prize, is_milestone: bool) -> Result<Paid> {
        let (Open { crate_id, tokens, .. }, reason) = (self.open, self.book_refund(prize, is_milestone)?);
        if prize.unlocked {
            self.ledger.credit(self.account, Asset::Unlock(crate_id, &prize.reward), reason)?;
        }
        let Some(token) = tokens.get(&prize.reward).filter(|_| prize.token) else {
            return Ok(Paid::default());
        };
        let count = token.count.into();
        let reason = if prize.unlocked { Reason::Token(self.drawn(prize)) } else { reason };
        let asset = Asset::Things(Some(crate_id), check_items(&token.item, count)?, count);
        self.ledger.credit(self.account, asset, reason)?;
        let delivery = Parcel::queue(self.tx, self.account, State::Waiting, &token.item, count)?;
        Ok(Paid { deliveries: vec![delivery], money: Vec::new() })
    }

    fn drawn<'p>(&'p self, prize: &'p Prize) -> Drawn<'p> {
        let pool = &self.open.pool;
        Drawn {
            reward: &prize.reward,
            tier: pool.index_of(prize.reward.as_str()).and_then(|index| pool.tier_of(index)),
        }
    }
}
