//! What an owner does about a ticket or a question: moving an account, erasing one, and counting sales.

mod daily;
mod departed;
mod erase;
mod relabel;
mod sales;
mod stuck;
mod transfer;

use serde::{Deserialize, Serialize};

pub use self::daily::{Activity, DailySums, Stretch};
pub use self::departed::ListDeparted;
pub(crate) use self::erase::sealed;
pub use self::erase::{Erase, ErasePlan, IsWipeDue, Trace};
pub use self::sales::{KeyFlow, Sales, SalesDay};
pub use self::transfer::{Party, TransferAccount, TransferPlan};
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::{DeliveryId, Granted};

/// Why an account cannot be transferred or erased. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    /// Nothing is known of this player.
    UnknownPlayer(String),
    /// Several accounts have had this name, and none has it now.
    AmbiguousName(String),
    /// The destination is a name that nobody has joined with, so its UUID is not known.
    UnknownDestination(String),
    /// The destination is one of Mojang's UUIDs, and the server is in offline mode.
    UnreachableDestination,
    /// Both players are one account.
    SameAccount,
    /// A server is running this command of the player's, which would pay an account that is gone.
    CommandRunning(DeliveryId),
    /// Together they have more keys of this crate, or money of this currency, than one account can hold.
    TooMuch(String),
    /// Together they have more groups and nodes than one account can hold.
    TooManyGrants,
    /// One has this node, and the other has its denial.
    OppositeNodes(Granted),
    /// Both have this record, and only its plugin knows what it means.
    BothHaveRecord {
        /// Whose record it is.
        plugin: String,
        /// Its name.
        name: String,
    },
}

/// What a player holds, in round terms, for an admin to recognise the account by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Belongings {
    /// Account keys, of all crates.
    pub keys: u64,
    /// Unlocks, of all crates.
    pub unlocks: u64,
    /// Currencies in which they have money.
    pub wallets: u64,
    /// Groups and nodes that have not ended.
    pub grants: u64,
    /// Lots of items, and commands, that wait.
    pub deliveries: u64,
    /// Whether they are an operator.
    pub op: bool,
    /// Whether a ban is in force.
    pub banned: bool,
}

impl Belongings {
    fn of(sql: &dyn Sql, holders: &[Holder], now: i64) -> Result<Self> {
        let query = "
            SELECT (SELECT CAST(COALESCE(SUM(amount), 0) AS BIGINT) FROM balances WHERE holder = ?1 AND kind = 'key'),
                   (SELECT COUNT(*) FROM unlocks WHERE holder = ?1),
                   (SELECT COUNT(*) FROM balances WHERE holder = ?1 AND kind = 'money'),
                   (SELECT COUNT(DISTINCT subject) FROM grants WHERE holder = ?1 AND (ends_at IS NULL OR ends_at > ?2)),
                   (SELECT COUNT(*) FROM deliveries WHERE holder = ?1),
                   (SELECT COUNT(*) FROM operators WHERE holder = ?1),
                   (SELECT COUNT(*) FROM bans WHERE holder = ?1 AND (ends_at IS NULL OR ends_at > ?2))";
        let mut all = Self::default();
        for holder in holders {
            sql.for_each(query, params![holder.as_str(), now], &mut |row| {
                let count = |column| row.int(column).map(i64::unsigned_abs);
                all.keys += count(0)?;
                all.unlocks += count(1)?;
                all.wallets += count(2)?;
                all.grants += count(3)?;
                all.deliveries += count(4)?;
                all.op |= count(5)? > 0;
                all.banned |= count(6)? > 0;
                Ok(())
            })?;
        }
        Ok(all)
    }
}

fn running_command(sql: &dyn Sql, holder: &Holder) -> Result<Option<Obstacle>> {
    let query = "SELECT id FROM deliveries WHERE holder = ?1 AND state = 'started' LIMIT 1";
    sql.one(query, params![holder.as_str()], |row| Ok(Obstacle::CommandRunning(DeliveryId(row.int(0)?))))
}

/// Runs statements in which `?1` is one holder and `?2` another.
fn run_all(sql: &dyn Sql, statements: &[&'static str], from: &Holder, to: &Holder) -> Result<()> {
    statements.iter().try_for_each(|statement| {
        // SQLite refuses a parameter that a statement does not use.
        let both = params![from.as_str(), to.as_str()];
        sql.execute(statement, if statement.contains("?2") { both } else { &both[..1] }).map(drop)
    })
}
