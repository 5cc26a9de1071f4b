//! A crate that offers a choice and sells rerolls: what its players do, and what the model expects.

use std::iter;
use std::sync::Arc;

use keyfall_core::{Currency, Offers, Price, Refusal, SeededRng};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::call::Call;
use super::economy::hundredths;
use super::model::Model;
use super::own_crate;
use super::world::{Good, index};
use crate::{Answer, AnswerOffer, Answered, Offer, Open, OpenOutcome};

const CHOICES: u8 = 3;
const REROLLS: u8 = 2;

fn reroll_price() -> Price {
    Price { amount: 1.into(), currency: Currency::default() }
}

/// The crate with bundles, as if a reload had given it choices. An offered prize can therefore run out.
pub(super) fn opening(player: usize, rng: &mut SeededRng) -> Open {
    let mut open = own_crate::opening(player, rng);
    let rules = Arc::make_mut(&mut open.rules);
    rules.extra_prizes = 0;
    rules.offers = Some(Offers { choices: CHOICES, rerolls: REROLLS, reroll_price: Some(reroll_price()) });
    open.order.count = 1;
    open
}

/// The offers that the store has shown to one player.
#[derive(Default)]
pub(super) struct Chooser {
    waiting: Option<Offer>,
    earlier: Vec<Offer>,
}

impl Chooser {
    pub(super) fn see(&mut self, offer: Option<Offer>) {
        if self.waiting != offer {
            self.earlier.extend(self.waiting.take());
            self.waiting = offer;
        }
    }

    /// Answers the offer that waits, or one that is over, or opens the crate whether or not an offer waits.
    pub(super) fn act(&self, player: usize, rng: &mut SeededRng) -> Vec<Call> {
        let open = opening(player, rng);
        let offer = match rng.random_range(0..10) {
            0 => None,
            1..=2 => self.earlier.choose(rng),
            _ => self.waiting.as_ref(),
        };
        let Some(offer) = offer.cloned() else { return vec![Call::Open(open)] };
        let place = rng.random_range(0..CHOICES).into();
        let answer = if rng.random_bool(0.6) { Answer::Reroll } else { Answer::Keep(place) };
        // The second half of a double click is a request of its own.
        let clicks = if rng.random_bool(0.3) { 2 } else { 1 };
        iter::repeat_n(AnswerOffer { open, offer, answer }, clicks).map(Call::AnswerOffer).collect()
    }
}

impl Model {
    /// Books the offer that an opening has just been charged for.
    pub(super) fn make_offer(&mut self, player: usize, outcome: &OpenOutcome) -> &'static str {
        let OpenOutcome::Offered(offer) = outcome else {
            panic!("the database and the model differ: a good key gave {outcome:?}")
        };
        assert_eq!(offer.rerolls, u32::from(REROLLS));
        self.begin_offer(player, offer);
        "offers made"
    }

    /// `after` is the offer in the account that came back with the outcome.
    pub(super) fn answer_offer(
        &mut self,
        AnswerOffer { open, offer, answer }: &AnswerOffer,
        outcome: &Answered,
        after: Option<&Offer>,
    ) -> &'static str {
        let player = index(open.uuid);
        if self.offers.get(&player) != Some(offer) {
            assert_eq!(*outcome, Answered::Stale);
            return "answers to a stale offer";
        }
        let Answer::Keep(place) = *answer else { return self.reroll(player, outcome, after) };
        let chosen = &offer.rewards[place];
        self.end_offer(player);
        if self.has_run_out(chosen) {
            assert_eq!(*outcome, Answered::Replaced);
            let after = after.expect("the offer is gone");
            assert_eq!((&after.id, after.rerolls), (&offer.id, offer.rerolls));
            for (old, new) in offer.rewards.iter().zip(&after.rewards) {
                assert_eq!(old != new, self.has_run_out(old), "{offer:?} became {after:?}");
            }
            self.begin_offer(player, after);
            return "offered prizes that had run out";
        }
        let Answered::Won { opening, .. } = outcome else { panic!("keeping {chosen} gave {outcome:?}") };
        assert_eq!(Vec::from_iter(opening.prizes.iter().map(|prize| &prize.reward)), [chosen]);
        self.pay_bundles(player, opening);
        "offered prizes kept"
    }

    fn reroll(&mut self, player: usize, outcome: &Answered, after: Option<&Offer>) -> &'static str {
        let Price { amount, currency } = reroll_price();
        let (money, price) = (Good::Money(currency), i64::from(hundredths(amount)));
        if self.offers[&player].rerolls == 0 {
            assert_eq!(*outcome, Answered::Stale);
            return "rerolls refused as used up";
        }
        if self.world.count(player, money.clone()) < price {
            assert_eq!(*outcome, Answered::Refused(Refusal::NoMoney));
            return "rerolls refused for lack of money";
        }
        assert_eq!(*outcome, Answered::Rerolled);
        let (before, after) = (self.end_offer(player), after.expect("the offer is gone"));
        assert_eq!((&after.id, after.rerolls), (&before.id, before.rerolls - 1));
        self.world.add(player, money, -price);
        self.begin_offer(player, after);
        "rerolls paid"
    }

    fn begin_offer(&mut self, player: usize, offer: &Offer) {
        assert_eq!(offer.rewards.len(), usize::from(CHOICES));
        assert!(!offer.rewards.iter().any(|reward| self.has_run_out(reward)), "{offer:?} cannot be won");
        self.world.add(player, offer, 1);
        self.offers.insert(player, offer.clone());
    }

    fn end_offer(&mut self, player: usize) -> Offer {
        let offer = self.offers.remove(&player).unwrap();
        self.world.add(player, &offer, -1);
        offer
    }
}
