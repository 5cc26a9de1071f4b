//! What the model expects of any plugin's transaction.

use super::economy::hundredths;
use super::model::Model;
use super::world::{Good, SERVER, index, named};
use crate::requests::transaction::Step;
use crate::{Applied, Funds, Gift, PlayerId, RecordKey, Refused, Transaction};

impl Model {
    pub(super) fn transact(
        &mut self,
        transaction: &Transaction,
        outcome: &Result<Applied, Refused>,
    ) -> &'static str {
        let player = match transaction.player.as_ref().unwrap() {
            PlayerId::Uuid(uuid) => index(*uuid),
            PlayerId::Name(name) => named(name.as_str()),
        };
        let unmet = transaction.steps.iter().find(|step| !self.meets(player, transaction, step));
        match (unmet, outcome) {
            (None, Ok(_)) => {
                transaction.steps.iter().for_each(|step| self.take_step(player, transaction, step))
            }
            (Some(Step::Cooldown(_, None)), Err(Refused::AlreadyDone { .. }))
            | (Some(Step::Cooldown(_, Some(_))), Err(Refused::Waiting { .. }))
            | (Some(Step::EndCooldown(_)), Err(Refused::NotWaiting))
            | (Some(Step::Take(_)), Err(Refused::NotEnough(_)))
            | (Some(Step::Give(_)), Err(Refused::AlreadyOwned(_)))
            | (Some(Step::RequireCount(..)), Err(Refused::CountTooLow(_)))
            | (Some(Step::RequireVersion(..)), Err(Refused::StaleRecord(_))) => {}
            _ => panic!("the database and the model differ: {unmet:?} gave {outcome:?}"),
        }
        event(&transaction.cause, outcome)
    }

    /// A cooldown here is either always over, or lasts until the clock is set back to before its start.
    fn meets(&self, player: usize, transaction: &Transaction, step: &Step) -> bool {
        let waits = |name: &String| self.world.count(player, Good::Wait(name.clone())) > 0;
        let began_later = |name: &String| self.cooldowns_began[&(player, name.clone())] > self.days_ahead;
        let of = |key: &RecordKey, good: fn(String) -> Good| {
            self.world.count(owner(player, key), good(key.name.clone()))
        };
        match step {
            Step::Cooldown(name, None) => !waits(name),
            Step::Cooldown(name, Some(length)) => !waits(name) || length.is_zero() || began_later(name),
            Step::EndCooldown(name) => waits(name),
            Step::Require(funds) | Step::Take(funds) => {
                self.world.count(player, balance(funds).0) >= balance(funds).1
            }
            Step::RequireCount(key, at_least) => of(key, Good::Count) >= *at_least,
            Step::RequireVersion(key, version) => of(key, Good::Version) == *version,
            Step::Give(Gift::Unlock { crate_id, reward }) if transaction.has_price() => {
                self.world.count(player, Good::Unlock(crate_id.clone(), reward.clone())) == 0
            }
            _ => true,
        }
    }

    fn take_step(&mut self, player: usize, transaction: &Transaction, step: &Step) {
        if let Step::Put(key, _) | Step::Add(key, _) | Step::Stow(key, _) | Step::Unstow(key, _) = step {
            self.world.add(owner(player, key), Good::Version(key.name.clone()), 1);
        }
        match step {
            Step::Cooldown(name, _) => {
                let waits = self.world.count(player, Good::Wait(name.clone())) > 0;
                self.world.add(player, Good::Wait(name.clone()), !waits);
                self.cooldowns_began.insert((player, name.clone()), self.days_ahead);
            }
            Step::EndCooldown(name) => self.world.add(player, Good::Wait(name.clone()), -1),
            Step::Take(funds) => self.world.add(player, balance(funds).0, -balance(funds).1),
            Step::Give(gift) => self.add(player, gift),
            Step::Run(command) => self.receive(player, &[], std::slice::from_ref(command)),
            Step::Add(key, change) => {
                self.world.add(owner(player, key), Good::Count(key.name.clone()), *change)
            }
            Step::Stow(_, slot) => {
                let item = &transaction.inventory.as_ref().unwrap().slot(*slot).unwrap().item;
                self.world.add(player, item, -1);
                self.world.stowed[player].push(item.clone());
            }
            Step::Unstow(_, index) => {
                let item = self.world.stowed[player].remove(*index);
                self.world.add(player, &item, 1);
            }
            Step::Require(_) | Step::RequireCount(..) | Step::RequireVersion(..) | Step::Put(..) => {}
        }
    }
}

fn owner(player: usize, key: &RecordKey) -> usize {
    if key.is_shared { SERVER } else { player }
}

fn balance(funds: &Funds) -> (Good, i64) {
    match funds {
        Funds::Keys(crate_id, keys) => (Good::Keys(crate_id.clone()), keys.get().into()),
        Funds::Money(price) => (Good::Money(price.currency.clone()), hundredths(price.amount).into()),
    }
}

fn event(cause: &str, outcome: &Result<Applied, Refused>) -> &'static str {
    match (cause, outcome) {
        ("progress", _) => "counts",
        ("quest", Ok(_)) => "quests paid",
        ("quest", Err(Refused::AlreadyDone { .. })) => "quests refused as already paid",
        ("quest", Err(_)) => "quests refused as unfinished",
        ("daily", Ok(_)) => "dailies paid",
        ("daily", Err(_)) => "dailies refused as claimed elsewhere",
        ("barter", Ok(_)) => "barters",
        ("barter", Err(_)) => "barters refused",
        ("chest", Ok(_)) => "chests looted",
        ("chest", Err(_)) => "chests refused within the cooldown",
        ("reset-chest", _) => "chests reset",
        ("mine", _) => "payments by a mine",
        (_, Err(Refused::StaleRecord(_))) => "stale characters",
        ("character", _) => "characters saved",
        ("wear", _) => "charms worn",
        ("take-off", _) => "charms taken off",
        _ => unreachable!("{cause}"),
    }
}
