//! A player opens a crate.

use std::sync::Arc;

use keyfall_core::{CrateId, Opening, Order, Pool, Refusal, decide, seeded};
use uuid::Uuid;

use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Drawn, Ledger, Reason};
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Actor, Request};

/// Charges an order, draws against the stored unlocks, and pays every prize and refund.
#[derive(Clone, Debug)]
pub struct Open {
    /// Who opens.
    pub uuid: Uuid,
    /// Which crate.
    pub crate_id: CrateId,
    /// What it can drop.
    pub pool: Arc<Pool>,
    /// How many to open, and what a duplicate pays.
    pub order: Order,
    /// Decides the prizes, so it must be one that players cannot guess.
    pub seed: u64,
}

impl Request for Open {
    type Outcome = Result<Opening, Refusal>;
}

impl Apply<Result<Opening, Refusal>> for Open {
    const KIND: &'static str = "open";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Result<Opening, Refusal>> {
        let account = tx.account(self.uuid)?;
        let stored = account.in_crate(tx.sql, &self.crate_id)?;
        let decision = decide(&self.pool, &self.order, &stored, &mut seeded(self.seed));
        if let Ok(opening) = &decision {
            self.book(tx, &account, opening)?;
        }
        Ok(decision)
    }
}

impl Open {
    /// Writes the charge, then one entry for each prize: even a duplicate that pays nothing has one.
    fn book(&self, tx: &Tx<'_>, account: &Holder, opening: &Opening) -> Result<()> {
        let query = "SELECT name FROM accounts WHERE uuid = ?1";
        let name = tx.sql.one(query, params![account.as_str()], |row| row.text(0).map(str::to_owned))?;
        let actor = Actor::Player { uuid: self.uuid, name: name.unwrap_or_default() };
        let ledger = Ledger::new(tx, &actor);

        ledger.debit(account, Asset::Keys(&self.crate_id, self.order.count.into()), Reason::Open)?;
        for prize in &opening.prizes {
            let tier = self.pool.index_of(prize.reward.as_str()).and_then(|index| self.pool.tier_of(index));
            let drawn = Drawn { reward: &prize.reward, tier };
            if prize.duplicate {
                ledger.credit(
                    account,
                    Asset::Keys(&self.crate_id, prize.refund),
                    Reason::Duplicate(drawn),
                )?;
            } else {
                ledger.credit(account, Asset::Unlock(&self.crate_id, &prize.reward), Reason::Win(drawn))?;
            }
        }
        Ok(())
    }
}
