//! What a request works with while it runs.

use std::cell::RefCell;
use std::collections::HashSet;

use keyfall_core::PlayerName;
use uuid::{Uuid, Version};

use crate::account::owner_of;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::time::DAY;
use crate::{Changes, PlayerId, StoreError};

/// Mojang keeps a name for 37 days after its owner gives it up.
const NAME_TRUSTED_MILLIS: i64 = 30 * DAY;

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
    pub(crate) fn new(sql: &'a dyn Sql, server_id: &'a str, request_id: &'a str, now: i64) -> Self {
        let (accounts, listed, inventory_of, locked) = Default::default();
        let rows_changed_before = sql.rows_changed();
        Self { sql, server_id, request_id, now, accounts, listed, inventory_of, locked, rows_changed_before }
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

    /// The account with the UUID or that owns the name, or else the name itself.
    pub(crate) fn player(&mut self, player: &PlayerId) -> Result<Holder> {
        match player {
            PlayerId::Uuid(uuid) => self.account(*uuid),
            PlayerId::Name(name) => {
                let unowned = self.name(name)?;
                owner_of(self.sql, name.as_str())?.map_or(Ok(unowned), |uuid| self.account(uuid))
            }
        }
    }

    /// As [`player`](Self::player), and makes an account for a UUID that has none.
    pub(crate) fn enrol(&mut self, player: &PlayerId) -> Result<Holder> {
        let holder = self.player(player)?;
        if let PlayerId::Uuid(uuid) = player
            && !holder.has_account(self.sql)?
        {
            let is_offline = "SELECT 1 FROM settings WHERE name = 'identity' AND value = 'offline'";
            if uuid.get_version() == Some(Version::Random) && self.sql.exists(is_offline, &[])? {
                return Err(StoreError::Invalid(format!(
                    "nobody can join an offline-mode server as {uuid}, which is Mojang's; use the player's name"
                )));
            }
            self.create_account(&holder, holder.as_str())?;
        }
        Ok(holder)
    }

    /// Makes an account for a player who has yet to log in, unless there is one. It shows `name`, but owns none.
    pub(crate) fn create_account(&self, account: &Holder, name: &str) -> Result<()> {
        self.sql.execute(
            "INSERT INTO accounts (uuid, name, created_at, last_login_at) VALUES (?1, ?2, ?3, 0) ON CONFLICT DO NOTHING",
            params![account.as_str(), name, self.now],
        )?;
        Ok(())
    }

    /// Who gets a gift for `player`, who leads to `owner`. It is the name, if someone else may have it by now.
    pub(crate) fn recipient(&self, player: &PlayerId, owner: &Holder) -> Result<Holder> {
        // An offline UUID is made from the name, so there a name never changes hands.
        let is_long_gone = "SELECT 1 FROM accounts, settings WHERE uuid = ?1 AND last_login_at < ?2
                            AND settings.name = 'identity' AND value = 'online'";
        if let PlayerId::Name(name) = player
            && self.sql.exists(is_long_gone, params![owner.as_str(), self.now - NAME_TRUSTED_MILLIS])?
        {
            return self.name(name);
        }
        Ok(owner.clone())
    }

    /// Wherever a gift for the player may have gone: to the name first, then to its account.
    pub(crate) fn holders(&mut self, player: &PlayerId) -> Result<Vec<Holder>> {
        let owner = self.player(player)?;
        Ok(match player {
            PlayerId::Name(name) if owner.is_account() => vec![self.name(name)?, owner],
            _ => vec![owner],
        })
    }

    /// Everyone whom a list shows under a name: whoever has it now, then the accounts that do not own it.
    pub(crate) fn namesakes(&mut self, player: &PlayerId) -> Result<Vec<Holder>> {
        let current = self.player(player)?;
        let PlayerId::Name(name) = player else { return Ok(vec![current]) };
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
