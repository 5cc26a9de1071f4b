//! Follows an order's keys through one player's ledger entries.
//!
//! Keys are alike, so the rule is the kindest to the player: their other keys were spent first, and the order's last.
//! What a duplicate refunds for one of the order's keys belongs to the order too.

use std::mem::take;

use keyfall_core::RewardId;

use super::spending::{Bought, Spending};
use crate::deliveries::prize_origin;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Row, Sql, params};

/// What the player has done with a crate's keys since a give. What another revoke took back was never theirs to spend.
const SINCE: &str = "
    SELECT id, request_id, reason, kind, CASE WHEN target = ?1 THEN amount ELSE -amount END, reward, target FROM ledger
    WHERE id IN (SELECT id FROM ledger WHERE source = ?1 AND id > ?3 UNION SELECT id FROM ledger WHERE target = ?1 AND id > ?3)
      AND scope = ?2 AND reason <> 'revoke'
      AND (kind = 'key' OR reason IN ('open', 'open-legacy', 'cost', 'deposit', 'win', 'milestone', 'offer', 'choose', 'withdraw',
                                      'extra-prizes'))
    ORDER BY id";

/// Where the order's keys went.
#[derive(Default)]
pub(super) struct Trail {
    /// How many are still on the account.
    pub(super) left: i64,
    /// How many have been on it, refunds aside.
    pub(super) owed: i64,
    /// How many of those had been key items.
    pub(super) deposited: i64,
    /// What the rest were spent on, oldest first, each with how many it took.
    pub(super) spent: Vec<(i64, Spent)>,
}

pub(super) enum Spent {
    /// Those of one opening, or a milestone's, each with the origin that marks its deliveries.
    Prizes(Vec<(String, RewardId)>),
    /// One that has not been answered, by its id.
    Offer(String),
    Sent {
        friend: Holder,
        entry: i64,
    },
}

impl Trail {
    pub(super) fn follow(sql: &dyn Sql, spending: &Spending<'_>, balance: i64) -> Result<Self> {
        let Spending { holder, crate_id, entry, bought } = *spending;
        let steps = sql.all(SINCE, params![holder.as_str(), crate_id.as_str(), entry], Step::read)?;
        let (given, items_spent) = match bought {
            Bought::Keys(given) => (i64::from(given), 0),
            Bought::KeyItems { spent, .. } => (0, i64::from(spent)),
        };
        let mut purse = Purse {
            trail: Self { left: given, owed: given, ..Self::default() },
            others: balance - steps.iter().map(|step| step.keys).sum::<i64>() - given,
            other_items: steps.iter().map(|step| step.key_items_spent).sum::<i64>() - items_spent,
        };
        steps.chunk_by(|a, b| a.request_id == b.request_id).for_each(|request| purse.apply(request));
        Ok(purse.trail)
    }
}

/// One ledger entry.
struct Step {
    id: i64,
    request_id: String,
    reason: String,
    amount: i64,
    /// The change in account keys.
    keys: i64,
    key_items_spent: i64,
    reward: Option<RewardId>,
    target: Option<Holder>,
}

impl Step {
    fn read(row: &Row<'_>) -> Result<Self> {
        let change_of = |kind| Ok(if row.text(3)? == kind { row.int(4)? } else { 0 }) as Result<i64>;
        Ok(Self {
            id: row.int(0)?,
            request_id: row.parse(1)?,
            reason: row.parse(2)?,
            amount: row.int(4)?.abs(),
            keys: change_of("key")?,
            key_items_spent: -change_of("key-item")?,
            reward: row.optional(5, Row::parse)?,
            target: row.optional(6, Row::holder)?,
        })
    }
}

/// All the openings of one request are under the same rules.
fn prizes_per_opening(request: &[Step]) -> i64 {
    let total = |reasons: &[&str]| -> i64 {
        request.iter().filter(|step| reasons.contains(&step.reason.as_str())).map(|step| step.amount).sum()
    };
    1 + total(&["extra-prizes"]) / total(&["open", "open-legacy"]).max(1)
}

/// A player's keys, told apart.
struct Purse {
    trail: Trail,
    /// Below zero while keys that a later revoke took are missing.
    others: i64,
    /// How many key items are spent before the order's.
    other_items: i64,
}

impl Purse {
    fn apply(&mut self, request: &[Step]) {
        // The order's keys paid for the prizes from this place on. Milestones come last, so they go with the last key.
        let (mut first_of_order, mut place) = (i64::MAX, 0);
        // The order's keys that this request has taken, and that nothing has been booked against yet.
        let mut taken = 0;
        let prizes_each = prizes_per_opening(request);
        // Whether the last thing spent on is the opening whose prizes are being read.
        let mut is_booked = false;
        for step in request {
            match (step.reason.as_str(), &step.reward) {
                ("win" | "duplicate" | "milestone", Some(reward)) => {
                    is_booked &= step.reason != "milestone" && (place - first_of_order) % prizes_each != 0;
                    if place < first_of_order {
                        self.others += step.keys;
                    } else if step.reason == "duplicate" || step.keys > 0 {
                        self.trail.left += step.keys;
                    } else {
                        let prize = (prize_origin(&step.request_id, place), reward.clone());
                        if let Some((_, Spent::Prizes(prizes))) =
                            self.trail.spent.last_mut().filter(|_| is_booked)
                        {
                            prizes.push(prize);
                        } else {
                            let keys = take(&mut taken) + i64::from(step.reason == "win");
                            self.trail.spent.push((keys, Spent::Prizes(vec![prize])));
                        }
                        is_booked = true;
                    }
                    place += 1;
                }
                ("offer", _) if place >= first_of_order => {
                    self.trail.spent.push((take(&mut taken) + 1, Spent::Offer(step.request_id.clone())));
                }
                ("choose" | "withdraw", _) => {
                    if let Some(keys) = self.end_offer() {
                        (first_of_order, taken) = (0, keys - i64::from(step.reason == "choose"));
                    }
                }
                ("deposit" | "refund", _) if step.keys > 0 => {
                    let of_order = take(&mut taken).min(step.keys);
                    self.others += step.keys - of_order;
                    self.trail.left += of_order;
                    if step.reason == "deposit" {
                        self.trail.owed += of_order;
                        self.trail.deposited += of_order;
                    }
                }
                _ if step.keys > 0 => self.others += step.keys,
                (reason, _) => match (reason, self.pay(step), &step.target) {
                    ("open" | "open-legacy", (_, 0), _) => first_of_order = i64::MAX,
                    ("open", (cost, of_order), _) => first_of_order = place + (cost - of_order) * prizes_each,
                    ("send", (_, of_order @ 1..), Some(friend)) => {
                        self.trail
                            .spent
                            .push((of_order, Spent::Sent { friend: friend.clone(), entry: step.id }));
                    }
                    (_, (_, of_order), _) => taken += of_order,
                },
            }
        }
    }

    /// If the order paid for the offer that has just ended, how many of its keys that took.
    fn end_offer(&mut self) -> Option<i64> {
        let index = self.trail.spent.iter().position(|(_, on)| matches!(on, Spent::Offer(_)))?;
        Some(self.trail.spent.remove(index).0)
    }

    /// Returns how many keys a step takes, and how many of those are the order's.
    fn pay(&mut self, step: &Step) -> (i64, i64) {
        if step.key_items_spent > 0 {
            let of_others = step.key_items_spent.min(self.other_items.max(0));
            self.other_items -= of_others;
            return (step.key_items_spent, step.key_items_spent - of_others);
        }
        let cost = -step.keys;
        let of_order = (cost - self.others.max(0)).clamp(0, self.trail.left);
        self.trail.left -= of_order;
        self.others -= cost - of_order;
        (cost, of_order)
    }
}
