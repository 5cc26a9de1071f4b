//! A player answers an offer.

use keyfall_core::{Opening, Price, Refusal, RewardId, seeded};
use serde::{Deserialize, Serialize};

use super::{Open, Opener};
use crate::error::Result;
use crate::gift::Giver;
use crate::ledger::{Asset, Reason};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Gift, Offer, Paid, Request, offers};

/// Keeps one reward of an offer, or has it drawn again.
#[derive(Clone, Debug)]
pub struct AnswerOffer {
    /// The crate as it is now. Its payment is not read.
    pub open: Open,
    /// The offer as the player saw it.
    pub offer: Offer,
    /// What they want.
    pub answer: Answer,
}

/// What a player wants of an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The reward at this index.
    Keep(usize),
    /// A new draw.
    Reroll,
}

/// What an [`AnswerOffer`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answered {
    /// The reward is paid, and the offer is over.
    Won {
        /// Its one prize, and any milestones.
        opening: Opening,
        /// What came with each.
        paid: Vec<Paid>,
    },
    /// The offer has been drawn again.
    Rerolled,
    /// The reward can no longer be won, so it has been drawn again for nothing, as has any other such.
    Replaced,
    /// Nothing can be won any more, so the offer is over and its cost is back on the account.
    Withdrawn,
    /// Nothing changed, for this reason.
    Refused(Refusal),
    /// Nothing changed: the offer is not what the player saw, or does not allow that answer.
    Stale,
}

impl Request for AnswerOffer {
    type Outcome = Answered;
}

impl Apply<Answered> for AnswerOffer {
    const KIND: &'static str = "answer-offer";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Answered> {
        let Self { open, offer, answer } = self;
        let account = tx.account(open.uuid)?;
        if offers::of(tx.sql, &account)?.get(&open.crate_id) != Some(offer) {
            return Ok(Answered::Stale);
        }
        let actor = Actor::player(tx.sql, open.uuid)?;
        let opener = Opener::new(open, tx, &actor);
        let (stored, ledger) = (opener.load()?, opener.ledger);
        let (mut standing, mut rng) = (stored.standing(open), seeded(open.seed));

        let is_reroll = match (answer, offer.reward(*answer)) {
            (_, Some(reward)) if standing.can_win(reward) => {
                let keys = stored.keys(&open.crate_id);
                let opening = match standing.accept(reward, open.order.refund, keys, tx.now.unsigned_abs()) {
                    Ok(opening) => opening,
                    Err(refusal) => return Ok(Answered::Refused(refusal)),
                };
                offer.end(tx.sql, ledger, &account, &open.crate_id, Reason::Choose)?;
                let paid = opener.pay(&stored, standing, &opening, &mut rng)?;
                return Ok(Answered::Won { opening, paid });
            }
            (_, Some(_)) => false,
            (Answer::Reroll, _) if offer.rerolls > 0 => true,
            _ => return Ok(Answered::Stale),
        };
        if !standing.has_something_new() {
            return withdraw(&opener, offer).map(|()| Answered::Withdrawn);
        }
        let price =
            open.rules.offers.as_ref().and_then(|terms| terms.reroll_price.as_ref()).filter(|_| is_reroll);
        if let Some(Price { amount, currency }) = price {
            if account.money(tx.sql, currency)? < *amount {
                return Ok(Answered::Refused(Refusal::NoMoney));
            }
            ledger.debit(&account, Asset::Money(currency, *amount), Reason::Cost)?;
        }
        let redraw = |old: &RewardId| {
            let new = (is_reroll || !standing.can_win(old)).then(|| standing.draw_for_offer(&mut rng));
            new.flatten().unwrap_or(old).clone()
        };
        let rewards = offer.rewards.iter().map(redraw).collect();
        offer.redrawn(rewards, is_reroll).update(tx.sql, ledger, &account, &open.crate_id)?;
        Ok(if is_reroll { Answered::Rerolled } else { Answered::Replaced })
    }
}

fn withdraw(Opener { open, tx, ledger, account, .. }: &Opener<'_>, offer: &Offer) -> Result<()> {
    offer.end(tx.sql, *ledger, account, &open.crate_id, Reason::Withdraw)?;
    let keys = Gift::Keys { crate_id: open.crate_id.clone(), amount: offer.cost.keys };
    let gifts = (offer.cost.keys.get() > 0)
        .then_some(keys)
        .into_iter()
        .chain(offer.cost.money.clone().map(Gift::Money));
    Giver { tx, ledger, holder: account, reason: Reason::Refund }.give_all(&Vec::from_iter(gifts)).map(drop)
}
