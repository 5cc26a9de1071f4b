//! The one way to change what anyone holds: an entry that is applied and recorded together.

use keyfall_core::{CrateId, Keys, RewardId, TierId};
use uuid::Uuid;

use crate::StoreError;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::tx::Tx;

/// Who asked for a change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Actor {
    /// Someone at the console.
    Console,
    /// A player in the game.
    Player {
        /// Who the player is.
        uuid: Uuid,
        /// What they were called at the time.
        name: String,
    },
    /// The server, by its own rules.
    Server,
}

/// What an entry moves.
#[derive(Clone, Copy)]
pub(crate) enum Asset<'a> {
    Keys(&'a CrateId, Keys),
    Unlock(&'a CrateId, &'a RewardId),
    Op,
}

/// Why it moves.
#[derive(Clone, Copy)]
pub(crate) enum Reason<'a> {
    Start,
    /// From a name to the account that logged in with it.
    Claim,
    Give,
    Take,
    Set,
    Clear,
    /// The charge for an opening.
    Open,
    Win(Drawn<'a>),
    Duplicate(Drawn<'a>),
}

/// What a reel landed on.
#[derive(Clone, Copy)]
pub(crate) struct Drawn<'a> {
    pub(crate) reward: &'a RewardId,
    pub(crate) tier: Option<&'a TierId>,
}

impl<'a> Reason<'a> {
    fn columns(self) -> (&'static str, Option<Drawn<'a>>) {
        match self {
            Self::Start => ("start", None),
            Self::Claim => ("claim", None),
            Self::Give => ("give", None),
            Self::Take => ("take", None),
            Self::Set => ("set", None),
            Self::Clear => ("clear", None),
            Self::Open => ("open", None),
            Self::Win(drawn) => ("win", Some(drawn)),
            Self::Duplicate(drawn) => ("duplicate", Some(drawn)),
        }
    }
}

/// Writes the entries of one request in one actor's name.
pub(crate) struct Ledger<'a> {
    tx: &'a Tx<'a>,
    actor: &'a Actor,
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(tx: &'a Tx<'a>, actor: &'a Actor) -> Self {
        Self { tx, actor }
    }

    /// Creates something in a holder's hands.
    pub(crate) fn credit(&self, target: &Holder, asset: Asset<'_>, reason: Reason<'_>) -> Result<()> {
        add(self.tx.sql, target, asset)?;
        self.record(None, Some(target), asset, reason)
    }

    /// Destroys something that a holder has.
    pub(crate) fn debit(&self, source: &Holder, asset: Asset<'_>, reason: Reason<'_>) -> Result<()> {
        remove(self.tx.sql, source, asset)?;
        self.record(Some(source), None, asset, reason)
    }

    /// Moves something from one holder to another.
    pub(crate) fn transfer(
        &self,
        source: &Holder,
        target: &Holder,
        asset: Asset<'_>,
        reason: Reason<'_>,
    ) -> Result<()> {
        remove(self.tx.sql, source, asset)?;
        add(self.tx.sql, target, asset)?;
        self.record(Some(source), Some(target), asset, reason)
    }

    fn record(
        &self,
        source: Option<&Holder>,
        target: Option<&Holder>,
        asset: Asset<'_>,
        reason: Reason<'_>,
    ) -> Result<()> {
        let (actor, actor_name) = match self.actor {
            Actor::Console => ("console".to_owned(), None),
            Actor::Server => ("server".to_owned(), None),
            Actor::Player { uuid, name } => (uuid.to_string(), Some(name.as_str())),
        };
        let (kind, scope, unlock, amount) = match asset {
            Asset::Keys(crate_id, keys) => ("key", crate_id.as_str(), None, keys.get()),
            Asset::Unlock(crate_id, reward) => ("unlock", crate_id.as_str(), Some(reward), 1),
            Asset::Op => ("op", "", None, 1),
        };
        let (reason, drawn) = reason.columns();
        self.tx.sql.execute(
            "INSERT INTO ledger
                 (at, server_id, request_id, actor, actor_name, reason, kind, scope, reward, tier, source, target, amount)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)",
            params![
                self.tx.now,
                self.tx.server_id,
                self.tx.request_id,
                actor.as_str(),
                actor_name,
                reason,
                kind,
                scope,
                unlock.or(drawn.map(|drawn| drawn.reward)).map(RewardId::as_str),
                drawn.and_then(|drawn| drawn.tier).map(TierId::as_str),
                source.map(Holder::as_str),
                target.map(Holder::as_str),
                i64::from(amount),
            ],
        )?;
        Ok(())
    }
}

/// The tables' constraints refuse a second unlock and a balance over the limit, should a request ever try.
fn add(sql: &dyn Sql, holder: &Holder, asset: Asset<'_>) -> Result<()> {
    let holder = holder.as_str();
    match asset {
        Asset::Keys(_, Keys::ZERO) => return Ok(()),
        Asset::Keys(crate_id, keys) => sql.execute(
            "INSERT INTO balances (holder, kind, scope, amount) VALUES (?1, 'key', ?2, ?3)
             ON CONFLICT (holder, kind, scope) DO UPDATE SET amount = balances.amount + ?3",
            params![holder, crate_id.as_str(), i64::from(keys.get())],
        )?,
        Asset::Unlock(crate_id, reward) => sql.execute(
            "INSERT INTO unlocks (holder, crate_id, reward, ordinal)
             SELECT ?1, ?2, ?3, COALESCE(MAX(ordinal), 0) + 1 FROM unlocks WHERE holder = ?1 AND crate_id = ?2",
            params![holder, crate_id.as_str(), reward.as_str()],
        )?,
        Asset::Op => sql.execute("INSERT INTO operators (holder) VALUES (?1)", params![holder])?,
    };
    Ok(())
}

fn remove(sql: &dyn Sql, holder: &Holder, asset: Asset<'_>) -> Result<()> {
    let holder = holder.as_str();
    let rows = match asset {
        Asset::Keys(crate_id, keys) => {
            let params = params![holder, crate_id.as_str(), i64::from(keys.get())];
            let all =
                "DELETE FROM balances WHERE holder = ?1 AND kind = 'key' AND scope = ?2 AND amount = ?3";
            let some = "UPDATE balances SET amount = amount - ?3
                        WHERE holder = ?1 AND kind = 'key' AND scope = ?2 AND amount > ?3";
            sql.execute(all, params)? + sql.execute(some, params)?
        }
        Asset::Unlock(crate_id, reward) => sql.execute(
            "DELETE FROM unlocks WHERE holder = ?1 AND crate_id = ?2 AND reward = ?3",
            params![holder, crate_id.as_str(), reward.as_str()],
        )?,
        Asset::Op => sql.execute("DELETE FROM operators WHERE holder = ?1", params![holder])?,
    };
    if rows == 1 {
        Ok(())
    } else {
        Err(StoreError::Damaged(format!("{holder} does not hold what it seemed to")))
    }
}
