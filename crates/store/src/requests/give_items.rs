//! Items are queued for a player, who need not be online or even known.

use keyfall_core::{CrateId, Item, PlayerName};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::gift::Giver;
use crate::ledger::{Ledger, Reason};
use crate::refs::{Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Gift, Ref, Request};

/// Queues items that are not keys.
#[derive(Clone, Debug)]
pub struct GiveItem {
    /// For whom, in any case.
    pub player: PlayerName,
    /// What to give, which must be an [`Item::Thing`].
    pub item: Item,
    /// How many, from 1 to 100,000.
    pub count: u32,
    /// Who asked.
    pub actor: Actor,
}

/// Issues key items in the player's live batch for the crate, and queues them.
#[derive(Clone, Debug)]
pub struct GiveKeyItems {
    /// For whom, in any case.
    pub player: PlayerName,
    /// For which crate.
    pub crate_id: CrateId,
    /// How many, from 1 to 100,000.
    pub count: u32,
    /// Makes it apply once.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`GiveItem`] or a [`GiveKeyItems`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GiveOutcome {
    /// The items wait for the account to claim them.
    Queued,
    /// No account owns the name, so the items wait for it to log in.
    Held,
    /// The ref was used for this same give, so nothing changed.
    AlreadyApplied,
    /// Refused: the ref was used for something else.
    RefConflict,
}

impl Request for GiveItem {
    type Outcome = GiveOutcome;
}

impl Apply<GiveOutcome> for GiveItem {
    const KIND: &'static str = "give-item";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<GiveOutcome> {
        let gift = Gift::Item { item: self.item.clone(), count: self.count };
        let ledger = Ledger::new(tx, &self.actor);
        give(tx, &self.player, &gift, &ledger)
    }
}

impl Request for GiveKeyItems {
    type Outcome = GiveOutcome;
}

impl Apply<GiveOutcome> for GiveKeyItems {
    const KIND: &'static str = "give-key-items";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<GiveOutcome> {
        let Self { player, crate_id, count, .. } = self;
        let once = Once::new(self.reference.as_ref(), format_args!("key-items {player} {crate_id} {count}"));
        match once.earlier(tx)? {
            Some(Earlier::Same) => return Ok(GiveOutcome::AlreadyApplied),
            Some(Earlier::Other) => return Ok(GiveOutcome::RefConflict),
            None => once.remember(tx, Some(crate_id))?,
        }
        let gift = Gift::KeyItems { crate_id: crate_id.clone(), count: *count };
        let ledger = Ledger::new(tx, &self.actor).citing(self.reference.as_ref());
        give(tx, player, &gift, &ledger)
    }
}

fn give(tx: &mut Tx<'_>, player: &PlayerName, gift: &Gift, ledger: &Ledger<'_>) -> Result<GiveOutcome> {
    let holder = tx.player(player)?;
    Giver { tx, ledger, holder: &holder, reason: Reason::Give }.give(gift)?;
    Ok(if holder.is_account() { GiveOutcome::Queued } else { GiveOutcome::Held })
}
