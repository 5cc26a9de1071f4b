//! The one way to change what anyone holds: an entry that is applied and recorded together.

use keyfall_core::{BatchId, CrateId, Item, Keys, RewardId, Thing, TierId};
use uuid::Uuid;

use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Ref, StoreError};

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

impl Actor {
    /// The player with this UUID, under the name of their latest login.
    pub(crate) fn player(sql: &dyn Sql, uuid: Uuid) -> Result<Self> {
        Ok(Self::Player { uuid, name: Holder::account(uuid).display_name(sql)? })
    }

    /// The ledger's `actor` and `actor_name`.
    pub(crate) fn columns(&self) -> (String, Option<&str>) {
        match self {
            Self::Console => ("console".to_owned(), None),
            Self::Server => ("server".to_owned(), None),
            Self::Player { uuid, name } => (uuid.to_string(), Some(name)),
        }
    }
}

/// What an entry moves.
///
/// Keys, unlocks and op are moved by the entry itself. Items lie in inventories and deliveries, and allowances in
/// batches, so for those the caller makes the move and the entry only records it.
#[derive(Clone, Copy)]
pub(crate) enum Asset<'a> {
    Keys(&'a CrateId, Keys),
    Unlock(&'a CrateId, &'a RewardId),
    Op,
    KeyItems(&'a CrateId, BatchId, u32),
    /// Openings that a batch could still pay for.
    Allowance(&'a CrateId, BatchId, u32),
    /// Other items, with the crate that they were a token or a legacy key of.
    Things(Option<&'a CrateId>, &'a Thing, u32),
}

impl<'a> Asset<'a> {
    pub(crate) fn items(item: &'a Item, count: u32) -> Self {
        match item {
            Item::Key { crate_id, batch } => Self::KeyItems(crate_id, *batch, count),
            Item::Thing(thing) => Self::Things(None, thing, count),
        }
    }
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
    OpenLegacy,
    Win(Drawn<'a>),
    Duplicate(Drawn<'a>),
    /// The item that comes with an unlock.
    Token(Drawn<'a>),
    KeyUsedUp,
    KeyVoid,
    Drop,
    PickUp,
    Return,
    Creative,
    ClearInventory,
    Cancel,
    Revoke,
    Void,
    Reissue,
    Import,
}

/// What a reel landed on.
#[derive(Clone, Copy)]
pub(crate) struct Drawn<'a> {
    pub(crate) reward: &'a RewardId,
    pub(crate) tier: Option<&'a TierId>,
}

impl<'a> Reason<'a> {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Claim => "claim",
            Self::Give => "give",
            Self::Take => "take",
            Self::Set => "set",
            Self::Clear => "clear",
            Self::Open => "open",
            Self::OpenLegacy => "open-legacy",
            Self::Win(_) => "win",
            Self::Duplicate(_) => "duplicate",
            Self::Token(_) => "token",
            Self::KeyUsedUp => "key-used-up",
            Self::KeyVoid => "key-void",
            Self::Drop => "drop",
            Self::PickUp => "pick-up",
            Self::Return => "return",
            Self::Creative => "creative",
            Self::ClearInventory => "clear-inventory",
            Self::Cancel => "cancel",
            Self::Revoke => "revoke",
            Self::Void => "void",
            Self::Reissue => "reissue",
            Self::Import => "import",
        }
    }

    fn drawn(self) -> Option<Drawn<'a>> {
        match self {
            Self::Win(drawn) | Self::Duplicate(drawn) | Self::Token(drawn) => Some(drawn),
            _ => None,
        }
    }
}

/// Writes the entries of one request in one actor's name.
pub(crate) struct Ledger<'a> {
    sql: &'a dyn Sql,
    now: i64,
    server_id: &'a str,
    request_id: &'a str,
    actor: &'a Actor,
    reference: Option<&'a Ref>,
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(tx: &Tx<'a>, actor: &'a Actor) -> Self {
        let Tx { sql, now, server_id, request_id, .. } = *tx;
        Self { sql, now, server_id, request_id, actor, reference: None }
    }

    /// Puts a ref on every entry.
    pub(crate) fn citing(self, reference: Option<&'a Ref>) -> Self {
        Self { reference, ..self }
    }

    /// Records items going to or from the ground, if they are keys or have data, as tokens and legacy keys do.
    /// Plain blocks would only bury those in a player's history.
    pub(crate) fn follow(
        &self,
        source: &Holder,
        target: &Holder,
        item: &Item,
        count: u32,
        reason: Reason<'_>,
    ) -> Result<()> {
        match item {
            Item::Thing(thing) if thing.data.is_empty() => Ok(()),
            _ => self.transfer(source, target, Asset::items(item, count), reason),
        }
    }

    /// Creates something in a holder's hands.
    pub(crate) fn credit(&self, target: &Holder, asset: Asset<'_>, reason: Reason<'_>) -> Result<()> {
        add(self.sql, target, asset)?;
        self.record(None, Some(target), asset, reason)
    }

    /// Destroys something that a holder has.
    pub(crate) fn debit(&self, source: &Holder, asset: Asset<'_>, reason: Reason<'_>) -> Result<()> {
        remove(self.sql, source, asset)?;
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
        remove(self.sql, source, asset)?;
        add(self.sql, target, asset)?;
        self.record(Some(source), Some(target), asset, reason)
    }

    fn record(
        &self,
        source: Option<&Holder>,
        target: Option<&Holder>,
        asset: Asset<'_>,
        reason: Reason<'_>,
    ) -> Result<()> {
        let (actor, actor_name) = self.actor.columns();
        let (kind, scope, unlock, amount) = match asset {
            Asset::Keys(crate_id, keys) => ("key", crate_id.as_str(), None, keys.get()),
            Asset::Unlock(crate_id, reward) => ("unlock", crate_id.as_str(), Some(reward), 1),
            Asset::Op => ("op", "", None, 1),
            Asset::KeyItems(crate_id, _, count) => ("key-item", crate_id.as_str(), None, count),
            Asset::Allowance(crate_id, _, count) => ("allowance", crate_id.as_str(), None, count),
            Asset::Things(crate_id, _, count) => ("item", crate_id.map_or("", CrateId::as_str), None, count),
        };
        let (batch, material) = match asset {
            Asset::KeyItems(_, batch, _) | Asset::Allowance(_, batch, _) => (Some(batch.to_string()), None),
            Asset::Things(_, thing, _) => (None, Some(thing.material.as_str())),
            Asset::Keys(..) | Asset::Unlock(..) | Asset::Op => (None, None),
        };
        let drawn = reason.drawn();
        self.sql.execute(
            "INSERT INTO ledger (at, server_id, request_id, actor, actor_name, reason, kind, scope, reward, tier,
                                 source, target, amount, batch, material, reference)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)",
            params![
                self.now,
                self.server_id,
                self.request_id,
                actor.as_str(),
                actor_name,
                reason.word(),
                kind,
                scope,
                unlock.or(drawn.map(|drawn| drawn.reward)).map(RewardId::as_str),
                drawn.and_then(|drawn| drawn.tier).map(TierId::as_str),
                source.map(Holder::as_str),
                target.map(Holder::as_str),
                amount,
                batch.as_deref(),
                material,
                self.reference.map(Ref::as_str),
            ],
        )?;
        Ok(())
    }
}

/// The tables' constraints refuse a second unlock and a balance over the limit, should a request ever try.
fn add(sql: &dyn Sql, holder: &Holder, asset: Asset<'_>) -> Result<()> {
    let holder = holder.as_str();
    match asset {
        Asset::Keys(_, Keys::ZERO) | Asset::KeyItems(..) | Asset::Allowance(..) | Asset::Things(..) => return Ok(()),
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
        Asset::Keys(_, Keys::ZERO) | Asset::KeyItems(..) | Asset::Allowance(..) | Asset::Things(..) => {
            return Ok(());
        }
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
