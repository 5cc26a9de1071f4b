//! The records of one transaction. Each is read once, and gets one new version however often it is changed.

use std::collections::btree_map::{BTreeMap, Entry};

use super::Transaction;
use crate::error::Result;
use crate::holder::Holder;
use crate::records::Place;
use crate::tx::Tx;
use crate::{Record, RecordKey, StoreError};

pub(super) struct Edits<'a> {
    tx: &'a Tx<'a>,
    transaction: &'a Transaction,
    account: Option<&'a Holder>,
    open: BTreeMap<&'a RecordKey, Edit<'a>>,
}

struct Edit<'a> {
    place: Place<'a>,
    record: Record,
    is_changed: bool,
}

impl<'a> Edits<'a> {
    pub(super) fn new(tx: &'a Tx<'a>, transaction: &'a Transaction, account: Option<&'a Holder>) -> Self {
        Self { tx, transaction, account, open: BTreeMap::new() }
    }

    pub(super) fn get(&mut self, key: &'a RecordKey) -> Result<&Record> {
        self.open(key).map(|edit| &edit.record)
    }

    pub(super) fn count(&mut self, key: &'a RecordKey) -> Result<i64> {
        let count = self.get(key)?.count();
        count.ok_or_else(|| StoreError::Invalid(format!("the record {} is not a counter", key.name)))
    }

    pub(super) fn change(&mut self, key: &'a RecordKey) -> Result<&mut Record> {
        let edit = self.open(key)?;
        edit.is_changed = true;
        Ok(&mut edit.record)
    }

    pub(super) fn save(&self) -> Result<()> {
        for edit in self.open.values().filter(|edit| edit.is_changed) {
            edit.place.save(self.tx.sql, &edit.record, self.transaction.resets_with.as_ref())?;
        }
        Ok(())
    }

    fn open(&mut self, key: &'a RecordKey) -> Result<&mut Edit<'a>> {
        let vacant = match self.open.entry(key) {
            Entry::Occupied(open) => return Ok(open.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let plugin = self.transaction.plugin.as_str();
        let holder = if key.is_shared {
            self.tx.lock(Holder::plugin(plugin))?
        } else {
            self.account.ok_or_else(no_player)?.clone()
        };
        let place = Place { holder, plugin, name: &key.name };
        Ok(vacant.insert(Edit { record: place.load(self.tx.sql)?, place, is_changed: false }))
    }
}

pub(super) fn no_player() -> StoreError {
    StoreError::Invalid("a transaction without a player can only use shared records".into())
}
