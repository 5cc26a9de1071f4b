//! What everyone should have, worked out from requests and their answers without the ledger.

use std::collections::{HashMap, HashSet};
use std::mem;

use keyfall_core::{Award, BatchId, CrateId, Inventory, Item, Price, Refusal};

use super::call::{Answer, Done};
use super::economy::hundredths;
use super::host::{PLAYERS, forged};
use super::world::{Good, World, each_row, index, named, text};
use crate::sql::Sql;
use crate::{DeliveryId, Gift, Give, GiveOutcome, Holding, Offer, Open, OpenOutcome, Payment, PickedUp, Ref};

#[derive(Default)]
pub(super) struct Model {
    pub(super) world: World,
    pub(super) started: HashSet<usize>,
    pub(super) votes: HashSet<(usize, String)>,
    /// The commands that have been started, with their players and whether they have a ref.
    pub(super) running: HashMap<DeliveryId, (usize, bool)>,
    /// How often the prize with a limit has been won.
    pub(super) jackpots: u64,
    /// The offer that waits for each player.
    pub(super) offers: HashMap<usize, Offer>,
    /// How many days the clock is ahead, and how many it was when each player's cooldowns last began.
    pub(super) days_ahead: i64,
    pub(super) cooldowns_began: HashMap<(usize, String), i64>,
    refs: HashMap<Ref, String>,
    /// The openings left on the key items that were first given to each player.
    allowances: HashMap<(usize, CrateId), u32>,
    /// These two are read from the database, because no answer tells them.
    recipients: HashMap<BatchId, usize>,
    pub(super) stored: [Inventory; PLAYERS],
}

impl Model {
    /// Checks an outcome against what the model expects, applies it, and says what kind of event it was.
    pub(super) fn book(&mut self, answer: &Answer) -> &'static str {
        match &answer.done {
            Done::Login(login, logged_in) => {
                let player = index(login.uuid);
                assert_eq!(self.started.insert(player), logged_in.first);
                assert_eq!(answer.offer.as_ref(), self.offers.get(&player), "a login shows another offer");
                for (crate_id, keys) in login.start_keys.iter().filter(|_| logged_in.first) {
                    self.world.add(player, Good::Keys(crate_id.clone()), keys.get());
                }
                "logins"
            }
            Done::Give(give, outcome) => {
                let (expected, event) = self.give(give);
                assert_eq!(mem::discriminant(outcome), mem::discriminant(&expected), "{give:?}: {outcome:?}");
                event
            }
            Done::Vote(vote, outcome) => self.vote(vote, outcome),
            Done::Purchase(purchase, outcome) => self.purchase(purchase, outcome),
            Done::StartCommands(start, started) => self.start(start, started),
            Done::FinishCommand(finish, finished) => self.finish(finish, *finished),
            Done::Transaction(transaction, outcome) => self.transact(transaction, outcome),
            Done::Open(open, outcome) => self.open(open, outcome),
            Done::AnswerOffer(request, outcome) => self.answer_offer(request, outcome, answer.offer.as_ref()),
            Done::SaveInventory(save, saved) => {
                assert!(saved, "the snapshot of {} was stale", save.uuid);
                "saves"
            }
            Done::RewriteInventory(rewrite, ()) => {
                let player = index(rewrite.uuid);
                self.world.add_all(player, &self.stored[player], -1);
                self.world.add_all(player, &rewrite.inventory, 1);
                "creative copies"
            }
            Done::DropItems(drop, deliveries) => {
                let (player, deliveries) = (index(drop.uuid), deliveries.as_ref().expect("a stale drop"));
                for (stack, &id) in drop.stacks.iter().zip(deliveries) {
                    self.world.add(player, &stack.item, -i64::from(stack.count));
                    assert!(
                        self.world
                            .ground
                            .insert(id, (player, stack.item.clone(), stack.count.into()))
                            .is_none()
                    );
                }
                "drops"
            }
            Done::PickUp(pick_up, outcome) => {
                let Some((owner, item, lying)) = self.world.ground.remove(&pick_up.delivery) else {
                    assert_eq!(*outcome, PickedUp::Gone);
                    return "pickups that came too late";
                };
                let (player, count) = (index(pick_up.uuid), lying.min(pick_up.inventory.room_for(&item)));
                assert_eq!(*outcome, PickedUp::Taken { count, left: lying - count });
                self.world.add(player, &item, count);
                if count < lying {
                    self.world.ground.insert(pick_up.delivery, (owner, item, lying - count));
                }
                if owner != player && count > 0 { "trades" } else { "other pickups" }
            }
            Done::ReturnDropped(despawn, returned) => {
                let expected = despawn.deliveries.iter().filter(|&&id| self.world.give_back(id)).count();
                assert_eq!(*returned as usize, expected);
                "despawns"
            }
            Done::Claim(claim, claimed) => {
                assert_eq!(claimed.is_none(), claim.inventory.totals().contains_key(&forged()));
                if claimed.is_some() { "claims" } else { "stale snapshots" }
            }
        }
    }

    /// Applies a give unless its ref is used. Returns the kind of outcome that it has to have, and of event.
    pub(super) fn give(&mut self, give: &Give) -> (GiveOutcome, &'static str) {
        let player = named(&give.player.to_string());
        let arguments = format!("{player} {:?}", give.gift);
        if let Some(earlier) = give.reference.as_ref().and_then(|reference| self.refs.get(reference)) {
            let outcome =
                if *earlier == arguments { GiveOutcome::AlreadyApplied } else { GiveOutcome::RefConflict };
            return (outcome, "repeated refs");
        }
        self.refs.extend(give.reference.clone().map(|reference| (reference, arguments)));
        self.add(player, &give.gift);
        let outcome = if self.started.contains(&player) { GiveOutcome::Given } else { GiveOutcome::Held };
        let event = match give.gift {
            Gift::Money(_) => "gives of money",
            Gift::Grant { .. } => "gives of ranks",
            _ => "gives",
        };
        (outcome(Holding::Items), event)
    }

    pub(super) fn add(&mut self, player: usize, gift: &Gift) {
        let (good, count) = match gift.clone() {
            Gift::Keys { crate_id, amount } => (Good::Keys(crate_id), amount.get()),
            Gift::KeyItems { crate_id, count } => {
                *self.allowances.entry((player, crate_id.clone())).or_default() += count;
                (Good::KeyItems(crate_id), count)
            }
            Gift::Item { item, count } => (Good::Thing(item), count),
            Gift::Money(Price { amount, currency }) => (Good::Money(currency), hundredths(amount)),
            Gift::Grant { what, duration } => {
                (Good::Rank(what.to_string()), duration.unwrap().as_millis().try_into().unwrap())
            }
            Gift::Unlock { crate_id, reward } => {
                let unlock = Good::Unlock(crate_id, reward);
                let is_new = self.world.count(player, unlock.clone()) == 0;
                (unlock, is_new.into())
            }
        };
        self.world.add(player, good, count);
    }

    fn open(&mut self, open: &Open, outcome: &OpenOutcome) -> &'static str {
        let (player, crate_id) = (index(open.uuid), &open.crate_id);
        let has_choices = open.rules.offers.is_some();
        if has_choices && let Some(waiting) = self.offers.get(&player) {
            assert_eq!(*outcome, OpenOutcome::Offered(waiting.clone()));
            return "offers shown again";
        }
        let (keys, cost) = (Good::Keys(crate_id.clone()), i64::from(open.order.count));
        let event = if let Payment::KeyItem(inventory) = &open.payment {
            let key @ Item::Key { batch, .. } = &inventory.held().unwrap().item else { unreachable!() };
            let allowance = self.allowances.get_mut(&(self.recipients[batch], crate_id.clone())).unwrap();
            if *allowance == 0 {
                assert_eq!(*outcome, OpenOutcome::KeyUsedUp);
                return "copied keys refused";
            }
            *allowance -= 1;
            self.world.add(player, key, -cost);
            "openings by key item"
        } else {
            if self.world.count(player, keys.clone()) < cost {
                assert!(matches!(outcome, OpenOutcome::Refused(Refusal::NoKeys { .. })));
                return "openings refused for lack of keys";
            }
            self.world.add(player, keys.clone(), -cost);
            "openings by account"
        };

        if has_choices {
            return self.make_offer(player, outcome);
        }
        let OpenOutcome::Opened { opening, .. } = outcome else {
            panic!("the database and the model differ: a good key gave {outcome:?}")
        };
        assert_eq!(opening.prizes.len(), usize::from(open.order.count) * open.rules.prizes());
        if open.awards.award(&opening.prizes[0].reward).is_bundle() {
            return self.pay_bundles(player, opening);
        }
        for prize in &opening.prizes {
            let unlock = Good::Unlock(crate_id.clone(), prize.reward.clone());
            let award = open.awards.award(&prize.reward);
            let (token, unlocks) = (award.token(), !matches!(award, Award::Token(_)));
            if unlocks && self.world.count(player, unlock.clone()) > 0 {
                self.world.add(player, keys.clone(), open.order.refund.get());
            } else {
                self.world.add(player, unlock, unlocks);
                token.into_iter().for_each(|token| self.world.add(player, &token.item, token.count));
            }
        }
        event
    }

    pub(super) fn restart(&mut self) {
        for (_, (player, has_ref)) in self.running.drain() {
            self.world.move_command(player, "started", if has_ref { "queued" } else { "interrupted" });
        }
        while let Some(&id) = self.world.ground.keys().next() {
            self.world.give_back(id);
        }
    }

    pub(super) fn compare(&mut self, database: &dyn Sql) {
        let found = World::read(database, &mut self.stored);
        each_row(database, "SELECT recipient, id FROM batches", |player, row| {
            self.recipients.insert(text(row, 1).parse().unwrap(), player);
        });
        assert_eq!(found, self.world, "the database and the model differ");
    }
}
