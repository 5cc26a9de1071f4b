//! What happens at a crate, for any plugin to hear.

use std::sync::Arc;

use keyfall_core::{Price, Prize, RewardId};
use keyfall_host::events::Raised;
use valence::prelude::*;

use crate::Crate;

/// Raised when an opening has been committed, before anything of it is shown. It does not say what was won.
#[non_exhaustive]
pub struct CrateOpened {
    /// Who opened. They may have left since.
    pub uuid: Uuid,
    /// Which crate.
    pub of: Arc<Crate>,
    /// How many openings were paid for.
    pub count: usize,
}

impl Raised for CrateOpened {}

/// Raised once for each prize, milestones included, when its winner has been told of it. A crash or a lost
/// connection can keep that from happening, though the prize is theirs.
#[non_exhaustive]
pub struct PrizeRevealed {
    /// Who won.
    pub player: Entity,
    /// From which crate. [`Crate::reward`] knows the prize.
    pub of: Arc<Crate>,
    /// What.
    pub prize: Prize,
}

impl Raised for PrizeRevealed {}

/// Raised when a purchase in a crate's shop has been committed.
#[non_exhaustive]
pub struct Purchased {
    /// Who bought. They may have left since.
    pub uuid: Uuid,
    /// In which crate's shop.
    pub of: Arc<Crate>,
    /// The rewards that they confirmed.
    pub rewards: Vec<RewardId>,
    /// What they paid, in each currency.
    pub charged: Vec<Price>,
}

impl Raised for Purchased {}
