//! One opening, from the stored standing to the paid prizes.

use std::collections::BTreeMap;

use keyfall_core::{
    Award, Cost, CrateAccount, CrateId, Keys, Opening, Progress, Refusal, Rules, SeededRng, Standing, seeded,
};

use super::{Open, OpenOutcome, Wallet};
use crate::error::Result;
use crate::gift::check_items;
use crate::holder::Holder;
use crate::ledger::Ledger;
use crate::prizes::Payer;
use crate::tx::Tx;
use crate::{Actor, Paid, StoreError, offers, tallies};

pub(super) struct Opener<'a> {
    pub(super) open: &'a Open,
    pub(super) tx: &'a Tx<'a>,
    pub(super) ledger: Ledger<'a>,
    /// It has been locked.
    pub(super) account: Holder,
    pub(super) seed: u64,
    /// How many prizes this request has paid already.
    pub(super) paid_before: usize,
    /// Whether to refuse when every draw would be a duplicate.
    pub(super) wants_something_new: bool,
}

/// What the database has of a player at a crate.
pub(super) struct Stored {
    crates: BTreeMap<CrateId, CrateAccount>,
    own: Progress,
    shared: Progress,
}

impl Stored {
    pub(super) fn standing<'a>(&'a self, open: &'a Open) -> Standing<'a> {
        open.standing(&self.crates, self.own.clone(), self.shared.wins.clone())
    }

    pub(super) fn keys(&self, crate_id: &CrateId) -> Keys {
        self.crates.get(crate_id).map(|held| held.keys).unwrap_or_default()
    }
}

impl<'a> Opener<'a> {
    pub(super) fn new(open: &'a Open, tx: &'a Tx<'a>, actor: &'a Actor) -> Self {
        let (ledger, account) = (Ledger::new(tx, actor), Holder::account(open.uuid));
        Self { open, tx, ledger, account, seed: open.seed, paid_before: 0, wants_something_new: false }
    }

    pub(super) fn cost(&self) -> Cost {
        self.open.rules.cost.times(self.open.order.count)
    }

    /// Decides the opening and, unless it is refused, writes the charge and then each prize, or else the offer.
    pub(super) fn open(&self, wallet: &mut Wallet<'_>) -> Result<OpenOutcome> {
        let Self { open, tx, account, .. } = self;
        if open.rules.offers.is_some()
            && let Some(offer) = offers::of(tx.sql, account)?.remove(&open.crate_id)
        {
            return Ok(OpenOutcome::Offered(offer));
        }
        let paid_with = match wallet.inspect(self)? {
            Ok(paid_with) => paid_with,
            Err(refusal) => return Ok(refusal),
        };
        let stored = self.load()?;
        let (mut standing, mut rng) = (stored.standing(open), seeded(self.seed));
        let (keys, now) = (stored.keys(&open.crate_id), tx.now.unsigned_abs());
        if self.wants_something_new && !standing.has_something_new() {
            return Ok(OpenOutcome::Refused(Refusal::Empty));
        }

        if let Some(terms) = &open.rules.offers {
            let checked = if open.order.count > 1 {
                Err(Refusal::AtMost(1))
            } else {
                standing.charge(&open.order, keys, paid_with, now)
            };
            if let Err(refusal) = checked {
                return Ok(OpenOutcome::Refused(refusal));
            }
            wallet.charge(self)?;
            let rewards =
                (0..terms.choices).filter_map(|_| standing.draw_for_offer(&mut rng).cloned()).collect();
            let offer = offers::Offer::new(tx, rewards, terms.rerolls, self.cost());
            return offer
                .insert(tx.sql, self.ledger, account, &open.crate_id)
                .map(|()| OpenOutcome::Offered(offer));
        }
        let opening = match standing.decide(&open.order, keys, paid_with, now, &mut rng) {
            Ok(opening) => opening,
            Err(refusal) => return Ok(OpenOutcome::Refused(refusal)),
        };
        wallet.charge(self)?;
        let paid = self.pay(&stored, standing, &opening, &mut rng)?;
        Ok(OpenOutcome::Opened { opening, paid })
    }

    pub(super) fn load(&self) -> Result<Stored> {
        let Self { open, tx, account, .. } = self;
        let (crate_id, rules) = (&open.crate_id, &*open.rules);
        if rules.offers.is_some() && rules.extra_prizes > 0 {
            return Err(StoreError::Invalid("a crate that makes offers pays one prize for each".into()));
        }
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
        let mut stored = Stored { crates, own: Progress::default(), shared: Progress::default() };
        if *rules != Rules::default() {
            stored.own = tallies::in_crate(tx.sql, account, crate_id)?;
        }
        if !rules.server_limits.is_empty() {
            stored.shared = tallies::in_crate(tx.sql, &tx.lock(tallies::everyone(crate_id))?, crate_id)?;
        }
        Ok(stored)
    }

    /// Pays an opening, and saves what `standing` has counted since it was `stored`.
    pub(super) fn pay(
        &self,
        stored: &Stored,
        standing: Standing<'_>,
        opening: &Opening,
        rng: &mut SeededRng,
    ) -> Result<Vec<Paid>> {
        let Self { open, tx, ledger, account, .. } = self;
        let paid = Payer { open, tx, ledger, account, first_place: self.paid_before }.pay(opening, rng)?;
        let mut counted = stored.shared.clone();
        counted.wins = standing.server_wins;
        tallies::save(tx.sql, ledger, account, &open.crate_id, &stored.own, &standing.progress)?;
        tallies::save(
            tx.sql,
            ledger,
            &tallies::everyone(&open.crate_id),
            &open.crate_id,
            &stored.shared,
            &counted,
        )?;
        Ok(paid)
    }
}
