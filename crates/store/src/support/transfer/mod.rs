//! A player's things move to another UUID.

mod grants;
mod items;
mod merge;
mod records;

use serde::{Deserialize, Serialize};
use uuid::{Uuid, Version};

use self::merge::Merge;
use super::{Belongings, Obstacle, running_command};
use crate::account::owner_of;
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::Ledger;
use crate::request::Apply;
use crate::sql::Sql;
use crate::tx::Tx;
use crate::{Actor, PlayerId, Reader, Request, StoreError, time};

/// Moves all that one account has, and its history, to another, which may be new or may have played.
///
/// The old account stays, empty, with what keeps it from being paid its start keys or an import again, and with its
/// ban. It has the database to itself, so every other server reads its players again.
#[derive(Clone, Debug)]
pub struct TransferAccount {
    /// Whose things.
    pub from: PlayerId,
    /// Who gets them. A name has to have joined.
    pub to: PlayerId,
    /// Whether a record that both have is replaced by that of `from`. Otherwise it is an obstacle.
    pub replace_records: bool,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`TransferAccount`] moved, or would move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TransferPlan {
    /// The old account.
    pub from: Party,
    /// The new one.
    pub to: Party,
    /// What the old one has.
    pub moved: Belongings,
}

/// One of the two accounts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    /// Which it is.
    pub uuid: Uuid,
    /// Such as `Alex (<uuid>)`, or the UUID alone if it has no name yet.
    pub label: String,
    /// Whether anyone has played with it.
    pub has_joined: bool,
}

impl Party {
    fn load(sql: &dyn Sql, uuid: Uuid) -> Result<Self> {
        let account = Holder::account(uuid);
        Ok(Self { uuid, label: account.label(sql)?, has_joined: account.has_joined(sql)? })
    }

    fn account(&self) -> Holder {
        Holder::account(self.uuid)
    }
}

type Outcome = Result<TransferPlan, Obstacle>;

impl Reader {
    /// What a transfer would answer now.
    pub fn preview_transfer(&self, transfer: &TransferAccount) -> Result<Outcome, StoreError> {
        self.sql.snapshot(|sql| transfer.plan(sql, time::now()))
    }
}

impl Request for TransferAccount {
    type Outcome = Outcome;
}

impl Apply<Outcome> for TransferAccount {
    const KIND: &'static str = "transfer-account";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Outcome> {
        tx.lock_everything()?;
        let outcome = self.plan(tx.sql, tx.now)?;
        if let Ok(plan) = &outcome {
            let (from, to) = (tx.account(plan.from.uuid)?, tx.account(plan.to.uuid)?);
            tx.create_account(&to, to.as_str())?;
            let story = format!("from {} to {}", plan.from.label, plan.to.label);
            let ledger = Ledger::new(tx, &self.actor).about(&story);
            Merge { tx, ledger: &ledger, from: &from, to: &to }.run(plan)?;
        }
        Ok(outcome)
    }
}

impl TransferAccount {
    fn plan(&self, sql: &dyn Sql, now: i64) -> Result<Outcome> {
        let from = match uuid_of(sql, &self.from)? {
            Some(uuid) if Holder::account(uuid).has_account(sql)? => Party::load(sql, uuid)?,
            _ => return Ok(Err(Obstacle::UnknownPlayer(self.from.to_string()))),
        };
        let Some(to) = uuid_of(sql, &self.to)? else {
            return Ok(Err(Obstacle::UnknownDestination(self.to.to_string())));
        };
        let to = Party::load(sql, to)?;
        if let Some(obstacle) = self.obstacle(sql, &from, &to, now)? {
            return Ok(Err(obstacle));
        }
        let moved = Belongings::of(sql, &[from.account()], now)?;
        Ok(Ok(TransferPlan { from, to, moved }))
    }

    fn obstacle(&self, sql: &dyn Sql, from: &Party, to: &Party, now: i64) -> Result<Option<Obstacle>> {
        if from.uuid == to.uuid {
            return Ok(Some(Obstacle::SameAccount));
        }
        let is_offline = "SELECT 1 FROM settings WHERE name = 'identity' AND value = 'offline'";
        if !to.has_joined && to.uuid.get_version() == Some(Version::Random) && sql.exists(is_offline, &[])? {
            return Ok(Some(Obstacle::UnreachableDestination));
        }
        let (from, to) = (from.account(), to.account());
        Ok(running_command(sql, &from)?
            .or(merge::overflow(sql, &from, &to)?)
            .or(grants::conflict(sql, &from, &to, now)?)
            .or(records::conflict(sql, &from, &to)?.filter(|_| !self.replace_records)))
    }
}

fn uuid_of(sql: &dyn Sql, player: &PlayerId) -> Result<Option<Uuid>> {
    match player {
        PlayerId::Uuid(uuid) => Ok(Some(*uuid)),
        PlayerId::Name(name) => owner_of(sql, name.as_str()),
    }
}
