//! Batches: the count that stands behind key items, however many copies of them there are.

use keyfall_core::{BatchId, CrateId, Item, Keys};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::StoreError;
use crate::deliveries::{Parcel, State};
use crate::error::{Result, within};
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;

/// The key items of one crate that were first given to one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    /// What its keys carry.
    pub id: BatchId,
    /// The crate that they open.
    pub crate_id: CrateId,
    /// The name of the player that they were first given to.
    pub recipient: String,
    /// How many openings it allows: the keys given, less those revoked.
    pub issued: u32,
    /// How many openings it has paid for.
    pub redeemed: u32,
    /// Whether its keys have stopped working.
    pub void: bool,
}

/// A query whose rows [`BatchRow::read`] understands.
macro_rules! select_batches {
    ($rest:literal) => {
        concat!("SELECT id, crate_id, recipient, issued, redeemed, void, successor FROM batches ", $rest)
    };
}
pub(crate) use select_batches;

pub(crate) struct BatchRow {
    pub(crate) id: BatchId,
    pub(crate) crate_id: CrateId,
    pub(crate) recipient: Holder,
    issued: u32,
    redeemed: u32,
    pub(crate) void: bool,
    pub(crate) successor: Option<BatchId>,
}

impl BatchRow {
    pub(crate) fn read(row: &Row<'_>) -> Result<Self> {
        Ok(Self {
            id: row.parse(0)?,
            crate_id: row.parse(1)?,
            recipient: row.holder(2)?,
            issued: row.count(3)?,
            redeemed: row.count(4)?,
            void: row.int(5)? != 0,
            successor: row.optional(6, Row::parse)?,
        })
    }

    /// Locks and loads a batch. It has a lock of its own because anyone may hold its keys.
    pub(crate) fn find(sql: &dyn Sql, id: BatchId) -> Result<Option<Self>> {
        let id = id.to_string();
        sql.lock(&id)?;
        sql.one(select_batches!("WHERE id = ?1"), params![id.as_str()], Self::read)
    }

    /// As [`find`](Self::find), for one that has been found before.
    pub(crate) fn get(sql: &dyn Sql, id: BatchId) -> Result<Self> {
        Self::find(sql, id)?.ok_or_else(|| StoreError::Damaged(format!("batch {id} is gone")))
    }

    /// The batch that a recipient's new keys join, which is created if there is none.
    pub(crate) fn live(tx: &Tx<'_>, crate_id: &CrateId, recipient: &Holder) -> Result<Self> {
        let query = select_batches!(
            "WHERE recipient = ?1 AND crate_id = ?2 AND void = 0 ORDER BY created_at, id LIMIT 1"
        );
        // It stays live, since a void needs the recipient's lock, but its counts are only safe under its own.
        if let Some(live) = tx.sql.one(query, params![recipient.as_str(), crate_id.as_str()], Self::read)?
            && let Some(live) = Self::find(tx.sql, live.id)?
        {
            return Ok(live);
        }
        // Each half of a random UUID has a few fixed bits, but not the same ones.
        let (high, low) = Uuid::new_v4().as_u64_pair();
        let id = BatchId::from(high ^ low);
        tx.sql.execute(
            "INSERT INTO batches (id, crate_id, recipient, issued, redeemed, void, created_at)
             VALUES (?1, ?2, ?3, 0, 0, 0, ?4)",
            params![id.to_string().as_str(), crate_id.as_str(), recipient.as_str(), tx.now],
        )?;
        let (crate_id, recipient) = (crate_id.clone(), recipient.clone());
        Ok(Self { id, crate_id, recipient, issued: 0, redeemed: 0, void: false, successor: None })
    }

    pub(crate) fn key(&self) -> Item {
        Item::Key { crate_id: self.crate_id.clone(), batch: self.id }
    }

    pub(crate) fn unredeemed(&self) -> u32 {
        self.issued.saturating_sub(self.redeemed)
    }

    /// Makes new keys, which wait for the recipient.
    pub(crate) fn issue(
        &self,
        tx: &Tx<'_>,
        ledger: &Ledger<'_>,
        count: u32,
        reason: Reason<'_>,
    ) -> Result<()> {
        within("keys in one batch", self.issued.saturating_add(count), 0..=Keys::MAX.get())?;
        self.update(tx.sql, "UPDATE batches SET issued = issued + ?2 WHERE id = ?1", count)?;
        if count > 0 {
            Parcel::queue(tx, &self.recipient, State::Waiting, &self.key(), count)?;
        }
        ledger.credit(&self.recipient, Asset::KeyItems(&self.crate_id, self.id, count), reason)
    }

    /// Counts keys as spent by `holder`, from whose inventory the caller takes them.
    pub(crate) fn redeem(
        &self,
        sql: &dyn Sql,
        ledger: &Ledger<'_>,
        holder: &Holder,
        count: u32,
        reason: Reason<'_>,
    ) -> Result<()> {
        self.update(sql, "UPDATE batches SET redeemed = redeemed + ?2 WHERE id = ?1", count)?;
        ledger.debit(holder, Asset::KeyItems(&self.crate_id, self.id, count), reason)
    }

    /// Allows `count` fewer openings.
    pub(crate) fn shrink(&self, sql: &dyn Sql, ledger: &Ledger<'_>, count: u32) -> Result<()> {
        self.update(sql, "UPDATE batches SET issued = issued - ?2 WHERE id = ?1", count)?;
        ledger.debit(&self.recipient, Asset::Allowance(&self.crate_id, self.id, count), Reason::Revoke)
    }

    /// Stops its keys working, and removes those that still wait.
    pub(crate) fn make_void(&self, tx: &mut Tx<'_>, ledger: &Ledger<'_>) -> Result<()> {
        self.update(tx.sql, "UPDATE batches SET void = ?2 WHERE id = ?1", 1)?;
        let allowance = Asset::Allowance(&self.crate_id, self.id, self.unredeemed());
        ledger.debit(&self.recipient, allowance, Reason::Void)?;
        while let Some(parcel) = Parcel::any_waiting(tx.sql, &self.key())? {
            if let Some(parcel) = Parcel::find(tx, parcel.id)? {
                parcel.destroy(tx.sql, ledger, parcel.count, Reason::Void)?;
            }
        }
        Ok(())
    }

    pub(crate) fn describe(self, sql: &dyn Sql) -> Result<Batch> {
        let Self { id, crate_id, recipient, issued, redeemed, void, .. } = self;
        Ok(Batch { id, crate_id, recipient: recipient.display_name(sql)?, issued, redeemed, void })
    }

    fn update(&self, sql: &dyn Sql, statement: &'static str, value: u32) -> Result<()> {
        sql.execute(statement, params![self.id.to_string().as_str(), value]).map(drop)
    }
}
