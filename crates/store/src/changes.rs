//! What one server tells the others that it has changed.

use std::collections::BTreeSet;

use keyfall_core::CrateId;
use uuid::Uuid;

use crate::holder::Holder;
use crate::tallies;

/// With more accounts than this, the others might as well read all of theirs.
const ACCOUNTS_MAX: usize = 2048;

/// What another server or a tool has committed, as [`Store::on_change`](crate::Store::on_change) tells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Changes {
    /// Only these may have changed.
    Only {
        /// The accounts whose keys, unlocks, money, choices, ranks, bans, records or deliveries did.
        accounts: BTreeSet<Uuid>,
        /// The crates whose [limited wins](crate::CountWins) did.
        limits: BTreeSet<CrateId>,
    },
    /// Anything may have: there was a reset or an import, or this server was cut off for a while.
    Everything,
}

impl Default for Changes {
    fn default() -> Self {
        Self::Only { accounts: BTreeSet::new(), limits: BTreeSet::new() }
    }
}

impl Changes {
    /// Adds an account or a crate's limits. No server shows what any other holder has.
    pub(crate) fn add(&mut self, holder: &Holder) {
        let Self::Only { accounts, limits } = self else { return };
        accounts.extend(holder.uuid());
        limits.extend(tallies::crate_of(holder));
        if accounts.len() > ACCOUNTS_MAX {
            *self = Self::Everything;
        }
    }

    /// What was added; `None` for everything.
    pub(crate) fn holders(&self) -> Option<impl Iterator<Item = Holder>> {
        let Self::Only { accounts, limits } = self else { return None };
        Some(accounts.iter().copied().map(Holder::account).chain(limits.iter().map(tallies::everyone)))
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        match other.holders() {
            Some(holders) => holders.for_each(|holder| self.add(&holder)),
            None => *self = Self::Everything,
        }
    }
}
