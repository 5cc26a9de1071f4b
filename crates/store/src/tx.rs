//! What a request works with while it runs.

use std::cell::RefCell;
use std::collections::HashSet;

use keyfall_core::PlayerName;
use uuid::Uuid;

use crate::Changes;
use crate::account::owner_of;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::time::now;

/// One request's part of a transaction.
///
/// A request reaches a holder only through these methods, which lock it first. A name is locked before its
/// account.
pub(crate) struct Tx<'a> {
    pub(crate) sql: &'a dyn Sql,
    pub(crate) server_id: &'a str,
    pub(crate) request_id: &'a str,
    pub(crate) now: i64,
    /// The accounts whose snapshots go back with the outcome.
    pub(crate) accounts: Vec<Uuid>,
    listed: HashSet<Uuid>,
    /// The player whose stored inventory goes back with the outcome.
    pub(crate) inventory_of: Option<Uuid>,
    /// Whatever has been locked may have been changed.
    locked: RefCell<Changes>,
    rows_changed_before: u64,
}

impl<'a> Tx<'a> {
    pub(crate) fn new(sql: &'a dyn Sql, server_id: &'a str, request_id: &'a str) -> Self {
        let (accounts, listed, inventory_of, locked) = Default::default();
        let rows_changed_before = sql.rows_changed();
        Self {
            sql,
            server_id,
            request_id,
            now: now(),
            accounts,
            listed,
            inventory_of,
            locked,
            rows_changed_before,
        }
    }

    pub(crate) fn account(&mut self, uuid: Uuid) -> Result<Holder> {
        if self.listed.insert(uuid) {
            self.accounts.push(uuid);
        }
        self.lock(Holder::account(uuid))
    }

    /// The name itself, whether or not an account owns it.
    pub(crate) fn name(&self, name: &PlayerName) -> Result<Holder> {
        self.lock(Holder::name(name.as_str()))
    }

    /// The account that owns the name, or else the name itself.
    pub(crate) fn player(&mut self, name: &PlayerName) -> Result<Holder> {
        let unowned = self.name(name)?;
        owner_of(self.sql, name.as_str())?.map_or(Ok(unowned), |uuid| self.account(uuid))
    }

    /// Everyone whom a list shows under this name: whoever has it now, then the accounts that lost it to another.
    pub(crate) fn namesakes(&mut self, name: &PlayerName) -> Result<Vec<Holder>> {
        let current = self.player(name)?;
        let former = self.sql.all(
            "SELECT uuid FROM accounts WHERE owned_name IS NULL AND LOWER(name) = ?1 ORDER BY uuid",
            params![name.as_str().to_ascii_lowercase().as_str()],
            |row| row.holder(0),
        )?;
        [Ok(current)].into_iter().chain(former.into_iter().map(|holder| self.lock(holder))).collect()
    }

    /// An account or a name that a stored row points to.
    pub(crate) fn holder(&mut self, holder: Holder) -> Result<Holder> {
        match holder.uuid() {
            Some(uuid) => self.account(uuid),
            None => self.lock(holder),
        }
    }

    /// Loads a row and locks its owner. Another server may change it, even its owner, before the lock is ours.
    pub(crate) fn owned<T>(
        &mut self,
        load: impl Fn() -> Result<Option<T>>,
        owner: fn(&T) -> &Holder,
    ) -> Result<Option<T>> {
        let mut locked = None;
        loop {
            match load()? {
                Some(row) if locked.as_ref() != Some(owner(&row)) => {
                    locked = Some(self.holder(owner(&row).clone())?)
                }
                settled => return Ok(settled),
            }
        }
    }

    /// Locks a holder without sending its account back.
    pub(crate) fn lock(&self, holder: Holder) -> Result<Holder> {
        self.locked.borrow_mut().add(&holder);
        self.sql.lock(holder.as_str()).map(|()| holder)
    }

    /// For a request that changes whole tables.
    pub(crate) fn lock_everything(&self) -> Result<()> {
        self.locked.replace(Changes::Everything);
        self.sql.lock_everything()
    }

    /// Has the other servers told, unless nothing has changed: two must not keep each other busy with refusals.
    pub(crate) fn announce(&self) {
        if self.sql.rows_changed() != self.rows_changed_before {
            self.sql.announce(&self.locked.borrow());
        }
    }
}
