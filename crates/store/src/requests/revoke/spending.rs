//! Takes back what became of revoked keys.

use std::collections::{BTreeMap, VecDeque};

use keyfall_core::{CrateId, Keys, RewardId};

use super::trail::{Spent, Trail};
use super::{Undone, WON_MAX};
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::tx::Tx;
use crate::{deliveries, offers};

/// How often keys that were sent on are followed to the next player.
const SENDS_MAX: usize = 1000;

/// Who was sent some of the keys, with the first such entry of the ledger, and how many.
type Friends = BTreeMap<Holder, (i64, u32)>;

pub(super) struct Spending<'a> {
    pub(super) holder: &'a Holder,
    pub(super) crate_id: &'a CrateId,
    /// The ledger entry by which the holder got them.
    pub(super) entry: i64,
    pub(super) bought: Bought,
}

#[derive(Clone, Copy)]
pub(super) enum Bought {
    Keys(u32),
    /// Those that were left have been taken already.
    KeyItems {
        taken: u32,
        spent: u32,
    },
}

impl Spending<'_> {
    /// Takes back the account keys that are left of the order, also from friends, and cancels its prizes that still wait.
    pub(super) fn undo(&self, tx: &mut Tx<'_>, ledger: &Ledger<'_>) -> Result<Vec<Undone>> {
        let mut tally = Tally::default();
        let mut friends = VecDeque::from_iter(self.take_back(tx, *ledger, &mut tally)?);
        for _ in 0..SENDS_MAX {
            let Some((friend, (entry, keys))) = friends.pop_front() else { break };
            let holder = &tx.holder(friend)?;
            let sent = Spending { holder, crate_id: self.crate_id, entry, bought: Bought::Keys(keys) };
            friends.extend(sent.take_back(tx, *ledger, &mut tally)?);
        }
        let Tally { keys, deposited, mut rewards, cancelled } = tally;
        let (given, as_items, on_accounts) = match self.bought {
            Bought::Keys(given) => (given.into(), 0, given.into()),
            Bought::KeyItems { taken, spent } => (u64::from(taken + spent), taken.into(), deposited),
        };
        let (taken, refunds) = (as_items + keys.min(on_accounts), keys.saturating_sub(on_accounts));
        rewards.truncate(WON_MAX);
        let crate_id = || self.crate_id.clone();
        let parts = [
            Some(Undone::Keys { crate_id: crate_id(), taken, spent: given.saturating_sub(taken) }),
            (refunds > 0).then(|| Undone::Refunds { crate_id: crate_id(), taken: refunds }),
            (!rewards.is_empty()).then(|| Undone::Won { crate_id: crate_id(), rewards }),
            (cancelled > 0).then_some(Undone::Cancelled(cancelled)),
        ];
        Ok(parts.into_iter().flatten().collect())
    }

    fn take_back(&self, tx: &mut Tx<'_>, ledger: Ledger<'_>, tally: &mut Tally) -> Result<Friends> {
        let Self { holder, crate_id, .. } = *self;
        let balance = i64::from(holder.keys(tx.sql, crate_id)?.get());
        let Trail { left, owed, deposited, spent } = Trail::follow(tx.sql, self, balance)?;
        let taken = balance.min(owed.max(left));
        ledger.debit(
            holder,
            Asset::Keys(crate_id, Keys::new(taken as u32).unwrap_or_default()),
            Reason::Revoke,
        )?;
        tally.keys += taken.unsigned_abs();
        tally.deposited += deposited.unsigned_abs();

        // Other keys that are taken in the place of spent ones pay for what was spent first.
        let (mut paid_for, mut friends) = ((taken - left).max(0), Friends::new());
        for (keys, on) in spent {
            let unpaid = keys - paid_for.min(keys);
            paid_for -= keys - unpaid;
            match on {
                _ if unpaid == 0 && (keys > 0 || paid_for > 0) => {}
                Spent::Prizes(prizes) => {
                    for (origin, reward) in prizes {
                        tally.cancelled += deliveries::cancel_from(tx, ledger, &origin)?;
                        tally.rewards.push(reward);
                    }
                }
                Spent::Offer(id) => {
                    for (_, offer) in
                        offers::all_of(tx.sql, holder)?.into_iter().filter(|(_, offer)| offer.id == id)
                    {
                        offer.end(tx.sql, ledger, holder, crate_id, Reason::Withdraw)?;
                        tally.cancelled += 1;
                    }
                }
                Spent::Sent { friend, entry } => {
                    friends.entry(friend).or_insert((entry, 0)).1 += unpaid as u32
                }
            }
        }
        Ok(friends)
    }
}

/// What has been undone so far, on all accounts together.
#[derive(Default)]
struct Tally {
    keys: u64,
    /// How many of the order's key items had become account keys.
    deposited: u64,
    rewards: Vec<RewardId>,
    cancelled: u64,
}
