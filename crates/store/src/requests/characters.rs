//! A player changes their character, puts an item on it or takes one off.
//!
//! Each request names the version that it was decided from, since another server may have changed the character.

use keyfall_core::{CrateId, Inventory, Stack};
use uuid::Uuid;

use crate::deliveries::{Parcel, State};
use crate::error::{Result, within};
use crate::inventories::StoredInventory;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Character, Request, StoreError};

const SHEET_BYTES_MAX: usize = 64 * 1024;
const WORN_MAX: usize = 64;

/// Creates a [`Character`] or replaces its sheet. It answers `false`, and changes nothing, if the version is stale.
#[derive(Clone, Debug)]
pub struct SaveCharacter {
    /// Whose character.
    pub uuid: Uuid,
    /// The crate of its plugin.
    pub crate_id: CrateId,
    /// The version that this replaces.
    pub version: i64,
    /// Up to 64 KiB of text.
    pub sheet: String,
}

impl Request for SaveCharacter {
    type Outcome = bool;
}

impl Apply<bool> for SaveCharacter {
    const KIND: &'static str = "save-character";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        within("bytes in a character's sheet", self.sheet.len(), 0..=SHEET_BYTES_MAX)?;
        let account = tx.account(self.uuid)?;
        if !account.has_account(tx.sql)? {
            return Err(StoreError::Invalid(format!("{} has no account", self.uuid)));
        }
        let Some(stored) = Character::at_version(tx.sql, &account, &self.crate_id, self.version)? else {
            return Ok(false);
        };
        Character { sheet: self.sheet.clone(), ..stored }.save(tx.sql, &account, &self.crate_id)?;
        Ok(true)
    }
}

/// Moves one counted item from an inventory to [`Character::worn`], which holds up to 64.
///
/// It answers `false`, and changes nothing, if the version or the snapshot is stale.
#[derive(Clone, Debug)]
pub struct Wear {
    /// Whose character.
    pub uuid: Uuid,
    /// The crate of its plugin.
    pub crate_id: CrateId,
    /// The version that may wear the item.
    pub version: i64,
    /// The snapshot.
    pub inventory: Inventory,
    /// Where the item lies in it.
    pub slot: usize,
}

impl Request for Wear {
    type Outcome = bool;
}

impl Apply<bool> for Wear {
    const KIND: &'static str = "wear";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        let Self { uuid, crate_id, version, inventory, slot } = self;
        let Some(stored) = StoredInventory::matching(tx, *uuid, inventory, &[])? else { return Ok(false) };
        let account = &stored.owner;
        let Some(mut character) = Character::at_version(tx.sql, account, crate_id, *version)? else {
            return Ok(false);
        };
        let Some(Stack { item, count }) = inventory.slot(*slot).filter(|it| it.item.counted().is_some())
        else {
            return Err(StoreError::Invalid(format!("slot {slot} holds no counted item to wear")));
        };
        character.worn.push(item.clone());
        within("items worn", character.worn.len(), 1..=WORN_MAX)?;
        character.save(tx.sql, account, crate_id)?;

        let mut after = inventory.clone();
        after.set(*slot, Some(Stack { item: item.clone(), count: count.saturating_sub(1) }));
        stored.save(tx, &after)?;
        let actor = Actor::player(tx.sql, *uuid)?;
        Ledger::new(tx, &actor).transfer(account, &account.worn(), Asset::items(item, 1), Reason::Wear)?;
        Ok(true)
    }
}

/// Moves one item from [`Character::worn`] to its owner's deliveries, where it waits for room.
///
/// It answers `false`, and changes nothing, if the version is stale.
#[derive(Clone, Debug)]
pub struct TakeOff {
    /// Whose character.
    pub uuid: Uuid,
    /// The crate of its plugin.
    pub crate_id: CrateId,
    /// The version that wears the item.
    pub version: i64,
    /// Which of the worn items, from 0.
    pub index: usize,
}

impl Request for TakeOff {
    type Outcome = bool;
}

impl Apply<bool> for TakeOff {
    const KIND: &'static str = "take-off";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        let Self { uuid, crate_id, version, index } = self;
        let account = tx.account(*uuid)?;
        let Some(mut character) = Character::at_version(tx.sql, &account, crate_id, *version)? else {
            return Ok(false);
        };
        if *index >= character.worn.len() {
            return Err(StoreError::Invalid(format!("there is no worn item {index} to take off")));
        }
        let item = character.worn.remove(*index);
        character.save(tx.sql, &account, crate_id)?;
        Parcel::queue(tx, &account, State::Waiting, &item, 1)?;
        let actor = Actor::player(tx.sql, *uuid)?;
        Ledger::new(tx, &actor).transfer(
            &account.worn(),
            &account,
            Asset::items(&item, 1),
            Reason::TakeOff,
        )?;
        Ok(true)
    }
}
