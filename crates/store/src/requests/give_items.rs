//! Items are queued for a player, who need not be online or even known.

use keyfall_core::{CrateId, Item, PlayerName, Thing};
use serde::{Deserialize, Serialize};

use crate::batches::BatchRow;
use crate::deliveries::{Parcel, State};
use crate::error::{Result, within};
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::refs::{Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Ref, Request, StoreError};

const GIVE_MAX: u32 = 100_000;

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

impl GiveOutcome {
    fn waiting_for(holder: &Holder) -> Self {
        if holder.is_account() { Self::Queued } else { Self::Held }
    }
}

impl Request for GiveItem {
    type Outcome = GiveOutcome;
}

impl Apply<GiveOutcome> for GiveItem {
    const KIND: &'static str = "give-item";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<GiveOutcome> {
        check_gift(&self.item, self.count)?;
        let holder = tx.player(&self.player)?;
        Parcel::queue(tx, &holder, State::Waiting, &self.item, self.count)?;
        Ledger::new(tx, &self.actor).credit(&holder, Asset::items(&self.item, self.count), Reason::Give)?;
        Ok(GiveOutcome::waiting_for(&holder))
    }
}

impl Request for GiveKeyItems {
    type Outcome = GiveOutcome;
}

impl Apply<GiveOutcome> for GiveKeyItems {
    const KIND: &'static str = "give-key-items";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<GiveOutcome> {
        let Self { player, crate_id, count, .. } = self;
        within("keys to give", *count, 1..=GIVE_MAX)?;
        let once = Once::new(self.reference.as_ref(), format_args!("key-items {player} {crate_id} {count}"));
        match once.earlier(tx)? {
            Some(Earlier::Same) => return Ok(GiveOutcome::AlreadyApplied),
            Some(Earlier::Other) => return Ok(GiveOutcome::RefConflict),
            None => once.remember(tx, Some(crate_id))?,
        }
        let holder = tx.player(player)?;
        let ledger = Ledger::new(tx, &self.actor).citing(self.reference.as_ref());
        BatchRow::live(tx, crate_id, &holder)?.issue(tx, &ledger, *count, Reason::Give)?;
        Ok(GiveOutcome::waiting_for(&holder))
    }
}

/// Checks items that are about to be created outside any batch, and returns what they are.
pub(super) fn check_gift(item: &Item, count: u32) -> Result<&Thing> {
    let Item::Thing(thing) = item else {
        return Err(StoreError::Invalid("a key item can only be issued in a batch".into()));
    };
    within("items to give", count, 1..=GIVE_MAX)?;
    within("bytes of data on an item", thing.data.len(), 0..=Thing::DATA_MAX)?;
    Ok(thing)
}
