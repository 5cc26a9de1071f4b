//! A player opens a crate.

use std::collections::BTreeMap;
use std::sync::Arc;

use keyfall_core::{
    Award, BatchId, CrateAccount, CrateId, Inventory, Item, Odds, Opening, Order, PaidWith, Pool, Progress,
    Refusal, RewardId, Rules, Stack, Standing, Wins, seeded,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::batches::BatchRow;
use crate::error::Result;
use crate::gift::check_items;
use crate::holder::Holder;
use crate::inventories::StoredInventory;
use crate::ledger::{Asset, Ledger, Reason};
use crate::prizes::Payer;
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Account, Actor, Awards, Paid, Request, tallies};

/// The ledger is never pruned, so holding the button on a dead key must not be able to fill it.
const BAD_KEY_PAUSE_MILLIS: i64 = 60_000;

/// Charges an order, draws against the stored unlocks, and pays every prize and refund.
#[derive(Clone, Debug)]
pub struct Open {
    /// Who opens.
    pub uuid: Uuid,
    /// Which crate.
    pub crate_id: CrateId,
    /// What it can drop.
    pub pool: Arc<Pool>,
    /// How many to open, and what a duplicate pays back.
    pub order: Order,
    /// Decides the prizes, so it must be one that players cannot guess.
    pub seed: u64,
    /// Which keys pay.
    pub payment: Payment,
    /// What its rewards pay.
    pub awards: Arc<dyn Awards>,
    /// Pity, milestones, a cooldown and limits.
    pub rules: Arc<Rules>,
    /// The rewards that this player may not draw.
    pub barred: Vec<RewardId>,
}

impl Open {
    /// The odds that its first draw would have, for this account and these [wins](crate::CountWins).
    pub fn odds(&self, account: &Account, server_wins: Wins) -> Odds {
        let progress = account.progress.get(&self.crate_id).cloned().unwrap_or_default();
        self.standing(&account.crates, progress, server_wins).odds().into_owned()
    }

    fn standing<'a>(
        &'a self,
        crates: &'a BTreeMap<CrateId, CrateAccount>,
        progress: Progress,
        server_wins: Wins,
    ) -> Standing<'a> {
        let award = |reward: &RewardId| self.awards.award(reward);
        let mut standing = Standing::holding(&self.pool, &self.rules, award, &self.crate_id, crates);
        standing.barred.extend(&self.barred);
        (standing.progress, standing.server_wins) = (progress, server_wins);
        standing
    }
}

/// Which keys pay for an [`Open`]. Items are taken from the selected hotbar slot of the snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payment {
    /// The keys on the account.
    Account,
    /// An [`Item::Key`] of this crate.
    KeyItem(Inventory),
    /// An [`Item::Thing`] that the host has recognised as an older plugin's key. These have no batch.
    LegacyKey(Inventory),
}

/// What an [`Open`] did. Only [`OpenOutcome::Opened`] costs anything.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OpenOutcome {
    /// The keys are spent and the prizes are paid.
    Opened {
        /// What was drawn.
        opening: Opening,
        /// What came with each prize, and then with each milestone.
        paid: Vec<Paid>,
    },
    /// The order cannot go ahead. A hand that holds no key for this crate is [`Refusal::NoKeys`].
    Refused(Refusal),
    /// The key's batch has been voided.
    KeyVoid,
    /// The key's batch is unknown or has no openings left: the key is a copy, or was revoked.
    KeyUsedUp,
    /// The snapshot disagrees with the stored inventory.
    Stale,
}

impl Request for Open {
    type Outcome = OpenOutcome;
}

impl Apply<OpenOutcome> for Open {
    const KIND: &'static str = "open";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<OpenOutcome> {
        let account = tx.account(self.uuid)?;
        let actor = Actor::player(tx.sql, self.uuid)?;
        let ledger = Ledger::new(tx, &actor);
        let (Payment::KeyItem(snapshot) | Payment::LegacyKey(snapshot)) = &self.payment else {
            let cost = Asset::Keys(&self.crate_id, self.order.count.into());
            return Opener { open: self, tx, ledger: &ledger, account: &account }
                .draw(PaidWith::Account, || ledger.debit(&account, cost, Reason::Open));
        };

        let Some(stored) = StoredInventory::matching(tx, self.uuid, snapshot, &[])? else {
            return Ok(OpenOutcome::Stale);
        };
        let outcome =
            Opener { open: self, tx, ledger: &ledger, account: &account }.use_held(snapshot.held())?;
        let mut inventory = snapshot.clone();
        if let OpenOutcome::Opened { opening, .. } = &outcome {
            for _ in &opening.prizes {
                inventory.drop_held(false);
            }
        }
        stored.save(tx, &inventory)?;
        Ok(outcome)
    }
}

struct Opener<'a> {
    open: &'a Open,
    tx: &'a Tx<'a>,
    ledger: &'a Ledger<'a>,
    account: &'a Holder,
}

impl Opener<'_> {
    /// Pays with the stack in the hand, if it is the right kind of key.
    fn use_held(&self, held: Option<&Stack>) -> Result<OpenOutcome> {
        let Open { crate_id, order, payment, .. } = self.open;
        let count = held.map_or(0, |stack| stack.count);
        let paid_with = PaidWith::KeyItems { held: count };
        let no_keys =
            |held: u8| OpenOutcome::Refused(Refusal::NoKeys { cost: order.count.into(), held: held.into() });
        match (payment, held.map(|stack| &stack.item)) {
            (Payment::KeyItem(_), Some(Item::Key { crate_id: opens, batch })) if opens == crate_id => {
                // Asking for more than the hand holds is no reason to suspect the key.
                if count < order.count { Ok(no_keys(count)) } else { self.use_batch(*batch, paid_with) }
            }
            (Payment::LegacyKey(_), Some(Item::Thing(thing))) => {
                let cost = Asset::Things(Some(crate_id), thing, order.count.into());
                self.draw(paid_with, || self.ledger.debit(self.account, cost, Reason::OpenLegacy))
            }
            _ => Ok(no_keys(0)),
        }
    }

    fn use_batch(&self, id: BatchId, paid_with: PaidWith) -> Result<OpenOutcome> {
        let cost = self.open.order.count.into();
        match BatchRow::find(self.tx.sql, id)?.filter(|batch| batch.crate_id == self.open.crate_id) {
            Some(batch) if batch.void => self.log_try(id, Reason::KeyVoid).map(|()| OpenOutcome::KeyVoid),
            Some(batch) if batch.unredeemed() >= cost => {
                self.draw(paid_with, || batch.redeem(self.tx.sql, self.ledger, self.account, cost))
            }
            _ => self.log_try(id, Reason::KeyUsedUp).map(|()| OpenOutcome::KeyUsedUp),
        }
    }

    fn log_try(&self, batch: BatchId, reason: Reason<'_>) -> Result<()> {
        let is_due = self.tx.sql.execute(
            "INSERT INTO bad_keys (uuid, reason, at) VALUES (?1, ?2, ?3)
             ON CONFLICT (uuid, reason) DO UPDATE SET at = ?3 WHERE ABS(?3 - bad_keys.at) >= ?4",
            params![self.account.as_str(), reason.word(), self.tx.now, BAD_KEY_PAUSE_MILLIS],
        )? == 1;
        if is_due {
            self.ledger.debit(self.account, Asset::KeyItems(&self.open.crate_id, batch, 0), reason)?;
        }
        Ok(())
    }

    /// Decides the opening and, unless it is refused, writes the charge and then each prize.
    fn draw(&self, paid_with: PaidWith, charge: impl FnOnce() -> Result<()>) -> Result<OpenOutcome> {
        let Self { open, tx, ledger, account } = *self;
        let Open { crate_id, order, rules, .. } = open;
        let awards = || open.pool.rewards().map(|reward| open.awards.award(reward));
        // All of them are checked, so that whether an opening fails never depends on what it drew.
        for token in awards().filter_map(Award::token) {
            check_items(&token.item, token.count.into())?;
        }
        let crates = if awards().any(Award::looks_at_other_crates) {
            account.crates(tx.sql)?
        } else {
            [(crate_id.clone(), account.in_crate(tx.sql, crate_id)?)].into()
        };
        let (everyone, mut own, mut shared) =
            (tallies::everyone(crate_id), Progress::default(), Progress::default());
        if **rules != Rules::default() {
            own = tallies::in_crate(tx.sql, account, crate_id)?;
        }
        if !rules.server_limits.is_empty() {
            shared = tallies::in_crate(tx.sql, &tx.lock(everyone.clone())?, crate_id)?;
        }

        let (mut standing, mut rng) =
            (open.standing(&crates, own.clone(), shared.wins.clone()), seeded(open.seed));
        let keys = crates.get(crate_id).map(|held| held.keys).unwrap_or_default();
        let opening = match standing.decide(order, keys, paid_with, tx.now.unsigned_abs(), &mut rng) {
            Ok(opening) => opening,
            Err(refusal) => return Ok(OpenOutcome::Refused(refusal)),
        };
        charge()?;
        let paid = Payer { open, tx, ledger, account }.pay(&opening, &mut rng)?;
        let mut counted = shared.clone();
        counted.wins = standing.server_wins;
        tallies::save(tx.sql, ledger, account, crate_id, &own, &standing.progress)?;
        tallies::save(tx.sql, ledger, &everyone, crate_id, &shared, &counted)?;
        Ok(OpenOutcome::Opened { opening, paid })
    }
}
