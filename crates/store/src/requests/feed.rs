//! Reads what has happened from the ledger, for a plugin that must miss nothing across crashes and servers.

use keyfall_core::{CrateId, Price, RewardId, TierId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Request;
use crate::error::Result;
use crate::holder::Holder;
use crate::request::Apply;
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;

/// How many entries of the ledger one [`ReadFeed`] looks at.
const SPAN_MAX: i64 = 10_000;
const END: &str = "SELECT COALESCE(MAX(id), 0) FROM ledger";

/// Answers the number of the ledger's last entry, at a moment when no server is writing.
///
/// Servers that share a database commit their entries out of order. None up to this number can still appear.
#[derive(Clone, Copy, Debug)]
pub struct LedgerEnd;

impl Request for LedgerEnd {
    type Outcome = i64;
}

impl Apply<i64> for LedgerEnd {
    const KIND: &'static str = "ledger-end";
    const REMEMBERED: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<i64> {
        tx.sql.lock_everything()?;
        tx.sql.number(END, &[])
    }
}

/// Lists the votes, wins and purchases among up to 10,000 entries of the ledger.
#[derive(Clone, Debug, Default)]
pub struct ReadFeed {
    /// The last entry that has been read before.
    pub after: i64,
    /// The last one to read. To miss nothing, take it from [`LedgerEnd`].
    pub up_to: i64,
    /// The tiers whose wins are listed.
    pub tiers: Vec<TierId>,
    /// Whether to list what stores have given, and what players have bought in a crate's shop.
    pub purchases: bool,
    /// The causes of plugins' transactions that are listed as purchases too.
    pub causes: Vec<String>,
}

/// What a [`ReadFeed`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feed {
    /// Oldest first.
    pub entries: Vec<FeedEntry>,
    /// Where the next read goes on.
    pub read_to: i64,
    /// Whether it stopped at its limit.
    pub has_more: bool,
}

/// One thing that a player did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FeedEntry {
    /// Its number in the ledger.
    pub entry: i64,
    /// The player's name.
    pub player: String,
    /// Their UUID, unless it waits for a name.
    pub uuid: Option<Uuid>,
    /// What they did.
    pub deed: Deed,
}

/// What a [`FeedEntry`] is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    /// A vote that was no repeat.
    Voted,
    /// A reward that was drawn, and was no duplicate.
    Won(CrateId, RewardId),
    /// One part of a purchase.
    Bought {
        /// The store that gave it; `None` for a purchase in the game.
        store: Option<String>,
        /// What it was.
        goods: Goods,
    },
}

/// What was bought.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goods {
    /// So many keys, on the account or as items.
    Keys(CrateId, i64),
    /// A reward of a crate.
    Reward(CrateId, RewardId),
    /// Money.
    Money(Price),
    /// So many items of a material.
    Items(String, i64),
    /// A rank or a permission, like `group vip`.
    Grant(String),
}

impl Request for ReadFeed {
    type Outcome = Feed;
}

impl Apply<Feed> for ReadFeed {
    const KIND: &'static str = "read-feed";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Feed> {
        let end = tx.sql.number(END, &[])?.min(self.up_to).max(self.after);
        let read_to = end.min(self.after.saturating_add(SPAN_MAX));
        let query = "SELECT id, target, reason, kind, scope, reward, tier, amount, actor, actor_name, material, subject
                     FROM ledger WHERE id > ?1 AND id <= ?2 AND source IS NULL ORDER BY id";
        let mut entries = Vec::new();
        tx.sql.for_each(query, params![self.after, read_to], &mut |row| {
            if let Some(deed) = self.deed(tx.sql, row)? {
                let holder = row.holder(1)?;
                let (player, uuid) = (holder.display_name(tx.sql)?, holder.uuid());
                entries.push(FeedEntry { entry: row.int(0)?, player, uuid, deed });
            }
            Ok(())
        })?;
        Ok(Feed { entries, read_to, has_more: read_to < end })
    }
}

impl ReadFeed {
    fn deed(&self, sql: &dyn Sql, row: &Row<'_>) -> Result<Option<Deed>> {
        let bought = |store| Ok(goods(row)?.map(|goods| Deed::Bought { store, goods }));
        match row.text(2)? {
            "vote" => Ok(begins_request(sql, row.int(0)?)?.then_some(Deed::Voted)),
            "win" => match row.optional(6, Row::parse)? {
                Some(tier) if self.tiers.contains(&tier) => Ok(Some(Deed::Won(row.parse(4)?, row.parse(5)?))),
                _ => Ok(None),
            },
            "give" if self.purchases && row.text(8)? == "store" => bought(row.optional(9, Row::parse)?),
            "purchase" if self.purchases => bought(None),
            cause if self.causes.iter().any(|listed| listed == cause) => bought(None),
            _ => Ok(None),
        }
    }
}

fn goods(row: &Row<'_>) -> Result<Option<Goods>> {
    Ok(match (row.text(3)?, row.optional(5, Row::parse)?) {
        ("key" | "key-item", _) => Some(Goods::Keys(row.parse(4)?, row.int(7)?)),
        (_, Some(reward)) => Some(Goods::Reward(row.parse(4)?, reward)),
        ("money", _) => Some(Goods::Money(Price { amount: row.money(7)?, currency: row.parse(4)? })),
        ("item" | "counted", _) => Some(Goods::Items(row.parse(10)?, row.int(7)?)),
        ("grant", _) => Some(Goods::Grant(row.parse(11)?)),
        _ => None,
    })
}

/// A vote has an entry for each of its gifts, and the first one stands for it.
fn begins_request(sql: &dyn Sql, entry: i64) -> Result<bool> {
    let follows = "SELECT 1 FROM ledger AS own WHERE id = ?1 AND request_id =
                   (SELECT request_id FROM ledger WHERE target = own.target AND id < own.id ORDER BY id DESC LIMIT 1)";
    Ok(!sql.exists(follows, params![entry])?)
}

/// Lists a player's votes, oldest first, with those that were held for their name. Each is its number in the
/// ledger, and its time in milliseconds since 1970.
///
/// Votes from before a transfer into the account are left out: the record of what they were paid may have been replaced.
#[derive(Clone, Copy, Debug)]
pub struct ListVotes {
    /// Whose.
    pub player: Uuid,
    /// Only those after this entry of the ledger.
    pub after: i64,
}

impl Request for ListVotes {
    type Outcome = Vec<(i64, i64)>;
}

impl Apply<Vec<(i64, i64)>> for ListVotes {
    const KIND: &'static str = "list-votes";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Vec<(i64, i64)>> {
        let query = "SELECT id, at FROM ledger WHERE target = ?1 AND id > ?2 AND reason = 'vote'
                     UNION SELECT id, at FROM inherited JOIN ledger ON id = entry
                           WHERE uuid = ?1 AND entry > ?2 AND reason = 'vote'
                     ORDER BY 1";
        let (account, mut votes) = (Holder::account(self.player), Vec::new());
        let transfer =
            "SELECT COALESCE(MAX(id), 0) FROM ledger WHERE target = ?1 AND id > ?2 AND reason = 'transfer'";
        let after = tx.sql.number(transfer, params![account.as_str(), self.after])?.max(self.after);
        tx.sql.for_each(query, params![account.as_str(), after], &mut |row| {
            if begins_request(tx.sql, row.int(0)?)? {
                votes.push((row.int(0)?, row.int(1)?));
            }
            Ok(())
        })?;
        Ok(votes)
    }
}
