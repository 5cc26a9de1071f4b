//! Pays what an opening drew.

use std::collections::BTreeSet;
use std::fmt;

use keyfall_core::{Award, CrateId, Opening, Price, Prize, RewardId, SeededRng, Stack, Tokens};
use serde::{Deserialize, Serialize};

use crate::deliveries::{Parcel, State, prize_origin};
use crate::error::Result;
use crate::gift::{Giver, check_items};
use crate::holder::Holder;
use crate::ledger::{Asset, Drawn, Ledger, Reason};
use crate::sql::params;
use crate::tx::Tx;
use crate::{DeliveryId, Gift, Open, commands};

/// What the rewards of a crate pay.
pub trait Awards: fmt::Debug + Send + Sync {
    /// What a reward is.
    fn award(&self, reward: &RewardId) -> Award<'_>;

    /// What one win of an [`Award::Bundle`] pays to the player of that name. It is called inside the opening's transaction.
    fn draw(&self, _reward: &RewardId, _winner: &str, _rng: &mut SeededRng) -> Bundle {
        Bundle::default()
    }
}

impl Awards for Tokens {
    fn award(&self, reward: &RewardId) -> Award<'_> {
        self.award(reward)
    }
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
        Asset::Count(crate_id, entries as u32)
    }

    /// `origin` marks its commands.
    pub(crate) fn pay(
        &self,
        tx: &Tx<'_>,
        ledger: &Ledger<'_>,
        account: &Holder,
        origin: Option<&str>,
    ) -> Result<Paid> {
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
        self.commands.iter().try_for_each(|command| commands::queue_from(tx, account, command, origin))?;
        paid.targets = commands::targets_of(&self.commands);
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
    /// The other servers on which some of it is paid.
    pub targets: BTreeSet<String>,
}

pub(crate) struct Payer<'a> {
    pub(crate) open: &'a Open,
    pub(crate) tx: &'a Tx<'a>,
    pub(crate) ledger: &'a Ledger<'a>,
    pub(crate) account: &'a Holder,
    /// How many prizes this request has paid already.
    pub(crate) first_place: usize,
}

impl Payer<'_> {
    /// Pays each prize, and then each milestone.
    pub(crate) fn pay(&self, opening: &Opening, rng: &mut SeededRng) -> Result<Vec<Paid>> {
        let prizes = opening.prizes.iter().map(|prize| (prize, false));
        let all = prizes.chain(opening.milestones.iter().map(|prize| (prize, true)));
        // Every win is booked before any gift, so that the history shows an opening as one line.
        let booked = all.map(|(prize, is_milestone)| Ok((prize, self.book(prize, is_milestone, rng)?)));
        let pay = |(place, (prize, (token, bundle))): (usize, (&Prize, (Option<DeliveryId>, Bundle)))| {
            // A chargeback finds by this mark what its keys have won.
            let origin = prize_origin(self.tx.request_id, self.first_place + place);
            let mut paid = bundle.pay(self.tx, self.ledger, self.account, Some(&origin))?;
            paid.deliveries.extend(token);
            if let Some(price) = self.open.rules.refund_money.clone().filter(|_| prize.duplicate) {
                let giver =
                    Giver { tx: self.tx, ledger: self.ledger, holder: self.account, reason: Reason::Refund };
                giver.give(&Gift::Money(price))?;
            }
            for id in &paid.deliveries {
                self.tx.sql.send(
                    "UPDATE deliveries SET origin = ?2 WHERE id = ?1",
                    params![id.0, origin.as_str()],
                )?;
            }
            Ok(paid)
        };
        booked.collect::<Result<Vec<_>>>()?.into_iter().enumerate().map(pay).collect()
    }

    /// Returns the delivery of its token, and what is still to be paid.
    fn book(
        &self,
        prize: &Prize,
        is_milestone: bool,
        rng: &mut SeededRng,
    ) -> Result<(Option<DeliveryId>, Bundle)> {
        let (Open { crate_id, awards, .. }, reason) = (self.open, self.book_refund(prize, is_milestone)?);
        let unlock = || self.ledger.credit(self.account, Asset::Unlock(crate_id, &prize.reward), reason);
        let (mut token, mut bundle) = Default::default();
        match awards.award(&prize.reward) {
            _ if prize.duplicate => {}
            Award::Unlock => unlock()?,
            Award::Token(item) => token = Some(self.queue(item, reason)?),
            Award::Both(item) => {
                unlock()?;
                token = Some(self.queue(item, Reason::Token(self.drawn(prize)))?);
            }
            Award::Bundle { .. } => {
                bundle = awards.draw(&prize.reward, &self.account.display_name(self.tx.sql)?, rng);
                self.ledger.credit(self.account, bundle.promise(crate_id), reason)?;
            }
        }
        Ok((token, bundle))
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

    fn queue(&self, token: &Stack, reason: Reason<'_>) -> Result<DeliveryId> {
        let count = token.count.into();
        let asset = Asset::Things(Some(&self.open.crate_id), check_items(&token.item, count)?, count);
        self.ledger.credit(self.account, asset, reason)?;
        Parcel::queue(self.tx, self.account, State::Waiting, &token.item, count)
    }

    fn drawn<'p>(&'p self, prize: &'p Prize) -> Drawn<'p> {
        let pool = &self.open.pool;
        Drawn {
            reward: &prize.reward,
            tier: pool.index_of(prize.reward.as_str()).and_then(|index| pool.tier_of(index)),
        }
    }
}
